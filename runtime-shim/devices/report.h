// The text of `cu2cl --devices`.
#pragma once

#include <filesystem>
#include <string>

namespace cu2cl::runtime {

struct DeviceReport {
  std::string text;        ///< Whole lines.
  bool hasDevice = false;  ///< Whether a program would find a device to run on.
};

/// Lists each OpenCL device and what it can run, and then what to do about GPUs that no driver shows.
/// `root` is the directory that holds `sys` and `dev`.
DeviceReport reportDevices(const std::filesystem::path& root = "/");

}  // namespace cu2cl::runtime
