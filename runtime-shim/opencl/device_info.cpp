#include "opencl/device_info.h"

#include <cstdlib>

#include "opencl/objects.h"
#include "os/os.h"

namespace cu2cl::opencl {
namespace {

Svm svmOf(cl_device_id device) {
  const auto abilities = query<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES);
  if (abilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) return Svm::Fine;
  return abilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER ? Svm::Coarse : Svm::None;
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
  info.vendorId = query<cl_uint>(id, CL_DEVICE_VENDOR_ID);
  info.uuid = query<decltype(info.uuid)>(id, CL_DEVICE_UUID_KHR);

  info.computeUnits = query<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS);
  info.clockMegahertz = query<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY);
  info.maxWorkGroup = query<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  info.globalMemory = query<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE);
  info.largestAllocation = query<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  info.localMemory = query<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE);
  info.cacheSize = query<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);

  info.svm = svmOf(id);
  info.hasSvmAtomics = query<cl_device_svm_capabilities>(id, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_ATOMICS;
  info.integrated = query<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY);
  info.errorCorrection = query<cl_bool>(id, CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  info.hasDouble = query<cl_device_fp_config>(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  info.roundsDivisionCorrectly =
      query<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  info.extensions = ' ' + queryText(cl().GetDeviceInfo, id, CL_DEVICE_EXTENSIONS) + ' ';
  const std::string language = queryOptionalText(id, CL_DEVICE_OPENCL_C_VERSION);
  info.hasOldCompiler = language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1");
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

std::string queryOptionalText(cl_device_id device, cl_device_info question) {
  return query<std::array<char, 256>>(device, question).data();
}

std::vector<DeviceInfo> listDevices() {
  std::vector<DeviceInfo> devices;
  if (!cl().loaded) return devices;
  for (cl_platform_id platform : listPlatforms()) {
    for (cl_device_id id : listIds<cl_device_id>(cl().GetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      if (isUsable(id)) devices.push_back(describeDevice(platform, id));
    }
  }
  return devices;
}

}  // namespace cu2cl::opencl
