// An in-order queue, whose commands can be timed.
#pragma once

#include <mutex>

#include "opencl/objects.h"

namespace cu2cl::opencl {

class Queue {
 public:
  /// With `timesOnDemand`, the driver profiles only what goes through `timed`.
  Queue(cl_context context, cl_device_id device, bool timesOnDemand);

  cl_command_queue get() const { return queue_.get(); }

  /// Returns `enqueue()`, whose commands get readings of the device's clock.
  Event timed(const auto& enqueue) {
    if (!timesOnDemand_) return enqueue();
    const std::lock_guard lock(mutex_);
    setProfiling(true);
    Event event = enqueue();
    setProfiling(false);
    return event;
  }

 private:
  bool setProfiling(bool isOn) const;

  Handle<cl_command_queue, &Api::ReleaseCommandQueue> queue_;
  bool timesOnDemand_;
  std::mutex mutex_;
};

}  // namespace cu2cl::opencl
