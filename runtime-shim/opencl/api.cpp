#include "opencl/api.h"

#include <CL/cl_icd.h>

#include <optional>

#include "os/os.h"

namespace cu2cl::opencl {
namespace {

struct Meaning {
  cl_int code;
  const char* name;
  const char* words;
};

#define CU2CL_MEANING(code, words) {code, #code, words}
constexpr Meaning kMeanings[] = {
    CU2CL_MEANING(CL_DEVICE_NOT_FOUND, "the driver has no such device"),
    CU2CL_MEANING(CL_DEVICE_NOT_AVAILABLE, "the device is busy or unavailable"),
    CU2CL_MEANING(CL_COMPILER_NOT_AVAILABLE, "the driver has no OpenCL C compiler"),
    CU2CL_MEANING(CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device is out of memory"),
    CU2CL_MEANING(CL_OUT_OF_RESOURCES, "the device ran out of resources, or a kernel faulted"),
    CU2CL_MEANING(CL_OUT_OF_HOST_MEMORY, "the driver is out of host memory"),
    CU2CL_MEANING(CL_PROFILING_INFO_NOT_AVAILABLE, "the driver did not time the command"),
    CU2CL_MEANING(CL_MEM_COPY_OVERLAP, "the source and destination overlap"),
    CU2CL_MEANING(CL_BUILD_PROGRAM_FAILURE, "the OpenCL C did not compile"),
    CU2CL_MEANING(CL_MAP_FAILURE, "the memory could not be mapped for the host"),
    CU2CL_MEANING(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an earlier command failed"),
    CU2CL_MEANING(CL_INVALID_VALUE, "the driver rejected an argument"),
    CU2CL_MEANING(CL_INVALID_DEVICE, "the device is gone"),
    CU2CL_MEANING(CL_INVALID_CONTEXT, "the device's context was lost"),
    CU2CL_MEANING(CL_INVALID_COMMAND_QUEUE, "the queue was lost, as after a kernel's fault or a driver reset"),
    CU2CL_MEANING(CL_INVALID_MEM_OBJECT, "the driver does not know the buffer"),
    CU2CL_MEANING(CL_INVALID_BINARY, "the driver rejected a compiled kernel"),
    CU2CL_MEANING(CL_INVALID_BUILD_OPTIONS, "the compiler rejected an option"),
    CU2CL_MEANING(CL_INVALID_PROGRAM_EXECUTABLE, "the kernel was not built for this device"),
    CU2CL_MEANING(CL_INVALID_KERNEL_NAME, "the OpenCL C has no kernel of that name"),
    CU2CL_MEANING(CL_INVALID_KERNEL, "the driver does not know the kernel"),
    CU2CL_MEANING(CL_INVALID_ARG_INDEX, "the OpenCL kernel has fewer parameters than its description"),
    CU2CL_MEANING(CL_INVALID_KERNEL_ARGS, "an argument is missing, or points to memory that the driver does not know"),
    CU2CL_MEANING(CL_INVALID_ARG_VALUE, "an argument does not suit the OpenCL kernel's parameter"),
    CU2CL_MEANING(CL_INVALID_ARG_SIZE, "an argument's size differs from that of the OpenCL kernel's parameter"),
    CU2CL_MEANING(CL_INVALID_WORK_GROUP_SIZE, "the block is too large for this kernel on this device"),
    CU2CL_MEANING(CL_INVALID_WORK_ITEM_SIZE, "one dimension of the block is too large for this device"),
    CU2CL_MEANING(CL_INVALID_GLOBAL_WORK_SIZE, "the grid is too large for this device"),
    CU2CL_MEANING(CL_INVALID_OPERATION, "the device does not support the operation"),
    CU2CL_MEANING(CL_INVALID_BUFFER_SIZE, "the allocation is larger than the device allows"),
};
#undef CU2CL_MEANING

Api load() {
  Api api;
  api.loaded = true;
  const auto find = [&]<class Pointer>(Function<Pointer>& function) {
    function.unchecked = reinterpret_cast<Pointer>(os::findOpenClFunction(function.name));
    api.loaded &= function.unchecked != nullptr;
  };
#define CU2CL_FIND(name) find(api.name);
  CU2CL_OPENCL_FUNCTIONS(CU2CL_FIND)
#undef CU2CL_FIND
  return api;
}

std::optional<Api> loneDriver;

}  // namespace

void bypassLoaderIfHasGpu(const std::string& library) {
  const auto findExtension = reinterpret_cast<void*(CL_API_CALL*)(const char*)>(
      os::findFunction(library.c_str(), "clGetExtensionFunctionAddress"));
  const auto listPlatforms =
      findExtension ? reinterpret_cast<decltype(&clGetPlatformIDs)>(findExtension("clIcdGetPlatformIDsKHR")) : nullptr;
  cl_platform_id platform = nullptr;
  cl_uint count = 0;
  if (!listPlatforms || listPlatforms(1, &platform, &count) != CL_SUCCESS || count != 1) return;

  // Each of a driver's objects starts with the address of this table.
  const cl_icd_dispatch& table = **reinterpret_cast<const cl_icd_dispatch* const*>(platform);
  cl_device_id gpu = nullptr;
  if (table.clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &gpu, nullptr) != CL_SUCCESS) return;
  for (const cl_device_info ability : {CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE}) {
    cl_bool hasIt = CL_FALSE;
    table.clGetDeviceInfo(gpu, ability, sizeof hasIt, &hasIt, nullptr);
    if (!hasIt) return;
  }
  Api& api = loneDriver.emplace();
#define CU2CL_TAKE(name) api.name.unchecked = table.cl##name;
  CU2CL_OPENCL_FUNCTIONS(CU2CL_TAKE)
#undef CU2CL_TAKE
  api.GetPlatformIDs.unchecked = listPlatforms;
  api.loaded = true;
}

std::string describe(cl_int code) {
  for (const Meaning& meaning : kMeanings) {
    if (meaning.code == code) return std::string(meaning.words) + " (" + meaning.name + ")";
  }
  return "the driver reported a fault of its own (OpenCL error " + std::to_string(code) + ")";
}

const Api& cl() {
  static const Api api = loneDriver ? *loneDriver : load();
  return api;
}

}  // namespace cu2cl::opencl
