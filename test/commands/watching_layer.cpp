// An OpenCL layer that passes any device off as a GPU, and prints the name of each kernel that is loaded.
#include <iostream>

#include "layers/layer.h"

namespace {

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, std::size_t room, void* to, std::size_t* size) {
  if (name == CL_DEVICE_TYPE) return layer::answer<cl_device_type>(CL_DEVICE_TYPE_GPU, to, size);
  return layer::driver->clGetDeviceInfo(device, name, room, to, size);
}

cl_kernel createKernel(cl_program program, const char* name, cl_int* error) {
  std::cout << std::string(name) + '\n' << std::flush;
  return layer::driver->clCreateKernel(program, name, error);
}

}  // namespace

void layer::install(cl_icd_dispatch& own) {
  own.clGetDeviceInfo = getDeviceInfo;
  own.clCreateKernel = createKernel;
}
