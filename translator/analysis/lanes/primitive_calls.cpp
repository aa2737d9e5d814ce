// What calls mean to the evaluator, by the table of primitives.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include "analysis/lanes/evaluator.h"
#include "ir/queries.h"

namespace cu2cl::analysis::lanes {

using format::Use;
using ir::Role;

namespace {

constexpr std::int64_t kAllLanes = -1;

/// Whether it may do what the trace does not show, or let a thread hear from other blocks.
bool opensKernel(const ir::Expr& call, bool isUsed) {
  const ir::Function& callee = *call.callee;
  if (callee.primitive == ir::Primitive::Atomic) return isUsed && call.operands[0]->type->space != ir::Space::Shared;
  const bool onlyAccesses =
      callee.role() == Role::PlainAccess || callee.role() == Role::HintedAccess || callee.role() == Role::Fragment;
  return callee.primitive == ir::Primitive::Effect && (!onlyAccesses || callee.row->useOf(0) == Use::Poll);
}

}  // namespace

Value Evaluator::call(const ir::Expr& expr, bool isUsed) {
  const ir::Function& callee = *expr.callee;
  std::vector<Value> values;
  for (const ir::Expr* operand : expr.operands) values.push_back(evaluate(*operand));
  if (!callee.isPrimitive()) return caller_(callee, values);

  std::vector<Polynomial> arguments;
  for (const Value& value : values)
    arguments.push_back(value.size() == 1 ? value[0] : arithmetic_.opaque({}, {value.begin(), value.end()}));
  if (const std::optional<Polynomial> result = knownResult(expr, arguments)) return {*result};

  const Leaves leaves = memory_.leavesOf(expr.type);
  const bool takesPointer =
      llvm::any_of(expr.operands, [](const ir::Expr* operand) { return operand->type->isPointer(); });
  if (callee.primitive == ir::Primitive::Pure && !takesPointer) {
    Value result;
    for (const Leaf& leaf : leaves) result.push_back(arithmetic_.opaque({&callee, leaf.offset}, arguments));
    return result;
  }
  noteCollective(expr, arguments);
  trace_.synchronizes |= callee.isWait();
  trace_.isOpen |= opensKernel(expr, isUsed);
  const bool joinsWarp = callee.role() == Role::WarpBarrier && arguments[0] == Polynomial(kAllLanes);
  if (callee.role() == Role::Barrier || joinsWarp) paths_.append({.isBarrier = true});
  if (callee.primitive != ir::Primitive::Pure) accessThrough(expr, arguments, isUsed);
  // All threads get one count from a barrier.
  if (callee.role() == Role::Barrier) return Value(leaves.size(), memory_.summaryOf({}));
  return memory_.unknown(leaves);
}

std::optional<Polynomial> Evaluator::knownResult(const ir::Expr& call, llvm::ArrayRef<Polynomial> arguments) {
  const auto ofLaunch = [&](Definition::Kind kind, const void* subject) -> std::optional<Polynomial> {
    const std::optional<std::int64_t> axis = arguments[0].constant();
    if (!axis) return std::nullopt;
    if (kind == Definition::Kind::ThreadIndex) trace_.axes |= 1U << *axis;
    return paths_.add({.kind = kind, .tag = {subject, *axis}});
  };
  const auto operation = [&](ir::Op op) {
    return arithmetic_.binary(op, arguments[0], *call.type, arguments[1], *call.operands[1]->type);
  };
  switch (call.callee->role()) {
  case Role::ThreadIndex: return ofLaunch(Definition::Kind::ThreadIndex, nullptr);
  case Role::BlockSize: return ofLaunch(Definition::Kind::BlockSize, nullptr);
  case Role::BlockIndex:
  case Role::GridSize: return ofLaunch(Definition::Kind::Natural, call.callee->row);
  case Role::Multiply: return operation(ir::Op::Multiply);
  case Role::ShiftLeft: return operation(ir::Op::ShiftLeft);
  case Role::ShiftRight: return operation(ir::Op::ShiftRight);
  case Role::Check:
  case Role::ToAddress:
  case Role::FromAddress: return arguments[0];
  // The form with PTX runs only where the lanes need no help.
  case Role::HasPtx: return Polynomial();
  case Role::HasOwnFragments: return arithmetic_.opaque({call.callee}, {});
  case Role::Allocate:
    trace_.isOpen = true;
    return paths_.add({.kind = Definition::Kind::Allocation, .isAddress = true});
  default: return std::nullopt;
  }
}

void Evaluator::noteCollective(const ir::Expr& call, llvm::ArrayRef<Polynomial> arguments) {
  const Role role = call.callee->role();
  if (call.callee->isWait()) {
    const bool hasMask = !arguments.empty() && role != Role::Product && role != Role::MatrixRows;
    trace_.collectives.push_back({call.callee, location, paths_.point(), hasMask ? arguments[0] : Polynomial(),
                                  static_cast<NodeId>(trace_.nodes.size() - 1)});
  }
  for (LoopId loop = paths_.loop(); loop != 0 && role == Role::Pause; loop = trace_.loops[loop].parent)
    trace_.loops[loop].pauses = true;
  for (const auto [operand, argument] : llvm::zip(call.operands, arguments)) {
    const ir::Type& type = *ir::uncast(*operand).type;
    if (role != Role::Fragment || !type.isPointer() || type.space != ir::Space::Private) continue;
    fragments_.insert(type.element);
    noteFragmentUse(argument);
  }
}

void Evaluator::accessThrough(const ir::Expr& call, llvm::ArrayRef<Polynomial> arguments, bool isUsed) {
  const format::Primitive& row = *call.callee->row;
  const auto positions = llvm::seq(arguments.size());
  const auto counted =
      llvm::find_if(positions, [&](std::size_t position) { return row.useOf(position) == Use::Bytes; });
  const auto leavesAt = [&](std::size_t position) -> llvm::SmallVector<Leaf> {
    const ir::Type* pointee = call.operands[position]->type->element;
    const auto natural = static_cast<std::int64_t>(pointee->isVoid() ? INT32_MAX : pointee->size());
    const std::int64_t size = counted != positions.end() ? arguments[*counted].constant().value_or(INT32_MAX) : natural;
    if (size != natural || pointee->isVoid()) return {{.size = size}};
    return llvm::SmallVector<Leaf>(memory_.leavesOf(pointee));
  };
  const NodeId firstInput = trace_.nodes.size();
  const auto accessAt = [&](std::size_t position) {
    const bool isAtomic = row.useOf(position) == Use::Atomic;
    return Access{.site = &call,
                  .location = location,
                  .address = arguments[position],
                  .space = call.operands[position]->type->space,
                  .isOrdered = isAtomic || row.useOf(position) == Use::Poll,
                  .isUsed = isUsed,
                  .atomic = isAtomic ? call.callee : nullptr,
                  .firstInput = firstInput};
  };
  const auto pointers = llvm::make_filter_range(positions, [&](std::size_t position) {
    return call.operands[position]->type->isPointer() && !call.operands[position]->is(ir::Expr::Kind::String);
  });

  std::optional<Value> copied;
  llvm::SmallVector<Leaf> copiedLeaves;
  for (const std::size_t position : pointers) {
    if (row.useOf(position) != Use::Read && row.useOf(position) != Use::Poll) continue;
    copiedLeaves = leavesAt(position);
    copied = memory_.read(accessAt(position), copiedLeaves);
  }
  for (const std::size_t position : pointers) {
    const Use use = row.useOf(position);
    const ir::Type& type = *call.operands[position]->type;
    if (use == Use::Write || use == Use::Atomic) {
      const llvm::SmallVector<Leaf> leaves = leavesAt(position);
      const Value value =
          copied ? memory_.partOf(*copied, copiedLeaves, Polynomial(), leaves) : memory_.unknown(leaves);
      memory_.write(accessAt(position), leaves, value);
    } else if (!type.toConst && (use == Use::Any || (use == Use::None && type.space == ir::Space::Private))) {
      memory_.disturb(accessAt(position));
    }
  }
}

}  // namespace cu2cl::analysis::lanes
