/* Part of cooperative_groups.h: the cluster. No launch may ask for a larger one, so each block is a cluster of its own.
 */
#pragma once

#include "block_and_grid.h"

namespace cooperative_groups {

class cluster_group : public thread_group {
 public:
  struct arrival_token {};

  static __device__ void sync() { __syncthreads(); }
  static __device__ arrival_token barrier_arrive() { return {}; }
  static __device__ void barrier_wait() { __syncthreads(); }
  static __device__ void barrier_wait(arrival_token&&) { __syncthreads(); }

  static __device__ unsigned thread_rank() { return thread_block::thread_rank(); }
  static __device__ unsigned num_threads() { return thread_block::num_threads(); }
  static __device__ unsigned size() { return num_threads(); }
  static __device__ dim3 thread_index() { return thread_block::thread_index(); }
  static __device__ dim3 dim_threads() { return thread_block::dim_threads(); }
  static __device__ unsigned block_rank() { return 0; }
  static __device__ unsigned num_blocks() { return 1; }
  static __device__ dim3 block_index() { return dim3(0, 0, 0); }
  static __device__ dim3 dim_blocks() { return dim3(1, 1, 1); }

  static __device__ unsigned query_shared_rank(const void*) { return 0; }

  template <class T>
  static __device__ T* map_shared_rank(T* address, int rank) {
    if (rank != 0) cu2cl::groups::fail("there is no support for thread-block clusters");
    return address;
  }

 private:
  friend __device__ cluster_group this_cluster();
  __device__ cluster_group() : thread_group(Kind::Block) {}
};

inline __device__ cluster_group this_cluster() { return cluster_group(); }

}  // namespace cooperative_groups
