#include "frontend/calls.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <llvm/ADT/StringSwitch.h>

#include "frontend/allocation.h"
#include "frontend/conversions.h"
#include "frontend/initialization.h"
#include "frontend/names.h"
#include "frontend/places.h"
#include "frontend/values.h"
#include "ir/queries.h"
#include "parse/annotations.h"

namespace cu2cl::frontend {

using namespace clang;
using parse::hasQualifier;
using parse::Qualifier;

namespace {

llvm::StringRef argumentOf(const AnnotateAttr& annotation, unsigned index) {
  return cast<StringLiteral>(annotation.args_begin()[index]->IgnoreParenImpCasts())->getString();
}

/// OpenCL's own integer functions may return another type than CUDA's: its `abs` is unsigned.
bool hasDeclaredResult(llvm::StringRef name, const ir::Type* result, const std::vector<ir::Expr*>& arguments) {
  if (!result->isInt() && !result->isBool()) return true;
  const bool isExact = llvm::any_of(std::array{"cu_", "CU2CL_", "atom", "as_", "convert_"},
                                    [&](const char* prefix) { return name.starts_with(prefix); });
  return isExact || (!name.starts_with("abs") && !arguments.empty() && arguments[0]->type == result);
}

bool isDeviceOnly(const FunctionDecl& function) {
  if (hasQualifier(function, Qualifier::Host)) return false;
  if (hasQualifier(function, Qualifier::Global) || hasQualifier(function, Qualifier::Device)) return true;
  const auto* outer =
      isLambdaCallOperator(&function) ? dyn_cast<FunctionDecl>(function.getParent()->getParent()) : nullptr;
  return outer != nullptr && isDeviceOnly(*outer);
}

/// The overloaded operators that keep the built-in one's order, from left to right.
constexpr std::array kOrderedOperators = {OO_LessLess, OO_GreaterGreater, OO_AmpAmp, OO_PipePipe,
                                          OO_Comma,    OO_ArrowStar,      OO_Call,   OO_Subscript};

/// The address of the object that a value is read from, or null.
ir::Expr* originOf(const ir::Builder& build, ir::Expr* value) {
  if (!value->is(ir::Expr::Kind::Select)) return ir::isPlace(*value) ? build.addressOf(value) : nullptr;
  ir::Expr* first = originOf(build, value->operands[1]);
  ir::Expr* second = originOf(build, value->operands[2]);
  if (first == nullptr || second == nullptr) return nullptr;
  return build.select(value->operands[0], first, second);
}

llvm::ArrayRef<const Expr*> argumentList(const CallExpr& expr) { return {expr.getArgs(), expr.getNumArgs()}; }

}  // namespace

/// Gives the call's value, or for a reference its address. With a destination, the function returns by address.
ir::Expr* CallLowering::lowerCall(const CallExpr& expr, ir::Expr* destination) {
  if (const auto* ending = dyn_cast<CXXPseudoDestructorExpr>(expr.getCallee()->IgnoreParens())) {
    values_.discard(*ending->getBase());
    return nullptr;
  }
  const FunctionDecl* callee = expr.getDirectCallee();
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(callee);
  const auto* through = dyn_cast<BinaryOperator>(expr.getCallee()->IgnoreParens());
  if (through != nullptr && through->isPtrMemOp()) return indirectCall(expr, destination);
  // A switch over all functions of the type would bring each of them into each kernel that has such a call.
  if (callee == nullptr && expr.getCallee()->getType()->isFunctionPointerType())
    callee = values_.knownFunction(*expr.getCallee());
  if (callee == nullptr) return indirectCall(expr, destination);
  if (method != nullptr && method->isInstance()) return memberCall(expr, *method, destination);
  if (const std::optional<ir::Expr*> builtin = builtinCall(expr, *callee)) return *builtin;
  if (const auto* member = dyn_cast<MemberExpr>(expr.getCallee()->IgnoreParenImpCasts());
      member != nullptr && isa<FunctionDecl>(member->getMemberDecl()))
    values_.discard(*member->getBase());

  if (owner_.isHeapOperator(*callee)) {
    std::vector<ir::Expr*> arguments = sequencer_.inOrder(argumentsOf(argumentList(expr)));
    for (ir::Expr*& argument : arguments) argument = sequencer_.settle(argument, false);
    return heap_.callAllocator(*callee, std::move(arguments));
  }
  callee = deviceFormOf(*callee);
  std::vector<Operand> operands = argumentsOf(argumentList(expr));
  if (const AnnotateAttr* primitive = owner_.primitiveOf(*callee);
      primitive != nullptr && argumentOf(*primitive, 0) == "output") {
    for (auto [operand, source] : llvm::zip(operands, expr.arguments())) {
      if (ir::Expr* text = literalText(*source)) operand = [text] { return text; };
    }
  }
  if (!owner_.runsOnDevice(*callee)) operands.clear();
  std::vector<ir::Expr*> arguments = callOperands(expr, operands);
  if (destination != nullptr) arguments.insert(arguments.begin(), build_.addressOf(build_.clone(destination)));
  frame_.location = expr.getExprLoc();
  return callFunction(*callee, std::move(arguments));
}

ir::Expr* CallLowering::memberCall(const CallExpr& expr, const CXXMethodDecl& method, ir::Expr* destination) {
  const auto* member = dyn_cast<MemberExpr>(expr.getCallee()->IgnoreParens());
  const Expr& object = member != nullptr ? *member->getBase() : *expr.getArg(0);
  const llvm::ArrayRef<const Expr*> sources = argumentList(expr).drop_front(member != nullptr ? 0 : 1);
  auto self = [&] { return member != nullptr && member->isArrow() ? values_.value(object) : places_.address(object); };

  const bool isAssignment = method.isCopyAssignmentOperator() || method.isMoveAssignmentOperator();
  if (isAssignment && (method.isTrivial() || (method.isDefaulted() && method.getParent()->isUnion()))) {
    return trivialAssignment(object, self, *sources[0], context_.getRecordType(method.getParent()));
  }
  if (isa<CXXDestructorDecl>(method) && method.isTrivial()) {
    values_.discard(object);
    return nullptr;
  }

  std::vector<Operand> operands = argumentsOf(sources);
  operands.insert(operands.begin(), self);
  std::vector<ir::Expr*> arguments = callOperands(expr, operands);
  if (destination != nullptr) arguments.insert(arguments.begin(), build_.addressOf(build_.clone(destination)));
  frame_.location = expr.getExprLoc();
  const bool isQualified = member != nullptr && member->hasQualifier();
  if (!method.isVirtual() || isQualified || method.getDevirtualizedMethod(&object, false) == &method) {
    return callFunction(method, std::move(arguments));
  }
  return callWith(owner_.dispatch().virtualCall(method), std::move(arguments));
}

/// The source is found first and the target second, and only then is the source read.
ir::Expr* CallLowering::trivialAssignment(const Expr& object, const Operand& self, const Expr& source, QualType type) {
  ir::Expr* copied = objects_.objectCopy(source);
  ir::Expr* target = nullptr;
  const ir::Block finding = sequencer_.capture([&] { target = sequencer_.stabilize(build_.deref(self())); });
  const bool isTemporary = source.IgnoreParenImpCasts()->isPRValue();
  ir::Expr* origin =
      !isTemporary && frame_.interference.mayChange(finding, *copied) ? originOf(build_, copied) : nullptr;
  if (origin != nullptr) {
    copied = build_.deref(sequencer_.ahead(origin, finding));
  } else {
    if (object.HasSideEffects(context_) && ir::hasEffects(*copied)) copied = sequencer_.spill(copied);
    copied = sequencer_.ahead(copied, finding);
  }
  // As in `stack[top] = pop()`. C compilers find the target of a struct's assignment first.
  if (sequencer_.disturbs(copied, *build_.addressOf(target))) copied = sequencer_.spill(copied);
  objects_.copyObject(target, copied, type);
  return build_.addressOf(target);
}

/// The operands start with the object, if the call has one.
std::vector<ir::Expr*> CallLowering::callOperands(const CallExpr& expr, const std::vector<Operand>& operands) {
  const auto* written = dyn_cast<CXXOperatorCallExpr>(&expr);
  if (written != nullptr && written->isAssignmentOp() && operands.size() == 2)
    return sequencer_.secondFirst(operands[0], operands[1]);
  const bool isOrdered = written != nullptr && llvm::is_contained(kOrderedOperators, written->getOperator());
  return sequencer_.inOrder(operands, isa<CXXMemberCallExpr>(expr) || isOrdered ? Order::FirstLeads : Order::Open);
}

ir::Expr* CallLowering::indirectCall(const CallExpr& expr, ir::Expr* destination) {
  const Expr& callee = *expr.getCallee()->IgnoreParens();
  const auto* access = callee.hasPlaceholderType() ? cast<BinaryOperator>(&callee) : nullptr;
  const QualType pointerType = access != nullptr ? access->getRHS()->getType() : callee.getType();
  std::vector<Operand> operands = argumentsOf(argumentList(expr));
  std::vector<ir::Expr*> arguments;
  if (access != nullptr) {
    ir::Expr* object = sequencer_.spill(values_.valueOrAddress(*access->getLHS()), "object");
    const ir::Expr* pointer = sequencer_.spill(values_.value(*access->getRHS()), "method");
    arguments = {conversions_.methodPointerPart(pointer, 0),
                 build_.rebase(types_.anyObject(), object, conversions_.methodPointerPart(pointer, 1))};
    llvm::append_range(arguments, sequencer_.inOrder(operands));
  } else {
    operands.insert(operands.begin(), [&] {
      ir::Expr* function = values_.value(callee);
      return ir::hasEffects(*function) ? sequencer_.spill(function, "function") : function;
    });
    arguments = sequencer_.inOrder(operands, Order::FirstLeads);
  }
  if (destination != nullptr) arguments.insert(arguments.begin() + 1, build_.addressOf(build_.clone(destination)));
  frame_.location = expr.getExprLoc();
  const auto& type = *pointerType->getPointeeType()->castAs<FunctionProtoType>();
  return callWith(owner_.dispatch().indirectCall(type, access != nullptr), std::move(arguments));
}

std::vector<Operand> CallLowering::argumentsOf(llvm::ArrayRef<const Expr*> arguments) {
  std::vector<Operand> operands;
  for (const Expr* argument : arguments) {
    operands.emplace_back([=, this] {
      return Types::passesByAddress(argument->getType()) ? places_.address(*argument)
                                                         : values_.valueOrAddress(*argument);
    });
  }
  return operands;
}

ir::Expr* CallLowering::callFunction(const FunctionDecl& callee, std::vector<ir::Expr*> arguments,
                                     Placement placement) {
  if (const AnnotateAttr* primitive = owner_.primitiveOf(callee))
    return callPrimitive(*primitive, callee, std::move(arguments));
  if (hasQualifier(callee, Qualifier::Global)) throw Unsupported("a kernel can only be launched, not called");
  if (!owner_.runsOnDevice(callee)) {
    const QualType result = callee.getReturnType();
    return hostOnly("the host function '" + displayName(callee) + "'",
                    Types::passesByAddress(result) ? build_.voidType() : types_.lower(result));
  }
  if (!callee.isDefined() && !owner_.symbols().canImport(callee))
    throw Unsupported("the device function '" + displayName(callee) + "' is not defined in this file");
  ir::Function* function = owner_.request(callee, placement);
  if (readsVariableArguments(callee)) {
    const std::size_t named = function->parameters.size() - 1;
    for (ir::Expr*& argument : arguments) argument = sequencer_.settle(argument, false);
    ir::Expr* rest = packArguments(llvm::ArrayRef(arguments).drop_front(named));
    arguments.resize(named);
    arguments.push_back(rest);
  }
  return callWith(function, std::move(arguments));
}

ir::Expr* CallLowering::callWith(ir::Function* callee, std::vector<ir::Expr*> arguments) {
  owner_.noteCall(frame_.function, *callee, frame_.location);
  if (arguments.size() > callee->parameters.size()) {
    // The function does not read what its `...` takes, so only its effects matter.
    for (ir::Expr*& argument : arguments) argument = sequencer_.settle(argument, false);
    arguments.resize(callee->parameters.size());
  }
  for (auto [argument, parameter] : llvm::zip(arguments, callee->parameters))
    argument = conversions_.convert(parameter->type, argument);
  return build_.call(callee, std::move(arguments));
}

ir::Expr* CallLowering::callPrimitive(const AnnotateAttr& primitive, const FunctionDecl& callee,
                                      std::vector<ir::Expr*> arguments) {
  const auto kind = llvm::StringSwitch<ir::Primitive>(argumentOf(primitive, 0))
                        .Case("pure", ir::Primitive::Pure)
                        .Case("atomic", ir::Primitive::Atomic)
                        .Case("barrier", ir::Primitive::Barrier)
                        .Case("warp", ir::Primitive::Warp)
                        .Default(ir::Primitive::Effect);
  const llvm::StringRef name = argumentOf(primitive, 1);
  const ir::Type* result = types_.lower(callee.getReturnType());
  const bool needsCast = !hasDeclaredResult(name, result, arguments);
  if (argumentOf(primitive, 0) == "output") arguments.insert(arguments.begin(), service(ir::Storage::Output));
  ir::Expr* call = build_.callPrimitive(name.str(), kind, result, std::move(arguments));
  return needsCast ? build_.cast(result, call) : call;
}

/// As under nvcc, a function that is not marked for the device, such as a `constexpr` one, may throw.
void CallLowering::exceptionHandling(const char* keyword) {
  const std::string what = std::string("'") + keyword + "'";
  if (hasQualifier(frame_.decl, Qualifier::Device) && !frame_.function.isLibrary)
    throw Unsupported("device code cannot use " + what);
  hostOnly(what, build_.voidType());
}

/// Like nvcc, lets code that also serves the host hold what only the host can run. A kernel that gets there fails.
ir::Expr* CallLowering::hostOnly(const std::string& what, const ir::Type* type) {
  const std::string message = "device code cannot use " + what;
  if (isDeviceOnly(frame_.decl)) throw Unsupported(message);
  owner_.warn(frame_.location, message + "; a kernel that comes here will fail");
  sequencer_.emit(build_.fail(owner_.notes().describe(frame_.location) + ": " + message));
  if (type->isVoid()) return nullptr;
  // A reference to an object that is never read keeps the thread from crashing before the failure is reported.
  return type->isPointer() && !type->element->isVoid() ? build_.addressOf(sequencer_.temporary(type->element, "unused"))
                                                       : build_.zero(type);
}

}  // namespace cu2cl::frontend
