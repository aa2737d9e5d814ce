#include "frontend/macro_uses.h"

#include <clang/Lex/Lexer.h>

namespace cu2cl::frontend {
namespace {

using namespace clang;

ir::Span spanBetween(SourceLocation begin, SourceLocation end) {
  return {begin.getRawEncoding(), end.getRawEncoding()};
}

/// Where the user wrote it. Parentheses around it may be a macro's own.
CharSourceRange writtenRangeOf(const Expr& source, const Preprocessor& preprocessor) {
  const Expr& expr = *source.IgnoreImplicit();
  const CharSourceRange range = Lexer::makeFileCharRange(CharSourceRange::getTokenRange(expr.getSourceRange()),
                                                         preprocessor.getSourceManager(), preprocessor.getLangOpts());
  const auto* enclosed = dyn_cast<ParenExpr>(&expr);
  return range.isInvalid() && enclosed != nullptr ? writtenRangeOf(*enclosed->getSubExpr(), preprocessor) : range;
}

std::vector<Token> tokensIn(CharSourceRange range, const Preprocessor& preprocessor) {
  const SourceManager& sources = preprocessor.getSourceManager();
  const auto [file, offset] = sources.getDecomposedLoc(range.getBegin());
  const llvm::StringRef text = sources.getBufferData(file);
  Lexer lexer(sources.getLocForStartOfFile(file), preprocessor.getLangOpts(), text.begin(), text.begin() + offset,
              text.end());
  std::vector<Token> tokens;
  Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(tok::eof) && token.getLocation() < range.getEnd();
       lexer.LexFromRawLexer(token))
    tokens.push_back(token);
  return tokens;
}

/// Empty unless the tokens are `(a, b, ...)` and nothing more.
std::vector<ir::Span> argumentsIn(llvm::ArrayRef<Token> tokens) {
  if (tokens.empty() || tokens.front().isNot(tok::l_paren)) return {};
  std::vector<ir::Span> arguments;
  int depth = 0;
  std::size_t first = 1;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (depth == 0 && tokens[i].isOneOf(tok::comma, tok::r_paren)) {
      arguments.push_back(spanBetween(tokens[first].getLocation(), tokens[i - 1].getEndLoc()));
      first = i + 1;
    }
    if (tokens[i].is(tok::l_paren)) ++depth;
    if (tokens[i].is(tok::r_paren) && --depth < 0) return i + 1 == tokens.size() ? arguments : std::vector<ir::Span>();
  }
  return {};
}

const MacroInfo* usersMacroAt(SourceLocation start, Preprocessor& preprocessor, llvm::StringRef& name) {
  Token token;
  if (preprocessor.getRawToken(start, token) || token.isNot(tok::raw_identifier)) return nullptr;
  name = token.getRawIdentifier();
  const MacroInfo* macro =
      preprocessor.getMacroDefinitionAtLoc(preprocessor.getIdentifierInfo(name), start).getMacroInfo();
  if (macro == nullptr || !macro->isFunctionLike() || macro->isVariadic() || name.starts_with("_")) return nullptr;
  return preprocessor.getSourceManager().isInSystemHeader(macro->getDefinitionLoc()) ? nullptr : macro;
}

std::optional<ir::MacroUse> useIn(CharSourceRange range, Preprocessor& preprocessor) {
  llvm::StringRef name;
  const MacroInfo* macro = usersMacroAt(range.getBegin(), preprocessor, name);
  if (macro == nullptr) return std::nullopt;
  const std::vector<Token> tokens = tokensIn(range, preprocessor);
  ir::MacroUse use{.name = name.str(), .arguments = argumentsIn(llvm::ArrayRef(tokens).drop_front())};
  for (const IdentifierInfo* parameter : macro->params()) use.parameters.push_back(parameter->getName().str());
  if (use.arguments.empty() || use.arguments.size() != use.parameters.size()) return std::nullopt;
  return use;
}

}  // namespace

ir::Expr* noteMacroUse(Preprocessor& preprocessor, ir::Module& module, const Expr& source, ir::Expr* lowered) {
  if (module.audience == ir::Audience::Driver || lowered == nullptr || !source.getBeginLoc().isMacroID())
    return lowered;
  const CharSourceRange range = writtenRangeOf(source, preprocessor);
  if (range.isInvalid() || preprocessor.getSourceManager().isInSystemHeader(range.getBegin())) return lowered;
  ir::Expr* visible = lowered;
  while (visible->is(ir::Expr::Kind::Cast) && visible->isImplicit) visible = visible->operands[0];
  visible->span = spanBetween(range.getBegin(), range.getEnd());
  if (std::optional<ir::MacroUse> use = useIn(range, preprocessor)) module.macroUses.emplace(visible->span, *use);
  return lowered;
}

}  // namespace cu2cl::frontend
