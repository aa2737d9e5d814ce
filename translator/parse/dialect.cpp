#include "parse/dialect.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/StringSaver.h>

#include <map>
#include <string>

namespace cu2cl::parse {
namespace {

namespace tok = clang::tok;
using clang::Token;

/// Doubles each `%` that starts no operand, as in `%laneid`. `next` is the string's next character after `text`.
std::string escapePercents(llvm::StringRef text, char next) {
  std::string escaped;
  const std::size_t quote = text.size() - 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    escaped += text[i];
    if (text[i] != '%') continue;
    const char following = i + 1 < quote ? text[i + 1] : next;
    if (llvm::isDigit(following) || following == '[') continue;
    escaped += '%';
    if (text[i + 1] == '%') ++i;
  }
  return escaped;
}

bool isStorageOrCv(const Token& token) {
  return token.isOneOf(tok::kw_static, tok::kw_extern, tok::kw_const, tok::kw_volatile);
}

bool isSpecifier(const Token& token) {
  return isStorageOrCv(token) || token.isOneOf(tok::kw_inline, tok::kw_constexpr);
}

class Normalizer {
 public:
  Normalizer(const Tokens& tokens, clang::Preprocessor& preprocessor)
      : tokens_(tokens), input_(tokens.expanded), preprocessor_(preprocessor) {
    for (const std::string name : {"global", "device", "host", "shared", "constant", "managed"}) {
      const std::string annotation = "annotate(\"cu2cl." + name + "\")";
      qualifiers_[preprocessor.getIdentifierInfo("__" + name + "__")] = {lex("__attribute__((" + annotation + "))"),
                                                                         lex("[[clang::" + annotation + "]]")};
    }
    for (const Launch& launch : tokens.launches) launches_[launch.open] = &launch;
    for (const Repair& repair : tokens.repairs) repairs_.emplace(std::pair(repair.begin, repair.end), repair.text);
  }

  std::vector<Token> run() && {
    output_.reserve(input_.size() + input_.size() / 4);
    copy(0, input_.size());
    return std::move(output_);
  }

 private:
  struct Spellings {
    std::vector<Token> onDeclaration;
    std::vector<Token> onLambda;
  };

  struct Scope {
    enum class Kind : std::uint8_t { Namespace, Type, Other };
    Kind kind = Kind::Other;
    std::size_t declaration = 0;  ///< Where in `output_` the declaration that opens it starts.
  };

  std::vector<Token> lex(llvm::StringRef text) {
    const llvm::StringRef kept = llvm::StringSaver(preprocessor_.getPreprocessorAllocator()).save(text);
    clang::Lexer lexer(input_.back().getLocation(), preprocessor_.getLangOpts(), kept.begin(), kept.begin(),
                       kept.end());
    std::vector<Token> tokens;
    Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
      if (token.is(tok::raw_identifier)) preprocessor_.LookUpIdentifierInfo(token);
      token.clearFlag(Token::StartOfLine);
      tokens.push_back(token);
    }
    return tokens;
  }

  /// Appends tokens of our own, at the location of the one at `index`.
  void append(llvm::ArrayRef<Token> tokens, std::size_t index) {
    for (Token token : tokens) {
      token.setLocation(input_[index].getLocation());
      output_.push_back(token);
    }
  }

  void copy(std::size_t begin, std::size_t end) {
    while (begin < end) {
      const std::size_t repaired = applyRepairs(begin);
      begin = repaired != begin ? repaired : copyConstruct(begin);
    }
  }

  /// What is inserted before the token comes ahead of what replaces it.
  std::size_t applyRepairs(std::size_t index) {
    std::size_t next = index;
    for (auto it = repairs_.lower_bound({index, index}); it != repairs_.end() && it->first.first == index; ++it) {
      append(lex(it->second), index);
      next = std::max(next, it->first.second);
    }
    return next;
  }

