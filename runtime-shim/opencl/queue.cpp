#include "opencl/queue.h"

#include "os/os.h"

namespace cu2cl::opencl {

Queue::Queue(cl_context context, cl_device_id device, bool timesOnDemand)
    : queue_(cl().CreateCommandQueue.create(context, device, CL_QUEUE_PROFILING_ENABLE)),
      timesOnDemand_(timesOnDemand && setProfiling(false)) {}

/// The call is of OpenCL 1.0, so a loader or a driver may lack it.
bool Queue::setProfiling(bool isOn) const {
  using Setter = cl_int(CL_API_CALL*)(cl_command_queue, cl_command_queue_properties, cl_bool, void*);
  static const auto set = reinterpret_cast<Setter>(os::findOpenClFunction("clSetCommandQueueProperty"));
  return set && set(get(), CL_QUEUE_PROFILING_ENABLE, isOn, nullptr) == CL_SUCCESS;
}

}  // namespace cu2cl::opencl
