// The functions of nvml.h, which ask the CUDA runtime.
#include <nvml.h>

#include <atomic>
#include <string>

#include "common/status.h"

using namespace cu2cl::libraries;

namespace {

std::atomic<int> starts = 0;

template <class Body>
nvmlReturn_t enter(Body body) {
  return starts > 0 ? statusOf<NVML_ERROR_MEMORY, NVML_ERROR_UNKNOWN>(body) : NVML_ERROR_UNINITIALIZED;
}

template <class T>
T& pointee(T* pointer) {
  require(pointer != nullptr, NVML_ERROR_INVALID_ARGUMENT);
  return *pointer;
}

unsigned deviceCount() {
  int count = 0;
  check(cudaGetDeviceCount(&count));
  return count;
}

nvmlDevice_t handleOf(std::uintptr_t index) { return reinterpret_cast<nvmlDevice_t>(index + 1); }

int indexOf(nvmlDevice_t device) {
  const std::uintptr_t index = reinterpret_cast<std::uintptr_t>(device) - 1;
  require(index < deviceCount(), NVML_ERROR_INVALID_ARGUMENT);
  return static_cast<int>(index);
}

cudaDeviceProp propertiesOf(nvmlDevice_t device) {
  cudaDeviceProp properties = {};
  check(cudaGetDeviceProperties(&properties, indexOf(device)));
  return properties;
}

void tell(const std::string& text, char* buffer, unsigned length) {
  require(text.size() < length, NVML_ERROR_INSUFFICIENT_SIZE);
  text.copy(&pointee(buffer), text.size());
  buffer[text.size()] = '\0';
}

std::string uuidOf(nvmlDevice_t device) {
  std::string text = "GPU";
  int place = 0;
  for (const unsigned char byte : propertiesOf(device).uuid.bytes) {
    if (place == 0 || (place >= 4 && place <= 10 && place % 2 == 0)) text += '-';
    for (const int digit : {byte / 16, byte % 16}) text += "0123456789abcdef"[digit];
    ++place;
  }
  return text;
}

nvmlReturn_t unsupported() {
  return enter([] { require(false, NVML_ERROR_NOT_SUPPORTED); });
}

}  // namespace

nvmlReturn_t nvmlInit() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return NVML_ERROR_DRIVER_NOT_LOADED;
  ++starts;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlInitWithFlags(unsigned) { return nvmlInit(); }

nvmlReturn_t nvmlShutdown() {
  return enter([] { --starts; });
}

const char* nvmlErrorString(nvmlReturn_t status) {
#define CU2CL_MEANING(name, number, meaning) \
  if (status == (name)) return meaning;
  __CU2CL_NVML_STATUSES(CU2CL_MEANING)
  return "Unknown Error";
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version) { return nvmlSystemGetCudaDriverVersion_v2(version); }

