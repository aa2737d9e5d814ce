#include "parse/collector.h"

#include <clang/AST/DeclarationName.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>

namespace cu2cl::parse {
namespace {

using clang::DiagnosticsEngine;
using diagnostics::Kind;
using diagnostics::Severity;

Severity severityOf(DiagnosticsEngine::Level level) {
  if (level >= DiagnosticsEngine::Error) return Severity::Error;
  return level == DiagnosticsEngine::Warning ? Severity::Warning : Severity::Note;
}

Kind kindOf(const clang::Diagnostic& reported) {
  switch (reported.getID()) {
  case clang::diag::err_pp_file_not_found: return Kind::MissingHeader;
  case clang::diag::err_undeclared_use:
  case clang::diag::err_undeclared_use_suggest:
  case clang::diag::err_undeclared_var_use:
  case clang::diag::err_undeclared_var_use_suggest:
  case clang::diag::err_unknown_typename:
  case clang::diag::err_unknown_typename_suggest: return Kind::UndeclaredName;
  default: return Kind::Other;
  }
}

std::string firstArgumentOf(const clang::Diagnostic& reported) {
  switch (reported.getArgKind(0)) {
  case DiagnosticsEngine::ak_std_string: return reported.getArgStdStr(0);
  case DiagnosticsEngine::ak_identifierinfo: return reported.getArgIdentifier(0)->getName().str();
  case DiagnosticsEngine::ak_declarationname:
    return clang::DeclarationName::getFromOpaqueInteger(reported.getRawArg(0)).getAsString();
  default: return {};
  }
}

std::string locationOf(const clang::Diagnostic& reported) {
  if (reported.getLocation().isInvalid()) return {};
  const clang::SourceManager& files = reported.getSourceManager();
  return files.getFileLoc(reported.getLocation()).printToString(files);
}

}  // namespace

void Collector::HandleDiagnostic(DiagnosticsEngine::Level level, const clang::Diagnostic& reported) {
  DiagnosticConsumer::HandleDiagnostic(level, reported);
  printer_.HandleDiagnostic(level, reported);
  if (level != DiagnosticsEngine::Note || collected.empty()) {
    llvm::SmallString<128> message;
    reported.FormatDiagnostic(message);
    const Kind kind = kindOf(reported);
    collected.push_back({.severity = severityOf(level),
                         .location = locationOf(reported),
                         .message = message.str().str(),
                         .kind = kind,
                         .subject = kind == Kind::Other ? "" : firstArgumentOf(reported)});
  }
  collected.back().rendered += rendered_;
  rendered_.clear();
}

}  // namespace cu2cl::parse
