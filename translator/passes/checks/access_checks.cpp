#include "passes/checks/access_checks.h"

#include <llvm/ADT/STLExtras.h>

#include "format/checks.h"
#include "ir/queries.h"
#include "ir/thread_state.h"

namespace cu2cl::passes {

using namespace ir;
using namespace format::checks;
using format::Use;
using Kind = Expr::Kind;

namespace {

constexpr unsigned kOnlyNames = 0;

unsigned accessFor(Use use) {
  switch (use) {
  case Use::Read: return kReads;
  case Use::Poll: return kReads | kIsOrdered;
  case Use::Write: return kWrites;
  case Use::Atomic: return kReads | kWrites | kIsOrdered;
  default: return kOnlyNames;
  }
}

unsigned accessToFirstOperand(const Expr& expr) {
  if (expr.is(Kind::AddressOf) || isPart(expr)) return kOnlyNames;
  if (!isWrite(expr)) return kReads;
  return expr.is(Kind::Assign, Op::None) ? kWrites : kReads | kWrites;
}

/// Whether the address depends on a subscript or an offset that may lead out of its object.
bool mayStray(const Expr& expr) {
  if (expr.is(Kind::Index)) {
    const Expr& subscript = uncast(*expr.operands[1]);
    const auto count = std::max<std::uint64_t>(expr.operands[0]->type->count, 1);
    if (!subscript.is(Kind::Literal) || static_cast<std::uint64_t>(subscript.integer) >= count) return true;
  }
  return expr.is(Kind::Binary) || (!expr.is(Kind::Call) && !expr.operands.empty() && mayStray(*expr.operands[0]));
}

const Variable* variableAt(const Expr& pointer) {
  return pointer.is(Kind::AddressOf) ? rootOf(*pointer.operands[0]).variable : nullptr;
}

}  // namespace

std::vector<Variable*> sharedVariablesOf(const Function& kernel) {
  std::vector<Variable*> variables;
  for (const Stmt* stmt : kernel.body) {
    if (stmt->variable != nullptr && stmt->variable->storage == Storage::Shared) variables.push_back(stmt->variable);
  }
  return variables;
}

void AccessChecks::add() {
  const Function& function = checker_.function();
  shared_ = sharedVariablesOf(function);
  changeable_ = changeableVariables(function.body);
  initialValues_.clear();
  parameterBounds_.clear();
  forEachStmt(function.body, [&](const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Declare) && stmt.value != nullptr) initialValues_[stmt.variable] = stmt.value;
  });
  llvm::DenseSet<const Expr*> outputs;
  forEachStmt(function.body, [&](const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Asm)) outputs.insert(stmt.operands.begin(), stmt.operands.begin() + stmt.assembly->outputs);
  });
  checker_.forEachRoot([&](Expr*& root) { visit(root, outputs.contains(root) ? kWrites : kReads); });
}

void AccessChecks::visit(Expr*& expr, unsigned use) {
  // A pointer to a member of a packed record would promise too much alignment, so the whole record is checked.
  const bool passesOn = use != kOnlyNames && isInPackedRecord(*expr);
  for (const auto [position, operand] : llvm::enumerate(expr->operands)) {
    const unsigned first = passesOn ? use | kMayBeUnset | kIsOrdered : accessToFirstOperand(*expr);
    visit(operand, position == 0 ? first : kReads);
  }
  if (expr->is(Kind::Call)) return visitCall(*expr);
  if (use == kOnlyNames || passesOn || !isPlace(*expr)) return;
  Expr* address = build_.addressOf(expr);
  Expr* pointer = checked(address, checker_.word(expr->type->size()), use | (isVolatile(*expr) ? kIsOrdered : 0));
  if (pointer != address) expr = build_.deref(pointer);
}

void AccessChecks::visitCall(Expr& call) {
  for (const std::size_t position : boundedParameters_.lookup(call.callee))
    llvm::append_range(call.operands, argumentsFor(*call.operands[position]));
  if (!call.callee->isPrimitive()) return;
  const format::Primitive& row = *call.callee->row;
  const std::size_t counted = row.uses.find(static_cast<char>(Use::Bytes));
  const Expr* bytes = counted < call.operands.size() ? call.operands[counted] : nullptr;
  if (bytes != nullptr && hasEffects(*bytes)) return;
  for (const auto [position, argument] : llvm::enumerate(call.operands)) {
    const unsigned use = accessFor(row.useOf(position));
    if (use == kOnlyNames || !argument->type->isPointer()) continue;
    Expr* size = bytes != nullptr ? build_.convert(build_.u32(), build_.clone(bytes))
                                  : checker_.word(argument->type->element->size());
    if (bytes != nullptr && argument->type->space == Space::Shared) sharedGranule_ = 1;
    argument = checked(argument, size, use);
  }
}

