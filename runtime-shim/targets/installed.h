// Finds the machine's devices, and the driver of each.
#pragma once

#include <vector>

#include "targets/profile.h"

namespace cu2cl::targets {

Profile profileOf(const opencl::DeviceInfo& device);

/// Loads the drivers. The devices come in the loader's order.
std::vector<Profile> installedProfiles();

}  // namespace cu2cl::targets
