// Checks the shape of a launch, and chooses the build of the kernel that suits it.
#pragma once

#include "launch/launch.h"

namespace cu2cl::runtime {

/// What CUDA would reject gets its error. What only this device rejects is also said aloud.
void validateLaunch(const LoadedKernel& kernel, const LaunchShape& shape, void** arguments, Context& context);

/// The part that the shape decides.
LaunchRequest requestOf(const LoadedKernel& kernel, const LaunchShape& shape, Context& context, bool isCooperative);

// These need the kernel's mutex.

/// Builds the kernel if it must.
const LaunchPlan& planOf(LoadedKernel& kernel, const LaunchRequest& request, Context& context);
/// The driver has refused a block of that many threads. Refuses the kernel if nothing else can be tried.
void askForLess(LoadedKernel& kernel, std::uint32_t threads, const targets::Profile& device);

}  // namespace cu2cl::runtime
