// An OpenCL layer that drops all launches after the first hundred. What they then take is the runtime's own.
#include "layers/layer.h"

namespace {

constexpr int kRealLaunches = 100;
int launches = 0;

cl_int setArgument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  return launches < kRealLaunches ? layer::driver->clSetKernelArg(kernel, index, size, value) : CL_SUCCESS;
}

cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const std::size_t* offset,
               const std::size_t* items, const std::size_t* group, cl_uint waits, const cl_event* awaited,
               cl_event* event) {
  if (launches == kRealLaunches)
    return event != nullptr ? layer::driver->clEnqueueMarkerWithWaitList(queue, waits, awaited, event) : CL_SUCCESS;
  ++launches;
  return layer::driver->clEnqueueNDRangeKernel(queue, kernel, axes, offset, items, group, waits, awaited, event);
}

}  // namespace

void layer::install(cl_icd_dispatch& own) {
  own.clSetKernelArg = setArgument;
  own.clEnqueueNDRangeKernel = enqueue;
}
