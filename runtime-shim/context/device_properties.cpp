#include "context/device_properties.h"

#include <algorithm>
#include <climits>
#include <cstring>

#include "common/error.h"
#include "context/registry.h"
#include "targets/driver.h"
#include "textures/array.h"

namespace cu2cl::runtime {
namespace {

using targets::Profile;

constexpr std::size_t kKibibyte = 1024;

/// Programs divide by these figures, so one that the driver does not tell is never 0.
std::uint64_t knownOr(std::uint64_t told, std::uint64_t typical) { return told != 0 ? told : typical; }

int singleToDoubleRatio(const Profile& device) {
  constexpr int kForDataCentres[] = {60, 70, 80, 90, 100};
  return device.isCpu || std::ranges::count(kForDataCentres, device.ptxCapability) > 0 ? 2 : 32;
}

void describeIdentity(const Profile& device, cudaDeviceProp& properties) {
  device.name.copy(properties.name, sizeof properties.name - 1);
  std::memcpy(properties.uuid.bytes, device.uuid.data(), sizeof properties.uuid.bytes);
  const int capability = device.runsPtx() ? device.ptxCapability : 80;
  properties.major = capability / 10;
  properties.minor = capability % 10;
  properties.pciDomainID = static_cast<int>(device.pciDomain);
  properties.pciBusID = static_cast<int>(device.pciBus);
  properties.pciDeviceID = static_cast<int>(device.pciDevice);
}

/// Modules with no fingerprint are older than the forms that run a block in parts.
int largestBlock(const Profile& device) {
  const auto runsInParts = [](const std::shared_ptr<Module>& module) {
    try {
      return module->isArchive() || module->kernelCount() == 0 || module->description().fingerprint != 0;
    } catch (const Error&) {
      return true;  // Its launch will report the fault.
    }
  };
  const int workItems = static_cast<int>(device.largestWorkGroup());
  return workItems == 1024 || std::ranges::all_of(registry().modules(), runsInParts) ? 1024 : workItems;
}

void describeExecution(const Profile& device, cudaDeviceProp& properties) {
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
  properties.kernelExecTimeoutEnabled = device.watchdog == targets::Watchdog::Present;
  properties.concurrentKernels = properties.deviceOverlap = properties.asyncEngineCount = 1;
  properties.streamPrioritiesSupported = 1;

  const targets::Multiprocessor unit = device.driver->multiprocessor(device);
  properties.maxThreadsPerMultiProcessor = unit.threads;
  properties.maxBlocksPerMultiProcessor = unit.blocks;
  properties.sharedMemPerMultiprocessor = unit.sharedBytes;
  properties.sharedMemPerBlockOptin = unit.sharedBytesPerBlock;
  properties.sharedMemPerBlock = std::min(properties.sharedMemPerBlockOptin, 48 * kKibibyte);
  properties.reservedSharedMemPerBlock = device.ptxCapability >= 80 ? kKibibyte : 0;
}

void describeMemory(const Profile& device, cudaDeviceProp& properties) {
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
  if (device.ptxCapability >= 80) {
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
  properties.concurrentManagedAccess = properties.directManagedMemAccessFromHost = device.hasCoherentHostMemory();
  properties.pageableMemoryAccess = properties.pageableMemoryAccessUsesHostPageTables =
      properties.hostNativeAtomicSupported = device.sharesHostMemory();
}

}  // namespace

cudaDeviceProp propertiesOf(const Profile& device) {
  cudaDeviceProp properties{};
  describeIdentity(device, properties);
  describeExecution(device, properties);
  describeMemory(device, properties);
  describeTextureLimits(properties);
  return properties;
}

}  // namespace cu2cl::runtime
