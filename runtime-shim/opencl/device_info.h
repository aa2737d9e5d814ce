// What the drivers say about their devices.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "opencl/api.h"

namespace cu2cl::opencl {

/// The drivers that need treatment of their own. `Rusticl` is Mesa's, whoever made the card.
enum class Driver : std::uint8_t { Other, Nvidia, Amd, Oclgrind, Pocl, IntelCpu, Rusticl };

enum class Svm : std::uint8_t { None, Coarse, Fine };

struct DeviceInfo {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  Driver driver = Driver::Other;
  bool isGpu = false;
  bool isCpu = false;
  std::string name;
  std::string platformName;
  std::string driverVersion;
  int driverMajorVersion = 0;
  std::uint32_t vendorId = 0;  ///< As on the PCI bus.
  std::array<char, 16> uuid{};
  std::uint32_t pciDomain = 0;
  std::uint32_t pciBus = 0;
  std::uint32_t pciDevice = 0;

  std::uint32_t computeUnits = 0;
  std::uint32_t clockMegahertz = 0;
  std::size_t maxWorkGroup = 0;
  std::uint64_t globalMemory = 0;
  std::uint64_t localMemory = 0;
  std::uint64_t cacheSize = 0;
  std::uint32_t memoryBusBits = 0;  ///< 0 if the driver does not tell.

  Svm svm = Svm::None;
  bool integrated = false;
  bool errorCorrection = false;
  bool hasDouble = false;
  bool roundsDivisionCorrectly = false;

  // NVIDIA's driver only.
  int capability = 0;  ///< 90 for compute capability 9.0.
  bool hasWatchdog = false;
  bool mayUseBufferAddresses = false;
};

/// Every usable device of every driver, in the loader's order. A driver that fails to answer is skipped.
std::vector<DeviceInfo> listDevices();

}  // namespace cu2cl::opencl
