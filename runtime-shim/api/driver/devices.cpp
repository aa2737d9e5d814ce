// Starting the driver API, its errors and entry points, and devices.
#include <algorithm>
#include <climits>

#include "api/driver/entry.h"
#include "cudaProfiler.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

#define CU2CL_RESULT_NAME(name, value) {value, #name},
constexpr std::pair<int, const char*> kResultNames[] = {CU2CL_DRIVER_RESULTS(CU2CL_RESULT_NAME)};
#undef CU2CL_RESULT_NAME

const char* nameOf(int code) {
  const auto* found = std::ranges::find(kResultNames, code, [](const auto& entry) { return entry.first; });
  return found == std::end(kResultNames) ? nullptr : found->second;
}

struct EntryPoint {
  std::string_view name;
  void* function;
  int since = 0;  ///< The version of CUDA from which the name means this function.
};

std::span<const EntryPoint> entryPoints() {
#define CU2CL_ENTRY_POINT(name) {#name, reinterpret_cast<void*>(name)},
  static const EntryPoint kEntryPoints[] = {
      {"cuCtxCreate", reinterpret_cast<void*>(cuCtxCreate_v4), 12050},
      {"cuCtxCreate", reinterpret_cast<void*>(cuCtxCreate_v2)},
      {"cuStreamGetCtx", reinterpret_cast<void*>(cuStreamGetCtx_v2), 12050},
      {"cuGraphInstantiateWithFlags", reinterpret_cast<void*>(cuGraphInstantiate)},
#include "driver_entry_points.inc"
  };
#undef CU2CL_ENTRY_POINT
  return kEntryPoints;
}

/// Of the attributes that only the driver API has, these hold. The others are abilities that OpenCL has no means for.
constexpr CUdevice_attribute kOwnAbilities[] = {CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS,
                                                CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR};

}  // namespace

CUresult cu2cl::driver_api::resultOf(cudaError_t error) {
  if (error == cudaSuccess) return CUDA_SUCCESS;
  if (error == cudaErrorInvalidDeviceFunction) return CUDA_ERROR_INVALID_HANDLE;
  // What only the runtime API has a name for is some fault in the arguments.
  return nameOf(error) ? static_cast<CUresult>(error) : CUDA_ERROR_INVALID_VALUE;
}

void cu2cl::driver_api::requireInitialized() {
  require(hasLookedForDevices(), cudaErrorInitializationError);
  devices();
}

CUresult cuInit(unsigned flags) {
  return enterAnyTime([&] {
    require(flags == 0);
    devices();
  });
}

CUresult cuDriverGetVersion(int* version) {
  return enterAnyTime([&] { return cudaDriverGetVersion(version); });
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  return enterAnyTime([&] {
    out(name) = nameOf(error);
    require(*name != nullptr);
  });
}

CUresult cuGetErrorString(CUresult error, const char** message) {
  const CUresult result = cuGetErrorName(error, message);
  if (result != CUDA_SUCCESS) return result;
  *message = error == CUDA_ERROR_CONTEXT_ALREADY_CURRENT ? "context already current"
                                                         : cudaGetErrorString(static_cast<cudaError_t>(error));
  return CUDA_SUCCESS;
}

CUresult cuGetProcAddress(const char* name, void** function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult* status) {
  return enterAnyTime([&] {
    require(name && function && version <= CUDA_VERSION && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
    const std::span<const EntryPoint> all = entryPoints();
    const auto found = std::ranges::find_if(
        all, [&](const EntryPoint& entry) { return entry.name == name && entry.since <= version; });
    *function = found == all.end() ? nullptr : found->function;
    if (status) *status = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  });
}

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* status) {
  return cudaGetDriverEntryPointByVersion(name, function, CUDART_VERSION, flags, status);
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                             unsigned long long flags, cudaDriverEntryPointQueryResult* status) {
  return cu2cl::api::enter([&] {
    CUdriverProcAddressQueryResult found{};
    require(cuGetProcAddress(name, function, static_cast<int>(version), flags, &found) == CUDA_SUCCESS);
    if (status) *status = static_cast<cudaDriverEntryPointQueryResult>(found);
    devices();  // A program that asks in this way need not call cuInit.
  });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return enterWithoutContext([&] {
    deviceAt(ordinal);
    out(device) = ordinal;
  });
}

CUresult cuDeviceGetCount(int* count) {
  return enterWithoutContext([&] { return cudaGetDeviceCount(count); });
}

CUresult cuDeviceGetName(char* name, int capacity, CUdevice device) {
  return enterWithoutContext([&] {
    require(name && capacity > 0);
    std::snprintf(name, capacity, "%s", deviceAt(device).properties().name);
  });
}

CUresult cuDeviceGetUuid(CUuuid* uuid, CUdevice device) {
  return enterWithoutContext([&] { out(uuid) = deviceAt(device).properties().uuid; });
}

CUresult cuDeviceGetPCIBusId(char* text, int capacity, CUdevice device) {
  return enterWithoutContext([&] { return cudaDeviceGetPCIBusId(text, capacity, device); });
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) {
  return enterWithoutContext([&] { out(bytes) = deviceAt(device).properties().totalGlobalMem; });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return enterWithoutContext([&] {
    deviceAt(device);
    require(attribute > 0 && attribute < CU_DEVICE_ATTRIBUTE_MAX);
    out(value) = static_cast<int>(std::ranges::count(kOwnAbilities, attribute));
    // The runtime does not know those of the driver alone.
    const cudaError_t error = cudaDeviceGetAttribute(value, static_cast<cudaDeviceAttr>(attribute), device);
    require(error == cudaSuccess || error == cudaErrorInvalidValue, error);
  });
}

CUresult cuDeviceGetProperties(CUdevprop* properties, CUdevice device) {
  return enterWithoutContext([&] {
    const cudaDeviceProp all = deviceAt(device).reportedProperties();
    const auto narrow = [](std::size_t size) { return static_cast<int>(std::min<std::size_t>(size, INT_MAX)); };
    out(properties) = {.maxThreadsPerBlock = all.maxThreadsPerBlock,
                       .sharedMemPerBlock = narrow(all.sharedMemPerBlock),
                       .totalConstantMemory = narrow(all.totalConstMem),
                       .SIMDWidth = all.warpSize,
                       .memPitch = narrow(all.memPitch),
                       .regsPerBlock = all.regsPerBlock,
                       .clockRate = all.clockRate,
                       .textureAlign = narrow(all.textureAlignment)};
    std::ranges::copy(all.maxThreadsDim, properties->maxThreadsDim);
    std::ranges::copy(all.maxGridSize, properties->maxGridSize);
  });
}

CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice device) {
  return enterWithoutContext([&] {
    out(major) = deviceAt(device).reportedProperties().major;
    out(minor) = deviceAt(device).reportedProperties().minor;
  });
}

CUresult cuDeviceCanAccessPeer(int* canAccess, CUdevice device, CUdevice peer) {
  return enterWithoutContext([&] { return cudaDeviceCanAccessPeer(canAccess, device, peer); });
}
