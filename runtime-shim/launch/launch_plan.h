// How a kernel is launched, as far as that is the same for most of its launches.
#pragma once

#include "launch/specializer.h"
#include "programs/chainer.h"

namespace cu2cl::runtime {

/// All that a plan depends on, but for what the kernel has learnt of its driver.
struct LaunchRequest {
  std::array<std::uint32_t, 3> block{};
  std::uint32_t dynamicSharedBytes = 0;
  std::uint32_t extraStackBytes = 0;
  std::uint32_t childSharedBytes = 0;
  std::uint32_t mergeableBlocks = 1;    ///< How many the lane form would run together.
  std::uint32_t cooperatingBlocks = 0;  ///< On one multiprocessor; 0 unless the launch is cooperative.
  bool takesAddresses = false;
  bool reachesHostMemory = false;

  bool operator==(const LaunchRequest&) const = default;
};

struct LaunchPlan {
  LaunchRequest request;
  Variant variant;
  std::uint32_t mergedBlocks = 1;  ///< How many a work-group runs.
  cl_kernel general = nullptr;
  Specializer* specializer = nullptr;    ///< Null if the launch is not to be specialised.
  std::shared_ptr<Chainable> chainable;  ///< Null if it may not join a chain.
};

}  // namespace cu2cl::runtime
