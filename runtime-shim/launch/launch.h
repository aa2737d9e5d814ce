// Launching a kernel.
#pragma once

#include "launch/loaded_module.h"
#include "streams/stream.h"

namespace cu2cl::runtime {

struct LaunchShape {
  dim3 grid;
  dim3 block;
  std::size_t dynamicSharedBytes = 0;
  bool isCooperative = false;  ///< All blocks must run at once.

  std::uint64_t blocks() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
  std::uint32_t threads() const { return block.x * block.y * block.z; }
};

/// `arguments` holds the address of each of the kernel's own arguments.
void launch(const void* stub, const LaunchShape& shape, void** arguments, Stream& stream);

/// The same, but leaves the kernel's children in the stream's output.
void launchAlone(const Function& function, const LaunchShape& shape, void** arguments, Stream& stream);

/// Builds a kernel ahead of its first launch. A CPU's driver compiles at the launch in any case.
void prepareKernel(const void* stub, Context& context);

/// Throws what `launch` would, before it came to build the kernel.
void checkLaunch(const void* stub, const LaunchShape& shape, void** arguments, Context& context);

}  // namespace cu2cl::runtime
