#include "parse/tokens.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include "parse/crash_note.h"
#include "parse/diagnostics.h"
#include "parse/limits.h"
#include "parse/macro_limit.h"

namespace cu2cl::parse {
namespace {

namespace tok = clang::tok;

class Recorder : public clang::PPCallbacks {
 public:
  Recorder(const clang::Preprocessor& preprocessor, Tokens& tokens) : preprocessor_(preprocessor), tokens_(tokens) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef spelling, bool angled,
                          clang::CharSourceRange name, clang::OptionalFileEntryRef file, llvm::StringRef,
                          llvm::StringRef, const clang::Module*, bool, clang::SrcMgr::CharacteristicKind) override {
    tokens_.inclusions.push_back(
        {.hash = hash, .name = name, .spelling = spelling.str(), .file = file, .angled = angled});
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID, clang::SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile && !tokens_.inclusions.empty()) {
      tokens_.inclusions.back().entered = file;
    }
  }

  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind introducer) override {
    if (introducer != clang::PIK__Pragma) return;
    // The preprocessor has just entered a lexer over the operand, which it has taken out of its quotes.
    const char* text = static_cast<const clang::Lexer*>(preprocessor_.getCurrentLexer())->getBufferLocation();
    tokens_.pragmas.push_back({tokens_.expanded.size(), location, llvm::StringRef(text).trim().str()});
  }

 private:
  const clang::Preprocessor& preprocessor_;
  Tokens& tokens_;
};

/// Steps over a run of angle brackets, which may be split by spaces or come from macros, and counts them.
std::size_t skipAngles(const Tokens& tokens, std::size_t& index, tok::TokenKind single, tok::TokenKind pair) {
  std::size_t count = 0;
  for (; tokens.expanded[index].isOneOf(single, pair); ++index) count += tokens.expanded[index].is(pair) ? 2 : 1;
  return count;
}

/// The index after a `<<<` at `index`.
std::optional<std::size_t> skipLaunchOpening(const Tokens& tokens, std::size_t index) {
  if (tokens.expanded[index - 1].is(tok::kw_operator)) return std::nullopt;
  if (skipAngles(tokens, index, tok::less, tok::lessless) != 3) return std::nullopt;
  return index;
}

/// A configuration may hold `f<A<B<int>>>(x)`, so the launch ends at the last `>>>(` of its expression.
std::optional<Launch> matchLaunch(const Tokens& tokens, std::size_t open, std::size_t config) {
  std::optional<Launch> launch;
  for (std::size_t i = config;;) {
    const clang::Token& token = tokens.expanded[i];
    if (token.isOneOf(tok::semi, tok::eof) || closesBracket(token) || skipLaunchOpening(tokens, i)) return launch;
    const std::size_t start = i;
    const std::size_t closers = skipAngles(tokens, i, tok::greater, tok::greatergreater);
    if (!opensBracket(tokens.expanded[i])) {
      i = std::max(i, start + 1);
      continue;
    }
    const std::size_t end = tokens.partner(i);
    if (tokens.expanded[end].is(tok::eof)) return launch;
    if (closers >= 3 && tokens.expanded[i].is(tok::l_paren)) launch = Launch{open, config, start, i, end, closers - 3};
    i = end + 1;
  }
}

void findLaunches(Tokens& tokens, clang::DiagnosticsEngine& diagnostics) {
  for (std::size_t i = 1; i < tokens.expanded.size(); ++i) {
    const std::optional<std::size_t> config = skipLaunchOpening(tokens, i);
    if (!config) continue;
    if (const std::optional<Launch> launch = matchLaunch(tokens, i, *config)) {
      tokens.launches.push_back(*launch);
    } else {
      report(diagnostics, clang::DiagnosticsEngine::Error, tokens.expanded[i].getLocation(),
             "expected '>>>' and an argument list to end this launch");
    }
    i = *config - 1;
  }
}

}  // namespace

bool opensBracket(const clang::Token& token) { return token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace); }

bool closesBracket(const clang::Token& token) { return token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace); }

std::optional<std::size_t> Tokens::indexOf(clang::SourceLocation location) const {
  if (location.isInvalid()) return std::nullopt;
  if (indices_.empty()) {
    indices_.reserve(expanded.size());
    for (unsigned i = 0; i < expanded.size(); ++i) {
      if (expanded[i].getLocation().isValid()) indices_.try_emplace(expanded[i].getLocation(), i);
    }
  }
  const auto found = indices_.find(location);
  if (found == indices_.end()) return std::nullopt;
  return found->second;
}

std::size_t Tokens::enclosing(std::size_t index) const {
  while (index > 0) {
    --index;
    if (opensBracket(expanded[index])) break;
    if (closesBracket(expanded[index])) index = partner(index);
  }
  return index;
}

std::size_t Tokens::partner(std::size_t index) const {
  const bool forward = opensBracket(expanded[index]);
  const std::size_t limit = forward ? expanded.size() - 1 : 0;
  for (int depth = 0; index != limit; forward ? ++index : --index) {
    depth += static_cast<int>(opensBracket(expanded[index])) - static_cast<int>(closesBracket(expanded[index]));
    if (depth == 0) break;
  }
  return index;
}

bool readTokens(clang::Preprocessor& preprocessor, Tokens& tokens) {
  preprocessor.addPPCallbacks(std::make_unique<Recorder>(preprocessor, tokens));
  preprocessor.EnterMainSourceFile();
  clang::Token token{};
  const CrashNote note(preprocessor.getSourceManager(), "preprocessing", [&] { return token.getLocation(); });
  LimitedLexer lexer(preprocessor);
  do {
    if (!lexer.lex(token)) return false;
    tokens.expanded.push_back(token);
  } while (token.isNot(tok::eof) && tokens.expanded.size() <= kMostTokens);
  if (!isWithinLimits(tokens, preprocessor.getDiagnostics())) return false;
  findLaunches(tokens, preprocessor.getDiagnostics());
  return true;
}

}  // namespace cu2cl::parse
