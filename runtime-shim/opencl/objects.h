// Owning handles for OpenCL's objects, and the few operations on them that take more than one call.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "opencl/api.h"

namespace cu2cl::opencl {

template <auto kRelease>
struct Releaser {
  void operator()(auto* object) const { (cl().*kRelease).unchecked(object); }
};

template <class Raw, auto kRelease>
using Handle = std::unique_ptr<std::remove_pointer_t<Raw>, Releaser<kRelease>>;

using Buffer = Handle<cl_mem, &Api::ReleaseMemObject>;
using Context = Handle<cl_context, &Api::ReleaseContext>;
using Kernel = Handle<cl_kernel, &Api::ReleaseKernel>;
using Program = Handle<cl_program, &Api::ReleaseProgram>;

/// A point in a queue. An empty event counts as complete.
class Event {
 public:
  Event() = default;
  explicit Event(cl_event owned) : event_(owned, Releaser<&Api::ReleaseEvent>()) {}

  /// An event that completes after everything now in `queue`.
  static Event marker(cl_command_queue queue);
  /// In an in-order queue this means the same.
  static Event barrier(cl_command_queue queue);

  explicit operator bool() const { return event_ != nullptr; }
  cl_event get() const { return event_.get(); }
  bool complete() const;
  void wait() const;
  /// A reading of the device's clock, once complete.
  std::uint64_t nanoseconds(cl_profiling_info moment) const;

 private:
  std::shared_ptr<std::remove_pointer_t<cl_event>> event_;
};

class BuildError : public Error {
 public:
  BuildError(cl_int code, std::string log, Program program)
      : Error("clBuildProgram", code), log_(std::move(log)), program_(std::make_shared<Program>(std::move(program))) {}
  const std::string& log() const { return log_; }
  /// As far as the driver got with it; empty if it does not tell.
  std::string binary() const;

 private:
  std::string log_;
  std::shared_ptr<Program> program_;
};

/// Builds programs for one device. A build that fails throws `BuildError`.
struct Compiler {
  cl_context context;
  cl_device_id device;

  Program fromSource(std::string_view source, const std::string& options) const;
  Program fromBinary(std::string_view binary, const std::string& options) const;
};

std::string buildLogOf(const Program& program, cl_device_id device);
std::string binaryOf(const Program& program);

template <class T>
void setArgument(cl_kernel kernel, cl_uint index, const T& value) {
  cl().SetKernelArg(kernel, index, sizeof value, &value);  // NOLINT(bugprone-sizeof-expression): handles are pointers.
}

/// Reads a string through one of the `clGet...Info` functions.
std::string queryText(const auto& function, auto... subject) {
  std::size_t size = 0;
  function(subject..., 0, nullptr, &size);
  std::string text(size + 1, '\0');
  function(subject..., size, text.data(), nullptr);
  text.resize(text.find('\0'));
  return text;
}

}  // namespace cu2cl::opencl
