#include "frontend/static_members.h"

#include <clang/AST/ASTContext.h>

namespace cu2cl::frontend {

using namespace clang;

namespace {

const APValue* memberValue(const MemberExpr& member, const ASTContext& context) {
  if (const auto* variable = dyn_cast<VarDecl>(member.getMemberDecl())) {
    if (member.getBase()->HasSideEffects(context) || !variable->isUsableInConstantExpressions(context)) return nullptr;
    return variable->getInitializingDeclaration()->evaluateValue();
  }
  const auto* field = dyn_cast<FieldDecl>(member.getMemberDecl());
  if (field == nullptr || field->isMutable()) return nullptr;
  const APValue* whole = staticMemberValue(*member.getBase(), context);
  return whole != nullptr && whole->isStruct() ? &whole->getStructField(field->getFieldIndex()) : nullptr;
}

const APValue* elementValue(const ArraySubscriptExpr& element, const ASTContext& context) {
  const APValue* array = staticMemberValue(*element.getBase()->IgnoreImpCasts(), context);
  Expr::EvalResult index;
  if (array == nullptr || !array->isArray() || !element.getIdx()->EvaluateAsInt(index, context)) return nullptr;
  const std::uint64_t at = index.Val.getInt().getLimitedValue();
  if (at >= array->getArraySize()) return nullptr;
  return at < array->getArrayInitializedElts() ? &array->getArrayInitializedElt(at) : &array->getArrayFiller();
}

}  // namespace

const APValue* staticMemberValue(const Expr& expr, const ASTContext& context) {
  if (expr.getType().isVolatileQualified()) return nullptr;
  if (const auto* member = dyn_cast<MemberExpr>(expr.IgnoreParens())) return memberValue(*member, context);
  if (const auto* element = dyn_cast<ArraySubscriptExpr>(expr.IgnoreParens())) return elementValue(*element, context);
  return nullptr;
}

}  // namespace cu2cl::frontend