nvmlReturn_t nvmlSystemGetCudaDriverVersion_v2(int* version) {
  return cudaDriverGetVersion(version) == cudaSuccess ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

nvmlReturn_t nvmlSystemGetDriverVersion(char*, unsigned) { return unsupported(); }

nvmlReturn_t nvmlSystemGetNVMLVersion(char* version, unsigned length) {
  return enter([&] { tell(std::to_string(NVML_API_VERSION) + ".0", version, length); });
}

nvmlReturn_t nvmlDeviceGetCount(unsigned* count) {
  return enter([&] { pointee(count) = deviceCount(); });
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device) {
  return enter([&] { pointee(device) = handleOf(indexOf(handleOf(index))); });
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* id, nvmlDevice_t* device) {
  return enter([&] {
    int index = 0;
    const cudaError_t code = cudaDeviceGetByPCIBusId(&index, &pointee(id));
    // The failure is not one of the program's own calls of the runtime.
    if (code != cudaSuccess) cudaGetLastError();
    require(code == cudaSuccess, code == cudaErrorInvalidDevice ? NVML_ERROR_NOT_FOUND : NVML_ERROR_INVALID_ARGUMENT);
    pointee(device) = handleOf(index);
  });
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* device) {
  return enter([&] {
    unsigned index = 0;
    while (index < deviceCount() && uuidOf(handleOf(index)) != &pointee(uuid)) ++index;
    require(index < deviceCount(), NVML_ERROR_NOT_FOUND);
    pointee(device) = handleOf(index);
  });
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index) {
  return enter([&] { pointee(index) = indexOf(device); });
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned length) {
  // Programs count on this size being enough.
  return enter(
      [&] { tell(std::string(propertiesOf(device).name).substr(0, NVML_DEVICE_NAME_BUFFER_SIZE - 1), name, length); });
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned length) {
  return enter([&] { tell(uuidOf(device), uuid, length); });
}

nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t* info) {
  return enter([&] {
    const cudaDeviceProp properties = propertiesOf(device);
    nvmlPciInfo_t& pci = pointee(info) = {};
    pci.domain = properties.pciDomainID;
    pci.bus = properties.pciBusID;
    pci.device = properties.pciDeviceID;
    std::snprintf(pci.busId, sizeof pci.busId, NVML_DEVICE_PCI_BUS_ID_FMT, pci.domain, pci.bus, pci.device);
    check(cudaDeviceGetPCIBusId(pci.busIdLegacy, sizeof pci.busIdLegacy, indexOf(device)));
  });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
  return enter([&] {
    int current = 0;
    size_t free = 0;
    size_t total = 0;
    check(cudaGetDevice(&current));
    check(cudaSetDevice(indexOf(device)));
    const cudaError_t code = cudaMemGetInfo(&free, &total);
    check(cudaSetDevice(current));
    check(code);
    pointee(memory) = {total, free, total - free};
  });
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor) {
  return enter([&] {
    pointee(major) = propertiesOf(device).major;
    pointee(minor) = propertiesOf(device).minor;
  });
}

nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t* mode) {
  return enter([&] { pointee(mode) = static_cast<nvmlComputeMode_t>(propertiesOf(device).computeMode); });
}

nvmlReturn_t nvmlDeviceGetEccMode(nvmlDevice_t device, nvmlEnableState_t* current, nvmlEnableState_t* pending) {
  return enter([&] {
    pointee(current) = pointee(pending) =
        propertiesOf(device).ECCEnabled != 0 ? NVML_FEATURE_ENABLED : NVML_FEATURE_DISABLED;
  });
}

// Benchmarks work out their peak from this, and stop if it fails.
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz) {
  return nvmlDeviceGetMaxClockInfo(device, type, megahertz);
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz) {
  return enter([&] {
    const cudaDeviceProp properties = propertiesOf(device);
    require(type < NVML_CLOCK_VIDEO, type == NVML_CLOCK_VIDEO ? NVML_ERROR_NOT_SUPPORTED : NVML_ERROR_INVALID_ARGUMENT);
    pointee(megahertz) = (type == NVML_CLOCK_MEM ? properties.memoryClockRate : properties.clockRate) / 1000;
  });
}

nvmlReturn_t nvmlDeviceGetMemoryBusWidth(nvmlDevice_t device, unsigned* bits) {
  return enter([&] { pointee(bits) = propertiesOf(device).memoryBusWidth; });
}

#define CU2CL_UNSUPPORTED(name, ...) \
  nvmlReturn_t nvmlDevice##name(nvmlDevice_t, __VA_ARGS__) { return unsupported(); }
__CU2CL_NVML_UNSUPPORTED(CU2CL_UNSUPPORTED)
nvmlReturn_t nvmlDeviceResetApplicationsClocks(nvmlDevice_t) { return unsupported(); }
nvmlReturn_t nvmlDeviceResetGpuLockedClocks(nvmlDevice_t) { return unsupported(); }
nvmlReturn_t nvmlDeviceSetCpuAffinity(nvmlDevice_t) { return unsupported(); }
