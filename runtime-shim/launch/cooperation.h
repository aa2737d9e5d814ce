// How many blocks run at once, and the launches that rely on it.
#pragma once

#include <functional>
#include <mutex>

#include "launch/launch.h"

namespace cu2cl::runtime {

int blocksThatShareRegisters(int registers, int threads, const cudaDeviceProp& device);

/// The blocks of the kernel that one multiprocessor runs at once. It may build the kernel, to count its registers.
int occupancyOf(LoadedKernel& kernel, int threads, std::size_t dynamicSharedBytes, const Context& context);

/// Whether all blocks are to run at once. A cooperative launch that is too large for that is an error. As in CUDA,
/// `grid.sync()` also works in an ordinary launch that happens to fit.
bool runsCooperatively(const LoadedKernel& kernel, const LaunchShape& shape, const Context& context);

/// Cooperative launches take turns on a device. Two at once could each hold what the other's blocks wait for.
class CooperativeLaunches {
 public:
  /// What they all use in place of their modules' grid state. Made on first use.
  Address gridState(Context& context);
  /// Calls `submit`, whose commands then run after the previous call's.
  void takeTurn(Stream& stream, const std::function<void()>& submit);

 private:
  std::once_flag stateMade_;
  Address state_ = 0;
  std::mutex mutex_;
  opencl::Event latest_;
};

}  // namespace cu2cl::runtime
