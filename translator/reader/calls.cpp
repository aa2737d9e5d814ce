#include "reader/calls.h"

#include "ir/queries.h"
#include "reader/expressions.h"
#include "reader/functions.h"
#include "reader/types.h"

namespace cu2cl::reader {
namespace {

using namespace clang;
using ir::Primitive;
using ir::Role;

/// One with no role is judged by what it takes and gives.
Primitive kindOf(const format::Primitive& row, const ir::Type& result, llvm::ArrayRef<ir::Expr*> arguments) {
  switch (row.role) {
  case Role::ThreadIndex: return Primitive::ThreadIndex;
  case Role::Count:
  case Role::Combine:
  case Role::Exchange:
  case Role::CompareExchange: return Primitive::Atomic;
  case Role::Barrier:
  case Role::NamedBarrier: return Primitive::Barrier;
  case Role::WarpBarrier:
  case Role::WarpExchange:
  case Role::Converge:
  case Role::Product:
  case Role::MatrixRows: return Primitive::Warp;
  case Role::ToAddress:
  case Role::SharedAt: return Primitive::Pure;
  case Role::Clock: return Primitive::Effect;
  default: break;
  }
  const bool reachesMemory =
      row.needs == format::Feature::StoredPointers || llvm::any_of(arguments, [](const auto* argument) {
        return argument->type->isPointer() || argument->is(ir::Expr::Kind::String);
      });
  return reachesMemory || result.isVoid() ? Primitive::Effect : Primitive::Pure;
}

/// A pointer keeps its own type, which says how much is accessed.
ir::Expr* readArgument(Reading& reading, const Expr& argument) {
  if (const auto* text = dyn_cast<StringLiteral>(argument.IgnoreParenImpCasts()))
    return reading.build.string(text->getString().str());
  const auto* conversion = dyn_cast<ImplicitCastExpr>(&argument);
  const bool changesPointer =
      conversion != nullptr && (conversion->getCastKind() == CK_BitCast || conversion->getCastKind() == CK_NoOp ||
                                conversion->getCastKind() == CK_AddressSpaceConversion);
  return readExpr(reading,
                  changesPointer && argument.getType()->isPointerType() ? *conversion->getSubExpr() : argument);
}

ir::Expr* readPrimitiveCall(Reading& reading, const CallExpr& call, const std::string& name) {
  const ir::Builder& build = reading.build;
  std::vector<ir::Expr*> arguments;
  for (const Expr* argument : call.arguments()) arguments.push_back(readArgument(reading, *argument));
  const format::Primitive& row = format::primitiveNamed(name);
  const ir::Type* result = readType(reading, call.getType(), call.getExprLoc());
  if (row.role == Role::FromAddress && name.ends_with("generic")) result = build.withSpace(result, ir::Space::Generic);
  ir::Expr* lowered = build.callPrimitive(name, kindOf(row, *result, arguments), result, arguments);
  if (!ir::isIndex(*lowered->callee)) return lowered;
  Expr::EvalResult axis;
  if (call.getArg(0)->EvaluateAsInt(axis, reading.context))
    lowered->operands = {build.integer(axis.Val.getInt().getExtValue())};
  return build.cast(result, build.cast(build.u32(), lowered), /*isImplicit=*/true);
}

}  // namespace

ir::Expr* readCall(Reading& reading, const CallExpr& call) {
  const FunctionDecl& callee = *call.getDirectCallee();
  const bool isBuiltIn = callee.isImplicit() || callee.getName().starts_with("__builtin_");
  if (isBuiltIn || reading.notes.isLibrary(callee.getLocation()))
    return readPrimitiveCall(reading, call, callee.getName().str());
  if (callee.hasAttr<OpenCLKernelAttr>())
    throw Unsupported("a kernel cannot call another; move what they share into a function", call.getExprLoc());
  ir::Function* function = readFunction(reading, callee, call.getExprLoc());
  std::vector<ir::Expr*> arguments;
  for (const Expr* argument : call.arguments()) arguments.push_back(readExpr(reading, *argument));
  return reading.build.call(function, std::move(arguments));
}

ir::Expr* readReinterpretation(Reading& reading, const AsTypeExpr& expr) {
  const ir::Type* type = readType(reading, expr.getType(), expr.getExprLoc());
  const std::string name = "as_" + (type->isRecord() ? type->record->name : ir::scalarName(*type));
  return reading.build.callPrimitive(name, Primitive::Pure, type, {readExpr(reading, *expr.getSrcExpr())});
}

}  // namespace cu2cl::reader
