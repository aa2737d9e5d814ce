// Finds the machine's devices, and the driver of each.
#pragma once

#include <vector>

#include "targets/profile.h"

namespace cu2cl::targets {

Profile profileOf(const opencl::DeviceInfo& device);

/// For the best device, the rest may be left out.
enum class Wanted : std::uint8_t { All, Best };

/// Loads the drivers. The devices come in the loader's order.
std::vector<Profile> installedProfiles(Wanted wanted = Wanted::All);

}  // namespace cu2cl::targets
