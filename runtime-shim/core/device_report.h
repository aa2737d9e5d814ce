// The text of `cu2cl --devices`.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace cu2cl::opencl {
struct DeviceInfo;
}

namespace cu2cl::core {

struct DeviceReport {
  std::string text;        ///< Whole lines.
  bool hasDevice = false;  ///< Whether a program would find a device to run on.
};

/// Lists each OpenCL device and what it can run, followed by `adviseOnHiddenGpus`.
DeviceReport reportDevices(const std::filesystem::path& root = "/");

/// For each make of GPU that the machine has and `devices` lacks, a paragraph that names the remedy.
/// `root` is the directory that holds `sys` and `dev`.
std::string adviseOnHiddenGpus(std::span<const opencl::DeviceInfo> devices, const std::filesystem::path& root);

}  // namespace cu2cl::core
