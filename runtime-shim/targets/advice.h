// What to tell a user whose device has no driver.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "targets/profile.h"

namespace cu2cl::targets {

inline constexpr const char* kDriversToInstall = "your GPU's OpenCL driver, or pocl-opencl-icd to run on the CPU";

/// Whether the machine has a GPU of a make that Mesa's OpenCL serves. `root` is as below.
bool hasGpuForMesa(const std::filesystem::path& root);

/// For each make of GPU that the machine has and `devices` lacks, a paragraph that names the remedy.
/// `root` is the directory that holds `sys` and `dev`.
std::string adviseOnHiddenGpus(std::span<const Profile> devices, const std::filesystem::path& root);

}  // namespace cu2cl::targets
