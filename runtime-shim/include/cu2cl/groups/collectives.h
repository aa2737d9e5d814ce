/* What reduce.h and scan.h share. Values are combined in CUDA's order, so that sums of reals round alike. */
#pragma once

#include "../../cooperative_groups.h"

namespace cooperative_groups {

#define __CU2CL_FUNCTOR(name, result)                                      \
  template <class Value>                                                   \
  struct name {                                                            \
    __device__ Value operator()(Value a, Value b) const { return result; } \
  };
/* clang-format off */
__CU2CL_FUNCTOR(plus, a + b)
__CU2CL_FUNCTOR(less, b < a ? b : a)
__CU2CL_FUNCTOR(greater, a < b ? b : a)
__CU2CL_FUNCTOR(bit_and, a & b)
__CU2CL_FUNCTOR(bit_or, a | b)
__CU2CL_FUNCTOR(bit_xor, a ^ b)
/* clang-format on */
#undef __CU2CL_FUNCTOR

}  // namespace cooperative_groups

namespace cu2cl {
namespace groups {

template <class Value, class Operation>
using Combined = Plain<decltype(std::declval<Operation&>()(std::declval<Value&>(), std::declval<Value&>()))>;

/* An inclusive scan of each run of `count` threads of a group within one warp. */
template <class Group, class Value, class Operation>
__device__ Value scanLanes(const Group& group, unsigned rank, unsigned count, Value value, Operation& operation) {
  for (unsigned distance = 1; distance < count; distance *= 2) {
    Value earlier = group.shfl_up(value, distance);
    if (distance <= rank) value = operation(value, earlier);
  }
  return value;
}

inline __device__ cooperative_groups::thread_block_tile<kWarpSize> ownWarp() {
  return cooperative_groups::tiled_partition<kWarpSize>(cooperative_groups::this_thread_block());
}

}  // namespace groups
}  // namespace cu2cl
