// As much of an OpenCL driver as it takes to be found. It has a GPU unless STAND_IN_HAS_NO_GPU is set.
#include <CL/cl_icd.h>

#include <cstdlib>
#include <string_view>

namespace {

cl_int listDevices(cl_platform_id /*platform*/, cl_device_type /*type*/, cl_uint /*room*/, cl_device_id* /*devices*/,
                   cl_uint* /*count*/) {
  return std::getenv("STAND_IN_HAS_NO_GPU") ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

cl_int affirm(cl_device_id /*device*/, cl_device_info /*question*/, size_t /*room*/, void* answer, size_t* /*size*/) {
  *static_cast<cl_bool*>(answer) = CL_TRUE;
  return CL_SUCCESS;
}

cl_int listPlatforms(cl_uint /*room*/, cl_platform_id* platforms, cl_uint* count) {
  static const cl_icd_dispatch table = {.clGetDeviceIDs = listDevices, .clGetDeviceInfo = affirm};
  static const cl_icd_dispatch* platform = &table;
  if (platforms) *platforms = reinterpret_cast<cl_platform_id>(&platform);
  if (count) *count = 1;
  return CL_SUCCESS;
}

}  // namespace

__attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
  return std::string_view(name) == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void*>(listPlatforms) : nullptr;
}
