// An OpenCL context on one device, and the building of programs for it.
#pragma once

#include "opencl/device_info.h"
#include "opencl/objects.h"

namespace cu2cl::core {

class Connection {
 public:
  explicit Connection(const opencl::DeviceInfo& device);

  const opencl::DeviceInfo& device() const { return device_; }
  cl_context context() const { return context_.get(); }
  /// For the runtime's own commands, which must not wait behind the program's.
  cl_command_queue serviceQueue() const { return serviceQueue_.get(); }

  opencl::Queue makeQueue() const;

  /// Null unless the disk cache has it.
  opencl::Program loadProgram(const std::string& source, const std::string& options) const;
  /// Loads it, or else compiles it and puts it in the cache.
  opencl::Program buildProgram(const std::string& source, const std::string& options) const;

 private:
  std::string cacheKey(const std::string& source, const std::string& options) const;

  const opencl::DeviceInfo& device_;
  opencl::Context context_;
  opencl::Queue serviceQueue_;
};

}  // namespace cu2cl::core
