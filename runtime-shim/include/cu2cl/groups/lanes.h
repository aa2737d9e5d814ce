/* Part of cooperative_groups.h: a thread's place in its warp, and shuffles of any type. */
#pragma once

#include <type_traits>

#include "../../device_functions.h"

namespace cu2cl {
namespace groups {

template <class Value>
using Plain = typename std::decay<Value>::type;

template <bool Condition, class Result>
using If = typename std::enable_if<Condition, Result>::type;

enum : unsigned { kWarpSize = 32, kAllLanes = 0xffffffff, kMostThreads = 1024 };

inline __device__ unsigned rankInBlock() {
  const unsigned row = threadIdx.z * blockDim.y + threadIdx.y;
  return row * blockDim.x + threadIdx.x;
}
inline __device__ unsigned warpInBlock() { return rankInBlock() / kWarpSize; }
inline __device__ unsigned ownLane() { return rankInBlock() % kWarpSize; }

/* How many of `lanes` come before `lane`. */
inline __device__ unsigned rankAmong(unsigned lanes, unsigned lane) { return __popc(lanes & ((1u << lane) - 1)); }

/* The inverse. A rank that is too high gives a number that is no lane. */
inline __device__ unsigned laneOfRank(unsigned lanes, unsigned rank) {
  return rank == 0 ? __ffs(lanes) - 1 : lanes == kAllLanes ? rank : __fns(lanes, 0, rank + 1);
}

/* Turns a bit for each of `lanes` into a bit for each rank among them. */
inline __device__ unsigned ranksOf(unsigned lanes, unsigned bits) {
  if (lanes == kAllLanes) return bits;
  unsigned ranks = 0;
  for (bits &= lanes; bits != 0; bits &= bits - 1) ranks |= 1u << rankAmong(lanes, __ffs(bits) - 1);
  return ranks;
}

#define __CU2CL_DIRECTION(Name, intrinsic)                                                          \
  struct Name {                                                                                     \
    template <class Number>                                                                         \
    static __device__ Number shuffle(unsigned lanes, Number value, unsigned lane, unsigned width) { \
      return intrinsic(lanes, value, lane, width);                                                  \
    }                                                                                               \
  };
__CU2CL_DIRECTION(From, __shfl_sync)
__CU2CL_DIRECTION(Up, __shfl_up_sync)
__CU2CL_DIRECTION(Down, __shfl_down_sync)
__CU2CL_DIRECTION(Across, __shfl_xor_sync)
#undef __CU2CL_DIRECTION

template <class Direction, class Value>
__device__ If<std::is_arithmetic<Value>::value, Value> shuffle(unsigned lanes, Value value, unsigned lane,
                                                               unsigned width = kWarpSize) {
  return Direction::shuffle(lanes, value, lane, width);
}

template <class Direction, class Value>
__device__ If<!std::is_arithmetic<Value>::value, Value> shuffle(unsigned lanes, Value value, unsigned lane,
                                                                unsigned width = kWarpSize) {
  static_assert(std::is_trivially_copyable<Value>::value, "only a trivially copyable type can be shuffled");
  unsigned words[(sizeof(Value) + 3) / 4] = {};
  memcpy(words, &value, sizeof value);
  for (unsigned i = 0; i < sizeof words / 4; ++i) words[i] = Direction::shuffle(lanes, words[i], lane, width);
  memcpy((void*)&value, words, sizeof value);
  return value;
}

}  // namespace groups
}  // namespace cu2cl
