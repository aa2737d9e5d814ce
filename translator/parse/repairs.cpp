#include "parse/repairs.h"

#include <clang/AST/DeclCXX.h>
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/IdentifierTable.h>

#include "parse/annotations.h"
#include "parse/constant_repairs.h"
#include "parse/omissions.h"

namespace cu2cl::parse {
namespace {

namespace tok = clang::tok;
using clang::Token;
using Repairs = std::vector<Repair>;

constexpr Repair::Kind kForAll = Repair::Kind::ForAll;

bool isNamed(const Token& token, llvm::StringRef name) {
  return token.is(tok::identifier) && token.getIdentifierInfo()->getName() == name;
}

bool looksLikeMemberTemplate(const Tokens& tokens, std::size_t name) {
  return tokens.expanded[name].is(tok::identifier) && tokens.expanded[name + 1].is(tok::less) &&
         tokens.expanded[name - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow);
}

/// `Traits<T>::times<5>(v)`
Repairs addTemplateKeyword(const Tokens& tokens, std::size_t index, const clang::Diagnostic& error) {
  // The error may be at the start of the qualifier, and only its message has the name.
  llvm::SmallString<128> message;
  error.FormatDiagnostic(message);
  for (; !tokens.expanded[index].isOneOf(tok::semi, tok::eof); ++index) {
    const Token& token = tokens.expanded[index];
    if (looksLikeMemberTemplate(tokens, index) &&
        message.str().contains(token.getIdentifierInfo()->getName().str() + '\'')) {
      return {{index, index, "template ", kForAll}};
    }
  }
  return {};
}

/// The same, where the brackets could be read as comparisons until the template was instantiated.
Repairs addTemplateKeywordLate(const Tokens& tokens, const clang::Diagnostic& error) {
  const std::optional<std::size_t> name =
      error.getNumRanges() > 0 ? tokens.indexOf(error.getRange(0).getEnd()) : std::nullopt;
  if (!name || !looksLikeMemberTemplate(tokens, *name)) return {};
  return {{*name, *name, "template ", kForAll}};
}

/// `(int)pointer`, `int(pointer)` and `reinterpret_cast<int>(pointer)`
Repairs widenPointerCast(const Tokens& tokens, std::size_t start) {
  std::size_t open = start;
  while (!tokens.expanded[open].isOneOf(tok::l_paren, tok::eof)) ++open;
  const std::size_t close = tokens.partner(open);
  if (open == start) return {{close, close + 1, ")(unsigned long long)", kForAll}};
  Repairs repairs = {{open, open + 1, "((unsigned long long)(", kForAll}, {close, close, ")", kForAll}};
  if (tokens.expanded[start].is(tok::kw_reinterpret_cast))
    repairs.push_back({start, start + 1, "static_cast", kForAll});
  return repairs;
}

/// Puts text around each of the operands that the error marks.
Repairs wrapOperands(const Tokens& tokens, const clang::Diagnostic& error, const char* before, const char* after) {
  Repairs repairs;
  for (const clang::CharSourceRange& operand : error.getRanges()) {
    const std::optional<std::size_t> first = tokens.indexOf(operand.getBegin());
    const std::optional<std::size_t> last = tokens.indexOf(operand.getEnd());
    if (!first || !last) return {};
    repairs.push_back({*first, *first, before});
    repairs.push_back({*last + 1, *last + 1, after});
  }
  return repairs;
}

/// `void* p; p + 4` counts in bytes, as it does for g++.
Repairs castVoidPointers(const Tokens& tokens, std::size_t operation, const clang::Diagnostic& error) {
  const bool assigns =
      tokens.expanded[operation].isOneOf(tok::plusequal, tok::minusequal, tok::plusplus, tok::minusminus);
  return wrapOperands(tokens, error, assigns ? "((char*&)(" : "((char*)(", "))");
}

/// `p == false`
Repairs replaceFalse(const Tokens& tokens, std::size_t comparison) {
  for (const std::size_t side : {comparison - 1, comparison + 1}) {
    if (tokens.expanded[side].is(tok::kw_false)) return {{side, side + 1, "0"}};
  }
  return {};
}

/// A call of a dependent base's function with no `this->`.
Repairs qualifyMember(std::size_t name, const clang::FunctionDecl* caller) {
  const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(caller);
  if (method == nullptr) return {};
  return {{name, name, method->isStatic() ? method->getParent()->getName().str() + "::" : "this->", kForAll}};
}

/// `int count = count`, in a class that has a member of that name.
Repairs qualifyDefault(std::size_t name, const clang::DeclContext& context) {
  const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(context.isRecord() ? &context : context.getParent());
  if (record == nullptr || !record->isDependentContext()) return {};
  return {{name, name, record->getName().str() + "::", kForAll}};
}

/// `queue->head` in a template, before the type of `queue` is complete. `__func__` makes it depend on the template.
Repairs deferMemberAccess(const Tokens& tokens, std::size_t access, const clang::DeclContext& context) {
  if (!context.isDependentContext()) return {};
  std::size_t start = access;
  do {
    const bool isJoined = start != access;
    start -= isJoined ? 1 : 0;
    while (tokens.expanded[start - 1].isOneOf(tok::r_paren, tok::r_square)) start = tokens.partner(start - 1);
    if (tokens.expanded[start - 1].isOneOf(tok::identifier, tok::kw_this)) --start;
  } while (start != access && tokens.expanded[start - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon));
  return {{start, start, "(__func__, "}, {access, access, ")"}};
}

/// `case 0: int a = 1; case 1:` jumps past nothing once it reads `int a; a = 1;`.
Repairs splitInitializer(const Tokens& tokens, std::size_t name) {
  if (tokens.expanded[name].isNot(tok::identifier) || tokens.expanded[name + 1].isNot(tok::equal)) return {};
  for (std::size_t i = name; tokens.expanded[i].isNot(tok::semi); ++i) {
    if (opensBracket(tokens.expanded[i])) i = tokens.partner(i);
    if (tokens.expanded[i].isOneOf(tok::comma, tok::eof)) return {};
  }
  Repairs repairs = {{name + 1, name + 1, "; " + tokens.expanded[name].getIdentifierInfo()->getName().str()}};
  for (std::size_t i = name - 1;
       !tokens.expanded[i].isAnnotation() && tokens.expanded[i].getIdentifierInfo() != nullptr; --i) {
    if (tokens.expanded[i].is(tok::kw_const)) repairs.push_back({i, i + 1, ""});
  }
  return repairs;
}

/// `main() {`
Repairs addResultOfMain(const Tokens& tokens, std::size_t name) {
  if (!isNamed(tokens.expanded[name], "main")) return {};
  return {{name, name, "int ", kForAll}};
}

/// `int counts[n] = {0}`, which only host code can hold, and g++ accepts.
Repairs dropArrayInitializer(const Tokens& tokens, std::size_t index) {
  while (!tokens.expanded[index].isOneOf(tok::l_brace, tok::semi, tok::eof)) ++index;
  if (tokens.expanded[index].isNot(tok::l_brace)) return {};
  return {{tokens.expanded[index - 1].is(tok::equal) ? index - 1 : index, tokens.partner(index) + 1, ""}};
}

/// `__attribute__((malloc(release)))`, which GCC takes and Clang does not.
Repairs dropDeallocator(const Tokens& tokens, std::size_t name) {
  const Token& token = tokens.expanded[name];
  if (token.isNot(tok::identifier) || token.getIdentifierInfo()->getName().trim('_') != "malloc") return {};
  return {{name + 1, tokens.partner(name + 1) + 1, ""}};
}

bool declaresShared(const Tokens& tokens, std::size_t index) {
  for (; index > 0 && !tokens.expanded[index].isOneOf(tok::semi, tok::l_brace); --index) {
    if (isNamed(tokens.expanded[index], "__shared__")) return true;
  }
  return false;
}

/// Gives a local variable another name, from its declaration to the end of its block.
Repairs rename(const Tokens& tokens, std::size_t index, const char* suffix) {
  if (tokens.expanded[index].isNot(tok::identifier)) return {};
  const clang::IdentifierInfo* name = tokens.expanded[index].getIdentifierInfo();
  Repairs repairs;
  for (int depth = 0; depth >= 0 && tokens.expanded[index].isNot(tok::eof); ++index) {
    const Token& token = tokens.expanded[index];
    depth += static_cast<int>(token.is(tok::l_brace)) - static_cast<int>(token.is(tok::r_brace));
    if (token.is(tok::identifier) && token.getIdentifierInfo() == name &&
        !tokens.expanded[index - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow)) {
      repairs.push_back({index, index + 1, name->getName().str() + suffix, kForAll});
    }
  }
  return repairs;
}

/// `extern __shared__ float sum[]` in a function, where `sum` is also a function's name, or an array's with C++
/// linkage while this one has C's.
Repairs renameSharedArray(const Tokens& tokens, std::size_t name) {
  return declaresShared(tokens, name) ? rename(tokens, name, "_shared") : Repairs();
}

/// A variable with the name of a template's parameter.
Repairs renameLocal(const Tokens& tokens, std::size_t name, const clang::FunctionDecl* function) {
  if (function == nullptr) return {};
  Repairs repairs = rename(tokens, name, "_local");
  // The head of a statement declares it for that statement alone.
  const std::size_t open = tokens.enclosing(name);
  const std::size_t end = statementAround(tokens, name).second;
  if (tokens.expanded[open].is(tok::l_paren))
    std::erase_if(repairs, [&](const Repair& use) { return use.begin >= end; });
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

/// `using ::arg;` of a name that does not exist, which nvcc passes over in a template that is never instantiated.
Repairs dropUsing(const Tokens& tokens, std::size_t index) {
  if (tokens.expanded[index].is(tok::identifier) && index > 0) --index;
  if (index == 0 || tokens.expanded[index].isNot(tok::coloncolon) || tokens.expanded[index - 1].isNot(tok::kw_using))
    return {};
  return {{index - 1, index + 2, ""}};
}

/// nvcc's reading for the host passes over device code, which may refuse an undefined `__CUDA_ARCH__`.
Repairs dropDeviceAssertion(const Tokens& tokens, std::size_t index, const clang::FunctionDecl* function) {
  const ExecutionSpace space = function != nullptr ? executionSpace(*function) : ExecutionSpace::Host;
  if (space != ExecutionSpace::Device && space != ExecutionSpace::Kernel) return {};
  while (index > 0 && tokens.expanded[index].isNot(tok::kw_static_assert)) --index;
  if (index == 0) return {};
  return {{index, tokens.partner(index + 1) + 1, "", kForAll}};
}

}  // namespace

const clang::FunctionDecl* functionAround(const clang::DeclContext& context) {
  const clang::DeclContext* around = &context;
  while (around != nullptr && !around->isFunctionOrMethod()) around = around->getLexicalParent();
  return llvm::dyn_cast_or_null<clang::FunctionDecl>(around);
}

Repairs findRepairs(const clang::Diagnostic& error, const Tokens& tokens, Side side,
                    const clang::DeclContext& context) {
  const clang::FunctionDecl* function = functionAround(context);
  const std::optional<std::size_t> index = tokens.indexOf(error.getLocation());
  if (!index)
    return clang::DiagnosticIDs::isBuiltinNote(error.getID()) ? Repairs() : dropLoopHint(tokens, error.getLocation());
  // nvcc knows it in the strict dialects too.
  if (isNamed(tokens.expanded[*index], "typeof")) return {{*index, *index + 1, "__typeof__"}};
  switch (error.getID()) {
  case clang::diag::err_template_kw_missing:
  case clang::diag::err_missing_dependent_template_keyword: return addTemplateKeyword(tokens, *index, error);
  case clang::diag::err_ovl_unresolvable:
  case clang::diag::err_bound_member_function: return addTemplateKeywordLate(tokens, error);
  case clang::diag::err_bad_reinterpret_cast_small_int: return widenPointerCast(tokens, *index);
  case clang::diag::err_variable_object_no_init: return dropArrayInitializer(tokens, *index);
  case clang::diag::err_typecheck_pointer_arith_void_type: return castVoidPointers(tokens, *index, error);
  case clang::diag::note_protected_by_variable_init: return splitInitializer(tokens, *index);
  case clang::diag::err_missing_type_specifier: return addResultOfMain(tokens, *index);
  case clang::diag::err_different_language_linkage:
  case clang::diag::err_redefinition_different_kind: return renameSharedArray(tokens, *index);
  case clang::diag::err_attribute_wrong_number_arguments: return dropDeallocator(tokens, *index);
  case clang::diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
    return wrapOperands(tokens, error, "(unsigned long long)(", ")");
  case clang::diag::err_typecheck_comparison_of_pointer_integer: return replaceFalse(tokens, *index);
  case clang::diag::err_found_in_dependent_base: return qualifyMember(*index, function);
  case clang::diag::err_param_default_argument_references_param: return qualifyDefault(*index, context);
  case clang::diag::err_incomplete_member_access: return deferMemberAccess(tokens, *index, context);
  case clang::diag::err_template_param_shadow: return renameLocal(tokens, *index, function);
  case clang::diag::note_constexpr_function_param_value_unknown: return forgetReference(tokens, *index);
  case clang::diag::note_constexpr_ltor_non_constexpr:
    return makeRealsConstant(tokens, *index, /*inArgumentsOnly=*/false);
  case clang::diag::err_ovl_no_viable_function_in_call:
    return makeRealsConstant(tokens, *index, /*inArgumentsOnly=*/true);
  case clang::diag::err_no_member:
  case clang::diag::err_no_member_suggest: return dropUsing(tokens, *index);
  case clang::diag::err_static_assert_failed:
  case clang::diag::err_static_assert_requirement_failed:
    return side == Side::Host ? dropDeviceAssertion(tokens, *index, function) : Repairs();
  default: return {};
  }
}

bool asksForTextureReferences(const clang::Diagnostic& error, const Tokens& tokens) {
  if (error.getID() != clang::diag::err_no_template && error.getID() != clang::diag::err_no_template_suggest)
    return false;
  const std::optional<std::size_t> index = tokens.indexOf(error.getLocation());
  return index && (isNamed(tokens.expanded[*index], "texture") || isNamed(tokens.expanded[*index], "surface"));
}

}  // namespace cu2cl::parse
