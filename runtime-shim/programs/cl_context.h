// An OpenCL context on one device, and the building of programs for it.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "opencl/objects.h"
#include "opencl/queue.h"
#include "targets/driver.h"
#include "targets/pointer_calls.h"

namespace cu2cl::runtime {

using targets::ProgramSource;

class ClContext {
 public:
  explicit ClContext(const targets::Profile& device);

  const targets::Profile& device() const { return device_; }
  cl_context get() const { return context_.get(); }
  const targets::PointerCalls& pointerCalls() const { return pointerCalls_; }
  /// For the runtime's own commands, which must not wait behind the program's.
  cl_command_queue serviceQueue() const { return serviceQueue_.get(); }

  /// Null unless the disk cache has it.
  opencl::Program loadProgram(const ProgramSource& source) const;
  /// Loads it, or else compiles it and puts it in the cache.
  opencl::Program buildProgram(const ProgramSource& source) const;

  /// The same, while the program runs. A driver's assembler may hold up all commands of its context, so this has it
  /// work in a spare one, and loads the result from the driver's own cache.
  opencl::Program buildAside(const ProgramSource& source) const;
  /// Likewise for a binary that is not in our cache.
  opencl::Program loadBinaryAside(std::string_view binary) const;
  opencl::Program loadBinary(std::string_view binary) const { return device_.driver->load(compiler(), binary, ""); }
  /// Gives up that context for good. It takes some of the device's memory, which the program may now need.
  void giveUpSpareContext() const;

  /// How many registers a thread of the program's one kernel takes; 0 if the driver does not tell.
  int registersOf(const opencl::Program& program, const std::string& options) const;

  /// What one run has learnt of this device and driver, for the next. It lives in the same cache.
  std::optional<std::string> loadNote(const std::string& topic) const;
  void storeNote(const std::string& topic, std::string_view note) const;

 private:
  opencl::Compiler compiler() const { return {get(), device_.id}; }
  /// It needs the mutex.
  opencl::Compiler spareCompiler() const;
  std::string cacheKey(const ProgramSource& source) const;

  const targets::Profile& device_;
  opencl::Context context_;
  targets::PointerCalls pointerCalls_;
  opencl::Queue serviceQueue_;
  mutable std::atomic<bool> mayHaveSpare_;
  mutable std::mutex spareMutex_;
  mutable opencl::Context spare_;
};

}  // namespace cu2cl::runtime
