/* Part of cooperative_groups.h: groups of any lanes of one warp, and the partitions that are chosen at run time. */
#pragma once

#include "block_and_grid.h"

namespace cooperative_groups {

class coalesced_group : public thread_group {
 public:
  __device__ void sync() const { __syncwarp(lanes_); }

  __device__ unsigned thread_rank() const { return cu2cl::groups::rankAmong(lanes_, cu2cl::groups::ownLane()); }
  __device__ unsigned num_threads() const { return __popc(lanes_); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned meta_group_rank() const { return metaRank_; }
  __device__ unsigned meta_group_size() const { return metaSize_; }

  template <class Value>
  __device__ Value shfl(Value value, unsigned rank) const {
    return cu2cl::groups::shuffle<cu2cl::groups::From>(lanes_, value, cu2cl::groups::laneOfRank(lanes_, rank));
  }
  template <class Value>
  __device__ Value shfl_up(Value value, unsigned distance) const {
    const unsigned rank = thread_rank();
    return shfl(value, distance <= rank ? rank - distance : rank);
  }
  template <class Value>
  __device__ Value shfl_down(Value value, unsigned distance) const {
    const unsigned rank = thread_rank();
    return shfl(value, distance < num_threads() - rank ? rank + distance : rank);
  }

  __device__ int any(int predicate) const { return __any_sync(lanes_, predicate); }
  __device__ int all(int predicate) const { return __all_sync(lanes_, predicate); }
  __device__ unsigned ballot(int predicate) const {
    return cu2cl::groups::ranksOf(lanes_, __ballot_sync(lanes_, predicate));
  }
  template <class Value>
  __device__ unsigned match_any(Value value) const {
    return cu2cl::groups::ranksOf(lanes_, __match_any_sync(lanes_, value));
  }
  template <class Value>
  __device__ unsigned match_all(Value value, int& allMatch) const {
    return cu2cl::groups::ranksOf(lanes_, __match_all_sync(lanes_, value, &allMatch));
  }

 protected:
  friend struct cu2cl::groups::Partition;

  __device__ coalesced_group(unsigned lanes, unsigned metaRank, unsigned metaSize)
      : thread_group(Kind::Lanes, lanes), metaRank_(metaRank), metaSize_(metaSize) {}

 private:
  unsigned metaRank_;
  unsigned metaSize_;
};

}  // namespace cooperative_groups

namespace cu2cl {
namespace groups {

/* The one friend of all groups, which makes new ones. */
struct Partition {
  using Generic = cooperative_groups::thread_group;
  using Coalesced = cooperative_groups::coalesced_group;

  template <class Group, class... Arguments>
  static __device__ Group make(Arguments... arguments) {
    return Group(arguments...);
  }

  static __device__ unsigned lanesOf(const Coalesced& group) { return group.lanes_; }

  static __device__ Coalesced tileOf(const Generic& parent, unsigned size) {
    if (size == 0 || size > kWarpSize || (size & (size - 1)) != 0)
      fail("a tile's size must be a power of two up to 32");
    const unsigned rank = parent.thread_rank();
    const unsigned threads = parent.num_threads();
    const unsigned first = rank - rank % size;
    const unsigned count = threads - first < size ? threads - first : size;
    const bool isScattered = parent.kind_ == Generic::Kind::Lanes;
    const unsigned candidates = isScattered ? parent.lanes_ : kAllLanes;
    const unsigned skipped = isScattered ? first : ownLane() & ~(size - 1);
    const unsigned fromFirst = kAllLanes << laneOfRank(candidates, skipped);
    const unsigned toLast = kAllLanes >> (kWarpSize - 1 - laneOfRank(candidates, skipped + count - 1));
    return Coalesced(candidates & fromFirst & toLast, rank / size, (threads + size - 1) / size);
  }
};

}  // namespace groups
}  // namespace cu2cl

namespace cooperative_groups {

inline __device__ coalesced_group coalesced_threads() {
  return cu2cl::groups::Partition::make<coalesced_group>(__activemask(), 0u, 1u);
}

inline __device__ thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return cu2cl::groups::Partition::tileOf(parent, size);
}

inline __device__ coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return cu2cl::groups::Partition::tileOf(parent, size);
}

/* The new groups are ranked by their first lanes. */
template <class Label>
__device__ coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  using namespace cu2cl::groups;
  static_assert(std::is_integral<Label>::value || std::is_enum<Label>::value || std::is_pointer<Label>::value,
                "a label is an integer or a pointer");
  const unsigned lanes = __match_any_sync(Partition::lanesOf(parent), (unsigned long long)label);
  const unsigned leader = laneOfRank(lanes, 0);
  const unsigned leaders = __ballot_sync(Partition::lanesOf(parent), leader == ownLane());
  return Partition::make<coalesced_group>(lanes, rankAmong(leaders, leader), (unsigned)__popc(leaders));
}

inline __device__ coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
  using namespace cu2cl::groups;
  const unsigned all = Partition::lanesOf(parent);
  const unsigned yes = __ballot_sync(all, predicate);
  const unsigned lanes = predicate ? yes : all & ~yes;
  const bool isSplit = lanes != all;
  return Partition::make<coalesced_group>(lanes, isSplit && predicate ? 1u : 0u, isSplit ? 2u : 1u);
}

}  // namespace cooperative_groups
