#include "host/epilogue.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/FormatVariadic.h>

#include "host/keys.h"
#include "host/spelling.h"
#include "host/token_text.h"
#include "parse/annotations.h"

namespace cu2cl::host {
namespace {

std::string registrations(parse::Source& source, const SharedEntities& shared) {
  if (shared.variables.empty()) return {};
  std::string text = "\n__attribute__((__constructor__(101))) static void cu2clRegisterVariables() {\n";
  for (const clang::VarDecl* variable : shared.variables) {
    const bool managed = parse::hasQualifier(*variable, parse::Qualifier::Managed);
    text += llvm::formatv("  ::cu2cl::register{0}Variable({1}, {2});\n", managed ? "Managed" : "",
                          globalName(*variable).value_or(""), stringLiteral(variableKey(source, *variable)));
  }
  return text + "}\n";
}

std::string layoutAssertion(const clang::ASTContext& context, const clang::CXXRecordDecl& record,
                            const std::string& name) {
  const clang::ASTRecordLayout& layout = context.getASTRecordLayout(&record);
  std::string text = llvm::formatv("static_assert(sizeof({0}) == {1}", name, layout.getSize().getQuantity());
  // A typedef that names the type may have an alignment of its own.
  if (record.getIdentifier() != nullptr) {
    text += llvm::formatv(" && alignof({0}) == {1}", name, layout.getAlignment().getQuantity());
  }
  for (const clang::FieldDecl* field : record.fields()) {
    const std::uint64_t offset = layout.getFieldOffset(field->getFieldIndex()) / context.getCharWidth();
    if (offset == 0 || field->getAccess() != clang::AS_public || field->getIdentifier() == nullptr ||
        field->isBitField() || field->getType()->isReferenceType()) {
      continue;
    }
    text += llvm::formatv(" &&\n              __builtin_offsetof({0}, {1}) == {2}", name, field->getName(), offset);
  }
  return text + ",\n              \"the device code has another layout for this type\");\n";
}

std::string layoutAssertions(const clang::ASTContext& context, const SharedEntities& shared) {
  std::string text;
  for (const clang::RecordDecl* record : shared.records) {
    if (context.getSourceManager().isInSystemHeader(record->getLocation())) continue;
    if (const std::optional<std::string> name = globalName(*record)) {
      text += layoutAssertion(context, llvm::cast<clang::CXXRecordDecl>(*record), *name);
    }
  }
  return text.empty() ? text : "\n#pragma GCC diagnostic ignored \"-Winvalid-offsetof\"\n" + text;
}

/// Removes the macros that the user defined after declaring something of the same name.
std::string undefinitions(const parse::Source& source, const std::string& text) {
  clang::Lexer lexer({}, source.context.getLangOpts(), text.data(), text.data(), text.data() + text.size());
  llvm::SetVector<llvm::StringRef> macros;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.is(clang::tok::raw_identifier) && source.preprocessor.isMacroDefined(token.getRawIdentifier())) {
      macros.insert(token.getRawIdentifier());
    }
  }
  std::string lines;
  for (const llvm::StringRef macro : macros) lines += "#undef " + macro.str() + '\n';
  return lines;
}

}  // namespace

std::string epilogue(parse::Source& source, const SharedEntities& shared) {
  const std::string text = registrations(source, shared) + layoutAssertions(source.context, shared);
  return undefinitions(source, text) + text;
}

}  // namespace cu2cl::host
