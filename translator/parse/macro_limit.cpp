#include "parse/macro_limit.h"

#include "parse/diagnostics.h"

namespace cu2cl::parse {
namespace {

constexpr std::size_t kMostTokensOfMacro = std::size_t{1} << 22;

struct MacroTooLarge {
  clang::SourceLocation location;
};

}  // namespace

LimitedLexer::LimitedLexer(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {
  preprocessor_.setPreprocessToken(true);
  preprocessor_.setTokenWatcher([this](const clang::Token& token) { count(token); });
}

LimitedLexer::~LimitedLexer() {
  preprocessor_.setPreprocessToken(false);
  preprocessor_.setTokenWatcher(nullptr);
}

/// Clang has no way to stop an expansion, so this unwinds through it, at the cost of its temporaries.
void LimitedLexer::count(const clang::Token& token) {
  if (!token.getLocation().isMacroID()) return;
  if (given_ + ++read_ > kMostTokensOfMacro) throw MacroTooLarge{token.getLocation()};
}

bool LimitedLexer::lex(clang::Token& token) {
  const clang::SourceManager& files = preprocessor_.getSourceManager();
  read_ = 0;
  try {
    preprocessor_.Lex(token);
  } catch (const MacroTooLarge& failure) {
    report(preprocessor_.getDiagnostics(), clang::DiagnosticsEngine::Error, files.getExpansionLoc(failure.location),
           "this macro expands to more than " + std::to_string(kMostTokensOfMacro) + " tokens");
    return false;
  }
  const clang::SourceLocation use = files.getExpansionLoc(token.getLocation());
  given_ = std::exchange(use_, use) == use ? given_ + 1 : 0;
  return true;
}

}  // namespace cu2cl::parse
