#include "parse/repairs.h"

#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/IdentifierTable.h>

namespace cu2cl::parse {
namespace {

namespace tok = clang::tok;
using clang::Token;
using Repairs = std::vector<Repair>;

/// `Traits<T>::times<5>(v)`
Repairs addTemplateKeyword(const Tokens& tokens, std::size_t index, const clang::Diagnostic& error) {
  // The error may be at the start of the qualifier, and only its message has the name.
  llvm::SmallString<128> message;
  error.FormatDiagnostic(message);
  for (; !tokens.expanded[index].isOneOf(tok::semi, tok::eof); ++index) {
    const Token& token = tokens.expanded[index];
    if (token.is(tok::identifier) && tokens.expanded[index + 1].is(tok::less) &&
        tokens.expanded[index - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow) &&
        message.str().contains(token.getIdentifierInfo()->getName().str() + '\'')) {
      return {{index, index, "template ", true}};
    }
  }
  return {};
}

/// `(int)pointer` and `int(pointer)`
Repairs widenPointerCast(const Tokens& tokens, std::size_t start) {
  if (tokens.expanded[start].is(tok::l_paren)) {
    const std::size_t operand = tokens.partner(start) + 1;
    return {{operand, operand, "(unsigned long long)", true}};
  }
  if (tokens.expanded[start + 1].isNot(tok::l_paren)) return {};
  const std::size_t end = tokens.partner(start + 1);
  return {{start + 2, start + 2, "(unsigned long long)(", true}, {end, end, ")", true}};
}

/// `int counts[n] = {0}`, which only host code can hold, and g++ accepts.
Repairs dropArrayInitializer(const Tokens& tokens, std::size_t index) {
  while (!tokens.expanded[index].isOneOf(tok::l_brace, tok::semi, tok::eof)) ++index;
  if (tokens.expanded[index].isNot(tok::l_brace)) return {};
  return {{tokens.expanded[index - 1].is(tok::equal) ? index - 1 : index, tokens.partner(index) + 1, ""}};
}

/// `__attribute__((__malloc__(omp_free)))`, in GCC's own headers.
Repairs dropDeallocator(const Tokens& tokens, std::size_t name) {
  const Token& token = tokens.expanded[name];
  if (token.isNot(tok::identifier) || token.getIdentifierInfo()->getName().trim('_') != "malloc") return {};
  return {{name + 1, tokens.partner(name + 1) + 1, ""}};
}

bool declaresShared(const Tokens& tokens, std::size_t index) {
  for (; index > 0 && !tokens.expanded[index].isOneOf(tok::semi, tok::l_brace); --index) {
    const Token& token = tokens.expanded[index];
    if (token.is(tok::identifier) && token.getIdentifierInfo()->isStr("__shared__")) return true;
  }
  return false;
}

/// `extern __shared__ float sum[]` in a function, where `sum` is also a function's name.
Repairs renameSharedArray(const Tokens& tokens, std::size_t index) {
  if (tokens.expanded[index].isNot(tok::identifier) || !declaresShared(tokens, index)) return {};
  const clang::IdentifierInfo* name = tokens.expanded[index].getIdentifierInfo();
  Repairs repairs;
  for (int depth = 0; depth >= 0 && tokens.expanded[index].isNot(tok::eof); ++index) {
    const Token& token = tokens.expanded[index];
    depth += static_cast<int>(token.is(tok::l_brace)) - static_cast<int>(token.is(tok::r_brace));
    if (token.is(tok::identifier) && token.getIdentifierInfo() == name &&
        !tokens.expanded[index - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow)) {
      repairs.push_back({index, index + 1, name->getName().str() + "_shared", true});
    }
  }
  return repairs;
}

/// nvcc ignores a `#pragma unroll` whose argument is no positive constant.
Repairs dropLoopHint(const Tokens& tokens, clang::SourceLocation location) {
  for (const auto& [index, token] : llvm::enumerate(tokens.expanded)) {
    if (token.isNot(tok::annot_pragma_loop_hint)) continue;
    const auto* hint = static_cast<const clang::PragmaLoopHintInfo*>(token.getAnnotationValue());
    if (llvm::any_of(hint->Toks, [&](const Token& part) { return part.getLocation() == location; })) {
      return {{index, index + 1, ""}};
    }
  }
  return {};
}

}  // namespace

Repairs findRepairs(const clang::Diagnostic& error, const Tokens& tokens) {
  const std::optional<std::size_t> index = tokens.indexOf(error.getLocation());
  if (!index) return dropLoopHint(tokens, error.getLocation());
  switch (error.getID()) {
  case clang::diag::err_template_kw_missing:
  case clang::diag::err_missing_dependent_template_keyword: return addTemplateKeyword(tokens, *index, error);
  case clang::diag::err_bad_reinterpret_cast_small_int: return widenPointerCast(tokens, *index);
  case clang::diag::err_variable_object_no_init: return dropArrayInitializer(tokens, *index);
  case clang::diag::err_redefinition_different_kind: return renameSharedArray(tokens, *index);
  case clang::diag::err_attribute_wrong_number_arguments: return dropDeallocator(tokens, *index);
  default: return {};
  }
}

}  // namespace cu2cl::parse
