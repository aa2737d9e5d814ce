/* Cooperative groups. A group's type says how it synchronises, so only a plain thread_group decides at run time. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include "cu2cl/groups/block_and_grid.h"
#include "cu2cl/groups/cluster.h"
#include "cu2cl/groups/coalesced.h"
#include "cu2cl/groups/tiles.h"

namespace cooperative_groups {

template <class Group>
__device__ void sync(const Group& group) {
  group.sync();
}

/* A thread has done its share of a memcpy_async when that returns. */
template <class Group>
__device__ void wait(const Group& group) {
  group.sync();
}

template <unsigned Stages, class Group>
__device__ void wait_prior(const Group& group) {
  group.sync();
}

template <class Group>
__device__ auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group>
__device__ auto group_size(const Group& group) -> decltype(group.num_threads()) {
  return group.num_threads();
}

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(std::forward<Arguments>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments)
    -> cu2cl::groups::Plain<decltype(function(std::forward<Arguments>(arguments)...))> {
  cu2cl::groups::Plain<decltype(function(std::forward<Arguments>(arguments)...))> result{};
  if (group.thread_rank() == 0) result = function(std::forward<Arguments>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups

#endif
