#include "ptx/special_registers.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/ptx_forms.h"

namespace cu2cl::ptx {
namespace {

using ir::Expr;
using ir::Op;
using ir::Primitive;
using llvm::StringRef;

constexpr unsigned kWarpSize = 32;

struct SpecialRegister {
  llvm::StringLiteral name;
  Expr* (*read)(Operation&, StringRef function, unsigned axis);
  llvm::StringLiteral function = "";
  bool hasAxes = false;
  unsigned since = kAnyGpu;
};

Expr* index(Operation& op, StringRef function, unsigned axis) {
  const Primitive kind = function == "get_local_id" ? Primitive::ThreadIndex : Primitive::Pure;
  return op.cast(op.u32(), op.callPrimitive(function.str(), kind, op.u64(), {op.integer(axis)}));
}

/// The thread's or the block's place when they are counted along x first.
Expr* rank(Operation& op, StringRef place, StringRef extent) {
  Expr* sum = index(op, place, 2);
  for (const unsigned axis : {1, 0})
    sum = op.binary(Op::Add, op.binary(Op::Multiply, sum, index(op, extent, axis)), index(op, place, axis));
  return sum;
}

Expr* threadRank(Operation& op) {
  ir::Function*& function = op.context().threadRank;
  if (function == nullptr) {
    function = op.function("thread_rank", op.u32(), {});
    function->body = op.returning(rank(op, "get_local_id", "get_local_size"));
  }
  return op.call(function, {});
}

Expr* lane(Operation& op, StringRef, unsigned) { return laneOf(op); }
Expr* warp(Operation& op, StringRef, unsigned) { return op.binary(Op::Divide, threadRank(op), op.word(kWarpSize)); }
Expr* ofLane(Operation& op, StringRef function, unsigned) { return op.pure(function, op.u32(), {laneOf(op)}); }

template <unsigned Value>
Expr* fixed(Operation& op, StringRef, unsigned) {
  return op.word(Value);
}

Expr* counter(Operation& op, StringRef function, unsigned) {
  return op.callPrimitive(function.str(), Primitive::Effect, op.i64(), {});
}

template <unsigned Half>
Expr* halfOfCounter(Operation& op, StringRef function, unsigned) {
  return unpack(op, counter(op, function, 0), op.u32(), Half);
}

/// The hardware's would be 0, since OpenCL passes that memory as an argument.
Expr* fromRuntime(Operation& op, StringRef function, unsigned) { return op.pure(function, op.u32(), {}); }

// Each block is a cluster of its own, and all run on one multiprocessor.
constexpr SpecialRegister kSpecialRegisters[] = {
    {"%tid", index, "get_local_id", true},
    {"%ntid", index, "get_local_size", true},
    {"%ctaid", index, "get_group_id", true},
    {"%nctaid", index, "get_num_groups", true},
    {"%laneid", lane},
    {"%warpid", warp},
    {"%nwarpid", fixed<64>},
    {"%lanemask_eq", ofLane, "cu_ptx_lanemask_eq"},
    {"%lanemask_lt", ofLane, "cu_ptx_lanemask_lt"},
    {"%lanemask_le", ofLane, "cu_ptx_lanemask_le"},
    {"%lanemask_gt", ofLane, "cu_ptx_lanemask_gt"},
    {"%lanemask_ge", ofLane, "cu_ptx_lanemask_ge"},
    {"%smid", fixed<0>},
    {"%nsmid", fixed<1>},
    {"%clock", halfOfCounter<0>, "cu_clock64"},
    {"%clock_hi", halfOfCounter<1>, "cu_clock64"},
    {"%clock64", counter, "cu_clock64"},
    {"%globaltimer", counter, "cu_ptx_global_timer"},
    {"%globaltimer_lo", halfOfCounter<0>, "cu_ptx_global_timer"},
    {"%globaltimer_hi", halfOfCounter<1>, "cu_ptx_global_timer"},
    {"%dynamic_smem_size", fromRuntime, ir::kDynamicSharedSize, false, kNoGpu},
    {"%clusterid", index, "get_group_id", true, 90},
    {"%nclusterid", index, "get_num_groups", true, 90},
    {"%cluster_ctaid", fixed<0>, "", true, 90},
    {"%cluster_nctaid", fixed<1>, "", true, 90},
    {"%cluster_ctarank", fixed<0>, "", false, 90},
    {"%cluster_nctarank", fixed<1>, "", false, 90},
};

constexpr llvm::StringLiteral kNativePrefixes[] = {
    "%aggr_smem_size",      "%current_graph_exec", "%envreg",         "%gridid", "%pm",
    "%is_explicit_cluster", "%reserved_smem_",     "%total_smem_size"};

}  // namespace

Expr* laneOf(Operation& op) { return op.binary(Op::Remainder, threadRank(op), op.word(kWarpSize)); }

Expr* readSpecialRegister(Operation& op, const Operand& operand) {
  const StringRef name = operand.name;
  if (llvm::any_of(kNativePrefixes, [&](StringRef prefix) { return name.starts_with(prefix); }))
    throw NotPortable("register '" + operand.name + "'");
  const auto* found = llvm::find_if(kSpecialRegisters, [&](const auto& known) { return known.name == name; });
  if (found == std::end(kSpecialRegisters)) return nullptr;
  const std::size_t axis = operand.selector.size() == 1 ? StringRef("xyzw").find(operand.selector) : StringRef::npos;
  if (found->hasAxes ? axis == StringRef::npos : !operand.selector.empty())
    throw Malformed("'" + operand.name + (found->hasAxes ? "' needs one of .x, .y and .z" : "' has no parts"));
  op.needGpu(found->since);
  return axis == 3 ? op.word(0) : found->read(op, found->function, axis);
}

std::vector<StringRef> portableSpecialRegisters() {
  std::vector<StringRef> names;
  for (const SpecialRegister& known : kSpecialRegisters) names.push_back(known.name);
  return names;
}

}  // namespace cu2cl::ptx
