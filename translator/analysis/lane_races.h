// Finds whether one lane of a warp may read what another writes, with no barrier between them. CUDA leaves the result
// open, but old code counts on the lanes running in step. Such code works only while the compiler knows too little to
// reorder the accesses, so it must not be told more than nvcc was.
#pragma once

#include <set>

#include "analysis/polynomial.h"

namespace cu2cl::analysis {

struct LaneAccess {
  Polynomial address;  ///< In bytes. With no `Object` in it, it may lie anywhere in its space.
  std::uint64_t size = 0;
  bool isShared = false;
  bool isWrite = false;
  bool isOrdered = false;  ///< Volatile or atomic.
};

/// It is given a kernel's accesses in the order in which a thread makes them. Different objects, and different rows of
/// an array, are taken not to overlap.
class LaneRaces {
 public:
  /// What may have happened since the last barrier, on one path through the kernel. The numbers are those of accesses.
  struct Path {
    std::set<std::size_t> pending;
    std::map<Symbol, std::size_t> latestWrites;  ///< By object, where that is certain.
  };

  /// `axes` are those of `threadIdx` that the kernel reads.
  explicit LaneRaces(std::set<unsigned> axes) : axes_(std::move(axes)) {}

  /// The number of the next access.
  std::size_t next() const { return accesses_.size(); }
  /// A write cannot overtake the reads from `firstInput` on, since its value comes from them.
  void add(const LaneAccess& access, std::size_t firstInput);
  /// Control may also have come here by `other`.
  void join(const Path& other);
  bool found() const { return found_; }

  Path path;

 private:
  bool differsByLane(const Polynomial& address) const;
  bool mayMeet(const LaneAccess& earlier, const LaneAccess& later) const;

  std::set<unsigned> axes_;
  std::vector<LaneAccess> accesses_;
  bool found_ = false;
};

}  // namespace cu2cl::analysis
