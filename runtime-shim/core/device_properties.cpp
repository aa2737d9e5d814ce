#include "core/device_properties.h"

#include <algorithm>
#include <climits>
#include <cstring>

#include "core/array.h"
#include "core/error.h"
#include "core/module.h"

namespace cu2cl::core {
namespace {

using opencl::DeviceInfo;
using opencl::Driver;

constexpr std::size_t kKibibyte = 1024;

/// What OpenCL does not tell of an NVIDIA multiprocessor, from the CUDA programming guide.
struct Multiprocessor {
  int firstCapability;
  int threads;
  int blocks;
  std::size_t sharedKibibytes;
  std::size_t sharedKibibytesPerBlock;
};

constexpr Multiprocessor kMultiprocessors[] = {
    {0, 2048, 16, 48, 48},   {50, 2048, 32, 64, 48},  {52, 2048, 32, 96, 48},   {60, 2048, 32, 64, 48},
    {61, 2048, 32, 96, 48},  {70, 2048, 32, 96, 96},  {75, 1024, 16, 64, 64},   {80, 2048, 32, 164, 163},
    {86, 1536, 16, 100, 99}, {89, 1536, 24, 100, 99}, {90, 2048, 32, 228, 227}, {120, 1536, 24, 100, 99},
};

Multiprocessor multiprocessorOf(const DeviceInfo& device) {
  if (device.driver != Driver::Nvidia) {
    const std::size_t shared = std::min<std::size_t>(device.localMemory / kKibibyte, 227);
    return {0, 2048, 32, shared, shared};
  }
  return *(std::ranges::upper_bound(kMultiprocessors, device.capability, {}, &Multiprocessor::firstCapability) - 1);
}

/// Programs divide by these figures, so one that the driver does not tell is never 0.
std::uint64_t knownOr(std::uint64_t told, std::uint64_t typical) { return told != 0 ? told : typical; }

int singleToDoubleRatio(const DeviceInfo& device) {
  constexpr int kForDataCentres[] = {60, 70, 80, 90, 100};
  return device.isCpu || std::ranges::count(kForDataCentres, device.capability) > 0 ? 2 : 32;
}

void describeIdentity(const DeviceInfo& device, cudaDeviceProp& properties) {
  device.name.copy(properties.name, sizeof properties.name - 1);
  std::memcpy(properties.uuid.bytes, device.uuid.data(), sizeof properties.uuid.bytes);
  const int capability = device.driver == Driver::Nvidia ? device.capability : 80;
  properties.major = capability / 10;
  properties.minor = capability % 10;
  properties.pciDomainID = static_cast<int>(device.pciDomain);
  properties.pciBusID = static_cast<int>(device.pciBus);
  properties.pciDeviceID = static_cast<int>(device.pciDevice);
}

/// Modules with no fingerprint are older than the forms that run a block in parts.
int largestBlock(const DeviceInfo& device) {
  const auto runsInParts = [](const void* stub) {
    try {
      return registry().kernelAt(stub).module->description().fingerprint != 0;
    } catch (const Error&) {
      return true;  // Its launch will report the fault.
    }
  };
  const int workItems = static_cast<int>(largestWorkGroup(device));
  return workItems == 1024 || std::ranges::all_of(registry().stubs(), runsInParts) ? 1024 : workItems;
}

void describeExecution(const DeviceInfo& device, cudaDeviceProp& properties) {
  const int threads = largestBlock(device);
  properties.maxThreadsPerBlock = properties.maxThreadsDim[0] = properties.maxThreadsDim[1] = threads;
  properties.maxThreadsDim[2] = 64;
  properties.maxGridSize[0] = INT_MAX;
  properties.maxGridSize[1] = properties.maxGridSize[2] = 65535;
  properties.warpSize = 32;
  properties.multiProcessorCount = static_cast<int>(device.computeUnits);
  properties.clockRate = static_cast<int>(knownOr(device.clockMegahertz, 1000)) * 1000;
  properties.singleToDoublePrecisionPerfRatio = singleToDoubleRatio(device);
  properties.regsPerBlock = properties.regsPerMultiprocessor = 65536;
  properties.cooperativeLaunch = 1;
  properties.kernelExecTimeoutEnabled = device.hasWatchdog;
  properties.concurrentKernels = properties.deviceOverlap = properties.asyncEngineCount = 1;
  properties.streamPrioritiesSupported = 1;

  const Multiprocessor unit = multiprocessorOf(device);
  properties.maxThreadsPerMultiProcessor = unit.threads;
  properties.maxBlocksPerMultiProcessor = unit.blocks;
  properties.sharedMemPerMultiprocessor = unit.sharedKibibytes * kKibibyte;
  const std::size_t takenByDriver = device.driver == Driver::Nvidia ? 16 : 0;  // In every OpenCL kernel.
  properties.sharedMemPerBlockOptin = unit.sharedKibibytesPerBlock * kKibibyte - takenByDriver;
  properties.sharedMemPerBlock = std::min(properties.sharedMemPerBlockOptin, 48 * kKibibyte);
  properties.reservedSharedMemPerBlock = device.capability >= 80 ? kKibibyte : 0;
}

void describeMemory(const DeviceInfo& device, cudaDeviceProp& properties) {
  properties.totalGlobalMem = device.globalMemory;
  properties.totalConstMem = 64 * kKibibyte;
  properties.memPitch = INT_MAX;
  properties.textureAlignment = properties.surfaceAlignment = 512;
  properties.texturePitchAlignment = 32;
  properties.l2CacheSize = static_cast<int>(std::min<std::uint64_t>(knownOr(device.cacheSize, 1 << 20), INT_MAX));
  // Those of a mid-range card's GDDR6, or of two channels of DDR4.
  const bool isCard = device.isGpu && !device.integrated;
  properties.memoryClockRate = isCard ? 7'000'000 : 1'600'000;
  properties.memoryBusWidth = static_cast<int>(knownOr(device.memoryBusBits, isCard ? 256 : 128));
  if (device.capability >= 80) {
    // Programs ask before they give these hints.
    properties.persistingL2CacheMaxSize = properties.l2CacheSize;
    properties.accessPolicyMaxWindowSize = 128 << 20;
  }
  properties.globalL1CacheSupported = properties.localL1CacheSupported = device.cacheSize > 0;
  properties.ECCEnabled = device.errorCorrection;
  properties.integrated = device.integrated;
  properties.unifiedAddressing = properties.canMapHostMemory = properties.managedMemory = 1;
  properties.hostRegisterSupported = properties.canUseHostPointerForRegisteredMem = 1;
  properties.memoryPoolsSupported = 1;
  properties.concurrentManagedAccess = properties.directManagedMemAccessFromHost =
      device.mayUseBufferAddresses || device.svm == opencl::Svm::Fine;
  properties.pageableMemoryAccess = properties.pageableMemoryAccessUsesHostPageTables =
      properties.hostNativeAtomicSupported = sharesHostMemory(device);
}

}  // namespace

std::uint32_t largestWorkGroup(const DeviceInfo& device) {
  // These two drivers take 1,024 whatever they report.
  const bool takesAnyBlock = device.driver == Driver::Nvidia || device.driver == Driver::Amd;
  return takesAnyBlock ? 1024 : std::min<std::size_t>(device.maxWorkGroup, 1024);
}

cudaDeviceProp propertiesOf(const DeviceInfo& device) {
  cudaDeviceProp properties{};
  describeIdentity(device, properties);
  describeExecution(device, properties);
  describeMemory(device, properties);
  describeTextureLimits(properties);
  return properties;
}

}  // namespace cu2cl::core