  /// Returns the index of the first token that it has not dealt with.
  std::size_t copyConstruct(std::size_t index) {
    const Token& token = input_[index];
    if (isQualifier(token)) return copyQualifiers(index);
    switch (token.getKind()) {
    case tok::less:
    case tok::lessless:
      if (const Launch* launch = launches_.lookup(index)) return copyLaunch(*launch);
      break;
    case tok::annot_pragma_loop_hint:
      if (!input_[index + 1].isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)) return index + 1;
      break;
    case tok::kw___attribute:
      if (const clang::IdentifierInfo* qualifier = qualifierInAttribute(index)) {
        appendQualifier(*qualifier, index, declarationStart(), false);
        return tokens_.partner(index + 1) + 1;
      }
      break;
    case tok::identifier:
      if (!isVectorAttribute(index)) break;
      append(lex("__cu2cl_ignored"), index);
      return index + 1;
    case tok::kw_asm: return copyAsmTemplate(index);
    case tok::l_brace: scopes_.push_back(classifyBrace()); break;
    case tok::r_brace:
      if (!scopes_.empty()) closed_ = scopes_.pop_back_val();
      break;
    default: break;
    }
    output_.push_back(token);
    return index + 1;
  }

  std::size_t copyLaunch(const Launch& launch) {
    copy(launch.arguments, launch.end + 1);
    append(lex(", ::__cu2cl_launch("), launch.open);
    copy(launch.config, launch.close);
    for (std::size_t i = 0; i < launch.templateClosers; ++i) append(lex(">"), launch.close);
    append(lex(")"), launch.close);
    return launch.end + 1;
  }

  std::size_t copyAsmTemplate(std::size_t index) {
    std::size_t first = index + 1;
    while (input_[first].isOneOf(tok::kw_volatile, tok::kw_inline, tok::l_paren)) ++first;
    std::size_t end = first;
    while (input_[end].is(tok::string_literal)) ++end;
    // With no operands, the text is taken as it stands.
    if (!input_[end].isOneOf(tok::colon, tok::coloncolon)) end = first = index + 1;
    output_.insert(output_.end(), &input_[index], &input_[first]);
    for (std::size_t i = first; i < end; ++i) {
      const char next = i + 1 < end ? preprocessor_.getSpelling(input_[i + 1])[1] : '\0';
      append(lex(escapePercents(preprocessor_.getSpelling(input_[i]), next)), i);
    }
    return end;
  }

  /// Only Clang knows it, so the type stays a scalar for nvcc and g++.
  bool isVectorAttribute(std::size_t index) const {
    const Token& token = input_[index];
    return input_[index + 1].is(tok::l_paren) && token.getIdentifierInfo()->getName().trim('_') == "ext_vector_type";
  }

  bool isQualifier(const Token& token) const {
    return token.is(tok::identifier) && qualifiers_.contains(token.getIdentifierInfo());
  }

  /// `__attribute__((device))` is what nvcc's `__device__` expands to.
  const clang::IdentifierInfo* qualifierInAttribute(std::size_t index) const {
    if (input_[index + 1].isNot(tok::l_paren) || tokens_.partner(index + 1) != index + 5) return nullptr;
    const Token& name = input_[index + 3];
    if (name.isNot(tok::identifier)) return nullptr;
    const auto* qualifier = preprocessor_.getIdentifierInfo("__" + name.getIdentifierInfo()->getName().str() + "__");
    return qualifiers_.contains(qualifier) ? qualifier : nullptr;
  }

  void appendQualifier(const clang::IdentifierInfo& qualifier, std::size_t index, std::size_t declaration,
                       bool onLambda) {
    if (qualifier.isStr("__shared__") && needsStatic(index, declaration)) append(lex("static"), index);
    const Spellings& spellings = qualifiers_.at(&qualifier);
    append(onLambda ? spellings.onLambda : spellings.onDeclaration, index);
  }

  std::size_t copyQualifiers(std::size_t begin) {
    std::size_t end = begin;
    while (isQualifier(input_[end])) ++end;
    const bool onLambda = followsLambdaIntroducer(begin, end);
    const bool afterType = begin > 0 && input_[begin - 1].is(tok::r_brace) && closed_.kind == Scope::Kind::Type;
    const std::size_t mark = output_.size();
    const std::size_t declaration = afterType ? closed_.declaration : declarationStart();
    for (std::size_t i = begin; i < end; ++i) appendQualifier(*input_[i].getIdentifierInfo(), i, declaration, onLambda);
    // After `struct {...}` an attribute would belong to the type, so it moves to the front of the declaration.
    if (afterType) {
      const llvm::MutableArrayRef<Token> all(output_);
      std::rotate(all.begin() + closed_.declaration, all.begin() + mark, all.end());
    }
    return onLambda || afterType ? end : hoistAttributes(end, mark);
  }

  /// nvcc takes `alignas` and `[[...]]` after qualifiers, and Clang only at the start. `mark` is where the qualifiers
  /// begin in `output_`.
  std::size_t hoistAttributes(std::size_t next, std::size_t mark) {
    while (mark > 0 && isSpecifier(output_[mark - 1])) --mark;
    for (;;) {
      std::size_t attribute = next;
      while (isSpecifier(input_[attribute])) ++attribute;
      const std::optional<std::size_t> end = endOfAttribute(attribute);
      if (!end) return next;
      output_.insert(output_.begin() + static_cast<std::ptrdiff_t>(mark), &input_[attribute], &input_[*end]);
      copy(next, attribute);
      next = *end;
    }
  }

  std::optional<std::size_t> endOfAttribute(std::size_t start) const {
    const bool isAlignment = input_[start].is(tok::kw_alignas) && input_[start + 1].is(tok::l_paren);
    if (!isAlignment && (input_[start].isNot(tok::l_square) || input_[start + 1].isNot(tok::l_square))) return {};
    const std::size_t close = tokens_.partner(isAlignment ? start + 1 : start);
    return input_[close].is(tok::eof) ? std::nullopt : std::optional(close + 1);
  }

  bool followsLambdaIntroducer(std::size_t begin, std::size_t end) const {
    if (begin == 0 || !input_[end].isOneOf(tok::l_paren, tok::l_brace, tok::kw_mutable, tok::arrow)) return false;
    std::size_t previous = begin - 1;
    if (input_[previous].is(tok::greater)) {  // []<class T> __device__ (T)
      while (previous > 1 && input_[previous].isNot(tok::less)) --previous;
      --previous;
    }
    return input_[previous].is(tok::r_square);
  }

  /// The index in `output_` at which the declaration or statement that is being copied starts.
  std::size_t declarationStart() const {
    std::size_t start = output_.size();
    while (start > 0 && !output_[start - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace) &&
           !output_[start - 1].isAnnotation()) {
      --start;
    }
    return start;
  }

  Scope classifyBrace() const {
    const std::size_t start = declarationStart();
    const llvm::ArrayRef<Token> head = llvm::ArrayRef(output_).drop_front(start);
    if (llvm::any_of(head, [](const Token& token) { return token.is(tok::kw_namespace); }) ||
        (!head.empty() && head.back().is(tok::string_literal))) {
      return {Scope::Kind::Namespace, start};
    }
    const Token* key = llvm::find_if_not(head, isStorageOrCv);
    const bool isType = key != head.end() && key->isOneOf(tok::kw_struct, tok::kw_union, tok::kw_class, tok::kw_enum) &&
                        llvm::none_of(head, [](const Token& token) { return token.is(tok::l_paren); });
    return {isType ? Scope::Kind::Type : Scope::Kind::Other, start};
  }

  bool needsStatic(std::size_t index, std::size_t declaration) const {
    if (scopes_.empty() || scopes_.back().kind == Scope::Kind::Namespace) return false;
    const auto isStorageClass = [](const Token& token) { return token.isOneOf(tok::kw_static, tok::kw_extern); };
    const auto rest = llvm::ArrayRef(input_).drop_front(index).take_until(
        [](const Token& token) { return token.isOneOf(tok::semi, tok::l_brace); });
    return llvm::none_of(llvm::ArrayRef(output_).drop_front(declaration), isStorageClass) &&
           llvm::none_of(rest, isStorageClass);
  }

  const Tokens& tokens_;
  const std::vector<Token>& input_;
  clang::Preprocessor& preprocessor_;
  llvm::DenseMap<const clang::IdentifierInfo*, Spellings> qualifiers_;
  llvm::DenseMap<std::size_t, const Launch*> launches_;
  std::multimap<std::pair<std::size_t, std::size_t>, llvm::StringRef> repairs_;
  std::vector<Token> output_;
  llvm::SmallVector<Scope> scopes_;
  Scope closed_;  ///< What the latest `}` closed.
};

}  // namespace

std::vector<Token> normalizeDialect(const Tokens& tokens, clang::Preprocessor& preprocessor) {
  return Normalizer(tokens, preprocessor).run();
}

}  // namespace cu2cl::parse
