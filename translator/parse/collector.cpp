#include "parse/collector.h"

#include <clang/Basic/DiagnosticLex.h>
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
    const bool lacksHeader = reported.getID() == clang::diag::err_pp_file_not_found;
    collected.push_back({.severity = severityOf(level),
                         .location = locationOf(reported),
                         .message = message.str().str(),
                         .kind = lacksHeader ? Kind::MissingHeader : Kind::Other,
                         .subject = lacksHeader ? reported.getArgStdStr(0) : ""});
  }
  collected.back().rendered += rendered_;
  rendered_.clear();
}

}  // namespace cu2cl::parse
