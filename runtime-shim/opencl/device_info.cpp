#include "opencl/device_info.h"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <thread>

#include "opencl/objects.h"
#include "opencl/pocl_cache.h"
#include "os/driver_calls.h"
#include "os/os.h"

namespace cu2cl::opencl {
namespace {

// From the vendors' extensions and cl_khr_device_uuid; not every release of the headers has them all.
constexpr cl_device_info kNvidiaMajor = 0x4000;
constexpr cl_device_info kNvidiaMinor = 0x4001;
constexpr cl_device_info kNvidiaWatchdog = 0x4005;
constexpr cl_device_info kNvidiaPciBus = 0x4008;
constexpr cl_device_info kNvidiaPciSlot = 0x4009;
constexpr cl_device_info kNvidiaPciDomain = 0x400A;
constexpr cl_device_info kAmdMemoryChannels = 0x4044;
constexpr cl_device_info kUuid = 0x106A;

constexpr std::pair<std::string_view, Driver> kDriversByPlatform[] = {
    {"NVIDIA CUDA", Driver::Nvidia},       {"AMD Accelerated Parallel Processing", Driver::Amd},
    {"Oclgrind", Driver::Oclgrind},        {"Portable Computing Language", Driver::Pocl},
    {"Intel(R) OpenCL", Driver::IntelCpu}, {"rusticl", Driver::Rusticl},
};

/// Gives zero if the driver does not know the question.
template <class T>
T query(cl_device_id device, cl_device_info question) {
  T answer{};
  return cl().GetDeviceInfo.unchecked(device, question, sizeof answer, &answer, nullptr) == CL_SUCCESS ? answer : T{};
}

Svm svmOf(cl_device_id device) {
  const auto abilities = query<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES);
  if (abilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) return Svm::Fine;
  return abilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER ? Svm::Coarse : Svm::None;
}

void addNvidiaFacts(DeviceInfo& info) {
  info.capability = 10 * query<cl_int>(info.id, kNvidiaMajor) + query<cl_int>(info.id, kNvidiaMinor);
  info.hasWatchdog = query<cl_bool>(info.id, kNvidiaWatchdog);
  info.pciDomain = query<cl_uint>(info.id, kNvidiaPciDomain);
  info.pciBus = query<cl_uint>(info.id, kNvidiaPciBus);
  info.pciDevice = query<cl_uint>(info.id, kNvidiaPciSlot) >> 3;
  info.mayUseBufferAddresses = true;
}

DeviceInfo describeDevice(cl_platform_id platform, cl_device_id id) {
  DeviceInfo info{.platform = platform, .id = id};
  info.name = queryText(cl().GetDeviceInfo, id, CL_DEVICE_NAME);
  info.platformName = queryText(cl().GetPlatformInfo, platform, CL_PLATFORM_NAME);
  info.driverVersion = queryText(cl().GetDeviceInfo, id, CL_DRIVER_VERSION);
  info.driverMajorVersion = static_cast<int>(std::strtol(info.driverVersion.c_str(), nullptr, 10));
  const auto type = query<cl_device_type>(id, CL_DEVICE_TYPE);
  info.isCpu = type & CL_DEVICE_TYPE_CPU;
  info.isGpu = !info.isCpu && type & CL_DEVICE_TYPE_GPU;  // A simulator claims to be both.
  for (const auto& [name, driver] : kDriversByPlatform) {
    if (info.platformName == name && (driver != Driver::Amd || info.isGpu)) info.driver = driver;
  }
  info.vendorId = query<cl_uint>(id, CL_DEVICE_VENDOR_ID);
  info.uuid = query<decltype(info.uuid)>(id, kUuid);

  info.computeUnits = query<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS);
  // llvmpipe reports 8 on any machine, and a cooperative launch needs a thread for each.
  if (info.driver == Driver::Rusticl && info.isCpu)
    info.computeUnits = std::min(info.computeUnits, std::max(std::thread::hardware_concurrency(), 1U));
  info.clockMegahertz = query<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY);
  info.maxWorkGroup = query<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  info.globalMemory = query<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE);
  info.localMemory = query<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE);
  info.cacheSize = query<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);

  info.svm = svmOf(id);
  info.integrated = query<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY);
  info.errorCorrection = query<cl_bool>(id, CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  info.hasDouble = query<cl_device_fp_config>(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  info.roundsDivisionCorrectly =
      query<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  if (info.driver == Driver::Nvidia) addNvidiaFacts(info);
  if (info.driver == Driver::Amd) info.memoryBusBits = 32 * query<cl_uint>(id, kAmdMemoryChannels);
  return info;
}

bool isUsable(cl_device_id id) {
  return query<cl_bool>(id, CL_DEVICE_AVAILABLE) && query<cl_bool>(id, CL_DEVICE_COMPILER_AVAILABLE);
}

/// Runs one of the `clGet...IDs` functions, which report an empty list as an error.
template <class Id>
std::vector<Id> listIds(const auto& function, auto... subject) {
  cl_uint count = 0;
  if (function.unchecked(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  if (function.unchecked(subject..., count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

/// Turns off the steps of PoCL's compiler that give wrong results for legal kernels.
void avoidPoclFaults(const DeviceInfo& device) {
  if (device.driver != Driver::Pocl) return;
  // For a group of one or two work-items it would copy the code, and abort at a loop that holds barriers.
  os::setVariable("POCL_FULL_REPLICATION_THRESHOLD", "0", /*overwrite=*/false);
  if (device.driverMajorVersion < 4) return;
  // These keep it from adding barriers to loops: the first in kernels that have barriers, the second in the rest.
  os::setVariable("POCL_WORK_GROUP_METHOD", "cbs", /*overwrite=*/false);
  os::setVariable("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", /*overwrite=*/false);
  // It would compute a private variable afresh from its one plain store, overlooking copies and stores to its parts.
  os::setVariable("POCL_PREGION_VALUE_REMAT", "0", /*overwrite=*/false);
}

/// Some loaders cut this list up where it lies, and the program's child processes would then see only its first driver.
std::vector<cl_platform_id> listPlatforms() {
  constexpr const char* kDriverList = "OCL_ICD_FILENAMES";
  const char* drivers = std::getenv(kDriverList);
  const std::string whole = drivers ? drivers : "";
  std::vector<cl_platform_id> platforms = listIds<cl_platform_id>(cl().GetPlatformIDs);
  if (drivers && whole != drivers) os::setVariable(kDriverList, whole.c_str(), /*overwrite=*/true);
  return platforms;
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
  std::vector<DeviceInfo> devices;
  providePoclCache();
  os::startDriver([&] {
    if (!cl().loaded) return;
    for (cl_platform_id platform : listPlatforms()) {
      for (cl_device_id id : listIds<cl_device_id>(cl().GetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
        if (isUsable(id)) avoidPoclFaults(devices.emplace_back(describeDevice(platform, id)));
      }
    }
  });
  return devices;
}

}  // namespace cu2cl::opencl
