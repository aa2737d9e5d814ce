// Choosing, describing, configuring and resetting devices.
#include <algorithm>
#include <span>

#include "api/runtime/allocation.h"
#include "api/runtime/arrays.h"
#include "api/runtime/graphs.h"
#include "cuda_profiler_api.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

struct Attribute {
  int value;
  std::size_t (*read)(const cudaDeviceProp&);
};

#define CU2CL_ATTRIBUTE(name, value, member) {value, [](const cudaDeviceProp& p) -> std::size_t { return p.member; }},
constexpr Attribute kAttributes[] = {CU2CL_DEVICE_ATTRIBUTES(CU2CL_ATTRIBUTE)};
#undef CU2CL_ATTRIBUTE

Device& currentDevice() { return deviceAt(currentOrdinal()); }

std::atomic<std::size_t>& limitOf(cudaLimit limit) {
  auto& limits = currentContext().preferences().limits;
  require(static_cast<std::size_t>(limit) < limits.size(), cudaErrorUnsupportedLimit);
  return limits[limit];
}

int countWishesMet(const cudaDeviceProp& has, const cudaDeviceProp& wanted) {
  return int{std::pair(has.major, has.minor) >= std::pair(wanted.major, wanted.minor)} +
         int{has.totalGlobalMem >= wanted.totalGlobalMem} + int{has.multiProcessorCount >= wanted.multiProcessorCount} +
         int{std::string_view(has.name) == wanted.name};
}

}  // namespace

void cu2cl::api::retire(Context& context) {
  // This prints what kernels have left to say. Whatever it finds wrong ends with the context.
  const cudaError_t last = cudaPeekAtLastError();
  if (context.stickyError() == cudaSuccess) enter([&] { context.synchronize(); });
  exchangeLastError(last);
  forgetGraphsOf(context);
  forgetGraphicsOf(context);
  forgetArraysOf(context);
  forgetAllocationsOf(context);
  if (idOf(context).serial == 0) resetPools(context.ordinal());
  forgetPeersOf(context.ordinal());
  EventTable::instance().removeAllOf(context);
  StreamTable::instance().removeAllOf(context);
}

cudaError_t cudaDriverGetVersion(int* version) {
  return enter([&] { out(version) = CUDART_VERSION; });
}

cudaError_t cudaRuntimeGetVersion(int* version) { return cudaDriverGetVersion(version); }

cudaError_t cudaGetDeviceCount(int* count) {
  return enter([&] {
    out(count) = 0;
    *count = static_cast<int>(devices().size());
  });
}

cudaError_t cudaGetDevice(int* device) {
  return enter([&] {
    currentDevice();
    out(device) = currentOrdinal();
  });
}

cudaError_t cudaSetDevice(int device) {
  return enter([&] { setCurrentOrdinal(device); });
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  return enter([&] {
    require((deviceFlags & ~cudaDeviceMask) == 0 && flags <= cudaInitDeviceFlagsAreValid);
    deviceAt(device).context();
    if (flags == cudaInitDeviceFlagsAreValid) deviceAt(device).flags = deviceFlags;
  });
}

cudaError_t cudaSetValidDevices(int* preferred, int count) {
  return enter([&] {
    require(count >= 0 && (preferred || count == 0));
    for (const int device : std::span(preferred, count)) deviceAt(device);
    // Every device can be used, so a thread that has none yet gets the first.
    if (count > 0 && !startedContext()) setCurrentOrdinal(preferred[0]);
  });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return enter([&] {
    require(wanted != nullptr);
    const auto merit = [&](const Device& candidate) { return countWishesMet(candidate.reportedProperties(), *wanted); };
    out(device) = static_cast<int>(std::ranges::max_element(devices(), {}, merit) - devices().begin());
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return enter([&] { out(properties) = deviceAt(device).reportedProperties(); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return enter([&] {
    const cudaDeviceProp properties = deviceAt(device).reportedProperties();
    const Attribute* found = std::ranges::find(kAttributes, attribute, &Attribute::value);
    require(found != std::end(kAttributes));
    out(value) = static_cast<int>(found->read(properties));
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int capacity, int device) {
  return enter([&] {
    const cudaDeviceProp& p = deviceAt(device).properties();
    require(text && capacity > 0);
    require(std::snprintf(text, capacity, "%04X:%02X:%02X.0", p.pciDomainID, p.pciBusID, p.pciDeviceID) < capacity);
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text) {
  return enter([&] {
    require(text != nullptr);
    // DOMAIN:BUS:DEVICE.FUNCTION, where the first or the last may be left out.
    std::vector<long> numbers;
    for (char* end = nullptr; !end || *end == ':'; text = end + 1) {
      numbers.push_back(std::strtol(text, &end, 16));
      require(end != text);
    }
    if (numbers.size() == 2) numbers.insert(numbers.begin(), 0);
    require(numbers.size() == 3);
    const auto found = std::ranges::find_if(devices(), [&](const Device& candidate) {
      const cudaDeviceProp& p = candidate.properties();
      return numbers == std::vector<long>{p.pciDomainID, p.pciBusID, p.pciDeviceID};
    });
    require(found != devices().end(), cudaErrorInvalidDevice);
    out(device) = static_cast<int>(found - devices().begin());
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return enter([&] {
    require((flags & ~cudaDeviceMask) == 0);
    currentDevice().flags = flags;
  });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return enter([&] { out(flags) = currentDevice().flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSynchronize() {
  return enter([] {
    Context& context = currentContext();
    cu2cl::graph::forbidInCapture(context);
    context.launcher().preloader().await();
    context.synchronize();
  });
}

cudaError_t cudaDeviceReset() {
  return enterToRelease([] {
    if (Context* context = currentDevice().startedContext()) retire(*context);
    currentDevice().reset();
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return enter([&] {
    require(limit != cudaLimitMallocHeapSize || !currentContext().hasHeap() || limitOf(limit) == value);
    require(limit != cudaLimitStackSize || value <= kMostStackBytes);
    limitOf(limit) = value;
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return enter([&] { out(value) = limitOf(limit); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return enter([&] {
    require(static_cast<unsigned>(preference) <= cudaFuncCachePreferEqual);
    currentContext().preferences().cache = preference;
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return enter([&] { out(preference) = currentContext().preferences().cache; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig bankSize) {
  return enter([&] {
    currentContext();
    require(static_cast<unsigned>(bankSize) <= cudaSharedMemBankSizeEightByte);
  });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* bankSize) {
  return enter([&] {
    currentContext();
    out(bankSize) = cudaSharedMemBankSizeFourByte;  // As on every GPU since Maxwell, whatever was asked for.
  });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }

cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }

cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) { return cudaDeviceSetCacheConfig(preference); }

cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* preference) { return cudaDeviceGetCacheConfig(preference); }

// CUDA defines these as having no effect unless its profiler is attached.

cudaError_t cudaProfilerInitialize(const char*, const char*, cudaOutputMode_t) { return cudaSuccess; }

cudaError_t cudaProfilerStart() { return cudaSuccess; }

cudaError_t cudaProfilerStop() { return cudaSuccess; }