Expr* AccessChecks::checked(Expr* pointer, Expr* size, unsigned use) {
  if (checker_.function().isLibrary) use |= kMayBeUnset;
  const Type* type = pointer->type;
  const Type* raw = build_.pointerTo(build_.voidType(), type->space);
  if (type->space == Space::Private) return checkedPrivate(pointer, size, use);
  if (type->space == Space::Global)
    return build_.cast(type, checker_.check("cu_check_global", raw, {pointer, size, checker_.word(use)}));
  if (type->space != Space::Shared) return pointer;
  sharedGranule_ = std::min<std::uint64_t>(sharedGranule_, type->element->alignment());
  const auto named = llvm::find(shared_, variableAt(*pointer));
  Expr* number = checker_.word(named != shared_.end() ? named - shared_.begin() : kAnyVariable);
  return build_.cast(type, checker_.check("cu_check_shared", raw, {pointer, size, checker_.word(use), number}));
}

Expr* AccessChecks::checkedPrivate(Expr* pointer, Expr* size, unsigned use) {
  if (checker_.function().isLibrary || !mayStray(*pointer) || !boundsOf(*pointer)) return pointer;
  std::vector<Expr*> arguments = {pointer, size, checker_.word(use)};
  llvm::append_range(arguments, argumentsFor(*pointer));
  const Type* raw = build_.pointerTo(build_.voidType(), Space::Private);
  return build_.cast(pointer->type, checker_.check("cu_check_private", raw, std::move(arguments)));
}

/// A function gains the parameters for those of its own when it is first asked about them.
std::optional<AccessChecks::Bounds> AccessChecks::boundsOf(const Expr& pointer) {
  if (!pointer.type->isPointer() || pointer.type->space != Space::Private) return std::nullopt;
  if (pointer.is(Kind::Cast) || pointer.is(Kind::Binary, Op::Add) || pointer.is(Kind::Binary, Op::Subtract))
    return boundsOf(*pointer.operands[0]);
  if (pointer.is(Kind::AddressOf)) {
    const Expr& root = rootOf(*pointer.operands[0]);
    if (isIndirect(root)) return boundsOf(*root.operands[0]);
    if (!root.is(Kind::Variable) || isCallStack(*root.variable)) return std::nullopt;
    return Bounds{root.variable};
  }
  if (!pointer.is(Kind::Variable) || changeable_.contains(pointer.variable)) return std::nullopt;
  if (const Expr* value = initialValues_.lookup(pointer.variable))
    return usesVariable(*value, pointer.variable) ? std::nullopt : boundsOf(*value);
  Function& function = checker_.function();
  const auto parameter = llvm::find(function.parameters, pointer.variable);
  if (parameter == function.parameters.end()) return std::nullopt;
  const auto [entry, isNew] = parameterBounds_.try_emplace(pointer.variable);
  if (isNew) {
    boundedParameters_[&function].push_back(parameter - function.parameters.begin());
    const Type* raw = build_.pointerTo(build_.voidType(), Space::Private);
    entry->second = {build_.variable("start", raw), build_.variable("size", build_.u32())};
    function.parameters.insert(function.parameters.end(), {entry->second.start, entry->second.size});
  }
  return entry->second;
}

/// The start and the size of its object. A size of 0 says that they are not known.
std::vector<Expr*> AccessChecks::argumentsFor(const Expr& pointer) {
  const Type* raw = build_.pointerTo(build_.voidType(), Space::Private);
  const std::optional<Bounds> bounds = boundsOf(pointer);
  if (!bounds) return {build_.zero(raw), checker_.word(0)};
  if (bounds->size != nullptr) return {build_.use(bounds->start), build_.use(bounds->size)};
  return {build_.cast(raw, build_.addressOf(build_.use(bounds->start))), checker_.word(bounds->start->type->size())};
}

}  // namespace cu2cl::passes
