/* Scans over a tile or a coalesced group. Whatever the operation, an exclusive scan gives rank 0 a zero. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include "../cu2cl/groups/collectives.h"

namespace cu2cl {
namespace groups {

template <bool IsInclusive, class Value, class Operation, class Group>
__device__ If<std::is_base_of<cooperative_groups::coalesced_group, Group>::value, Value> scanOver(
    const Group& group, Value value, Operation& operation) {
  const unsigned rank = group.thread_rank();
  value = scanLanes(group, rank, group.num_threads(), value, operation);
  if (IsInclusive) return value;
  value = group.shfl_up(value, 1);
  return rank == 0 ? Value() : value;
}

template <bool IsInclusive, class Value, class Operation, unsigned Size>
__device__ Value scanOver(const LargeTile<Size>& tile, Value value, Operation& operation) {
  constexpr unsigned kWarps = Size / kWarpSize;
  const cooperative_groups::thread_block_tile<kWarpSize> warp = ownWarp();
  const unsigned lane = ownLane();
  const unsigned warpsBefore = warpInBlock() % kWarps;
  value = scanLanes(warp, lane, kWarpSize, value, operation);
  const Value totals = scanLanes(warp, lane, kWarps, tile.__exchange(value, kWarpSize - 1, lane % kWarps), operation);
  Value carried = warp.shfl(totals, warpsBefore - 1);
  if (!IsInclusive) {
    value = warp.shfl_up(value, 1);
    if (lane == 0) return warpsBefore == 0 ? Value() : carried;
  }
  if (warpsBefore != 0) value = operation(value, carried);
  return value;
}

}  // namespace groups
}  // namespace cu2cl

namespace cooperative_groups {

template <class Group, class Value, class Operation = plus<Value>>
__device__ cu2cl::groups::Combined<Value, Operation> inclusive_scan(const Group& group, Value value,
                                                                    Operation operation = Operation()) {
  return cu2cl::groups::scanOver<true, cu2cl::groups::Combined<Value, Operation>>(group, value, operation);
}

template <class Group, class Value, class Operation = plus<Value>>
__device__ cu2cl::groups::Combined<Value, Operation> exclusive_scan(const Group& group, Value value,
                                                                    Operation operation = Operation()) {
  return cu2cl::groups::scanOver<false, cu2cl::groups::Combined<Value, Operation>>(group, value, operation);
}

}  // namespace cooperative_groups

#endif
