/* Reductions over a tile or a coalesced group. Every thread gets the result. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include "../cu2cl/groups/collectives.h"

namespace cu2cl {
namespace groups {

/* Reduces each run of Size lanes, for all of `lanes`. */
template <unsigned Size, class Value, class Operation>
__device__ Value butterfly(unsigned lanes, Value value, Operation& operation) {
  for (unsigned distance = Size / 2; distance > 0; distance /= 2) {
    Value other = shuffle<Across>(lanes, value, distance, Size);
    value = operation(value, other);
  }
  return value;
}

template <class Value, class Operation>
struct Reduction {
  template <unsigned Size>
  static __device__ Value over(const WarpTile<Size>& tile, Value value, Operation& operation) {
    return butterfly<Size>(Size == kWarpSize ? kAllLanes : Partition::lanesOf(tile), value, operation);
  }

  static __device__ Value over(const cooperative_groups::coalesced_group& group, Value value, Operation& operation) {
    const unsigned count = group.num_threads();
    if (count == kWarpSize) return butterfly<kWarpSize>(kAllLanes, value, operation);
    return group.shfl(scanLanes(group, group.thread_rank(), count, value, operation), count - 1);
  }
};

/* These have an intrinsic. */
#define __CU2CL_REDUCTION(Value, functor, intrinsic)                                            \
  template <>                                                                                   \
  struct Reduction<Value, cooperative_groups::functor<Value>> {                                 \
    static __device__ Value over(const cooperative_groups::coalesced_group& group, Value value, \
                                 cooperative_groups::functor<Value>) {                          \
      return intrinsic(Partition::lanesOf(group), value);                                       \
    }                                                                                           \
  };
#define __CU2CL_REDUCTIONS(Value)                      \
  __CU2CL_REDUCTION(Value, plus, __reduce_add_sync)    \
  __CU2CL_REDUCTION(Value, less, __reduce_min_sync)    \
  __CU2CL_REDUCTION(Value, greater, __reduce_max_sync) \
  __CU2CL_REDUCTION(Value, bit_and, __reduce_and_sync) \
  __CU2CL_REDUCTION(Value, bit_or, __reduce_or_sync)   \
  __CU2CL_REDUCTION(Value, bit_xor, __reduce_xor_sync)
__CU2CL_REDUCTIONS(int)
__CU2CL_REDUCTIONS(unsigned)
#undef __CU2CL_REDUCTIONS
#undef __CU2CL_REDUCTION

template <class Value, class Operation, class Group>
__device__ If<std::is_base_of<cooperative_groups::coalesced_group, Group>::value, Value> reduceOver(
    const Group& group, Value value, Operation& operation) {
  return Reduction<Value, Plain<Operation>>::over(group, value, operation);
}

template <class Value, class Operation, unsigned Size>
__device__ Value reduceOver(const LargeTile<Size>& tile, Value value, Operation& operation) {
  constexpr unsigned kWarps = Size / kWarpSize;
  const Value ofOwnWarp = reduceOver<Value>(ownWarp(), value, operation);
  return butterfly<kWarps>(kAllLanes, tile.__exchange(ofOwnWarp, 0, ownLane() % kWarps), operation);
}

}  // namespace groups
}  // namespace cu2cl

namespace cooperative_groups {

template <class Group, class Value, class Operation>
__device__ cu2cl::groups::Combined<Value, Operation> reduce(const Group& group, Value value, Operation operation) {
  return cu2cl::groups::reduceOver<cu2cl::groups::Combined<Value, Operation>>(group, value, operation);
}

}  // namespace cooperative_groups

#endif
