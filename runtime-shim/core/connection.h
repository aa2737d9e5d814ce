// An OpenCL context on one device, and the building of programs for it.
#pragma once

#include <optional>

#include "opencl/device_info.h"
#include "opencl/objects.h"
#include "opencl/queue.h"

namespace cu2cl::core {

struct Recipe {
  std::string source;
  std::string options;
  /// A kernel whose global pointers are to be set as plain 64-bit values, if any. Only NVIDIA's driver can do it.
  std::string entryTakingAddresses;
  bool isScheduled = false;
};

class Connection {
 public:
  explicit Connection(const opencl::DeviceInfo& device);

  const opencl::DeviceInfo& device() const { return device_; }
  cl_context context() const { return context_.get(); }
  /// For the runtime's own commands, which must not wait behind the program's.
  cl_command_queue serviceQueue() const { return serviceQueue_.get(); }

  /// Null unless the disk cache has it.
  opencl::Program loadProgram(const Recipe& recipe) const;
  /// Loads it, or else compiles it and puts it in the cache.
  opencl::Program buildProgram(const Recipe& recipe) const;

  /// How many registers a thread of the program's one kernel takes. Only NVIDIA's driver can be asked.
  std::optional<int> registersOf(const opencl::Program& program, const std::string& options) const;

  /// What one run has learnt of this device and driver, for the next. It lives in the same cache.
  std::optional<std::string> loadNote(const std::string& topic) const;
  void storeNote(const std::string& topic, std::string_view note) const;

 private:
  std::string cacheKey(const Recipe& recipe) const;

  const opencl::DeviceInfo& device_;
  opencl::Context context_;
  opencl::Queue serviceQueue_;
};

}  // namespace cu2cl::core
