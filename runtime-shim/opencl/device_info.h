// What the drivers say about their devices.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "opencl/api.h"

namespace cu2cl::opencl {

enum class Svm : std::uint8_t { None, Coarse, Fine };

struct DeviceInfo {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  bool isGpu = false;
  bool isCpu = false;
  std::string name;
  std::string platformName;
  std::string driverVersion;
  int driverMajorVersion = 0;
  std::uint32_t vendorId = 0;  ///< As on the PCI bus.
  std::array<char, 16> uuid{};

  std::uint32_t computeUnits = 0;
  std::uint32_t clockMegahertz = 0;
  std::size_t maxWorkGroup = 0;
  std::uint64_t globalMemory = 0;
  std::uint64_t largestAllocation = 0;
  std::uint64_t localMemory = 0;
  std::uint64_t cacheSize = 0;

  Svm svm = Svm::None;
  bool hasSvmAtomics = false;
  bool integrated = false;
  bool errorCorrection = false;
  bool hasDouble = false;
  bool roundsDivisionCorrectly = false;
  std::string extensions;       ///< With a space on each side of each.
  bool hasOldCompiler = false;  ///< It lacks OpenCL C 1.2.

  bool has(const std::string& extension) const { return extensions.find(' ' + extension + ' ') != std::string::npos; }
};

/// Gives zero if the driver does not know the question.
template <class T>
T query(cl_device_id device, cl_device_info question) {
  T answer{};
  return cl().GetDeviceInfo.unchecked(device, question, sizeof answer, &answer, nullptr) == CL_SUCCESS ? answer : T{};
}

/// Gives no text if the driver does not know the question.
std::string queryOptionalText(cl_device_id device, cl_device_info question);

/// Every usable device of every driver, in the loader's order. A driver that fails to answer is skipped.
std::vector<DeviceInfo> listDevices();

}  // namespace cu2cl::opencl
