// The text of `cu2cl --devices`.
#pragma once

#include <filesystem>
#include <string>

namespace cu2cl::core {

struct DeviceReport {
  std::string text;        ///< Whole lines.
  bool hasDevice = false;  ///< Whether a program would find a device to run on.
};

/// Lists each OpenCL device and what it can run. If the machine has a GPU that no driver shows, it names the remedy.
/// `root` is the directory that holds `sys` and `dev`.
DeviceReport reportDevices(const std::filesystem::path& root = "/");

}  // namespace cu2cl::core
