// The devices that the program sees, and what each thread has chosen.
#pragma once

#include <deque>

#include "core/context.h"

namespace cu2cl::core {

class Device {
 public:
  Device(int ordinal, opencl::DeviceInfo info);

  const cudaDeviceProp& properties() const { return properties_; }
  /// Starts the device if this is its first use.
  Context& context();
  /// Null if it has not been started.
  Context* startedContext() const { return context_; }
  /// As in CUDA, no other thread may be using the device.
  void reset();

  std::atomic<unsigned> flags = 0;

 private:
  int ordinal_;
  opencl::DeviceInfo info_;
  cudaDeviceProp properties_;
  std::mutex mutex_;
  std::atomic<Context*> context_ = nullptr;  ///< Owned.
};

/// Starts the drivers at first use. With no device it says why, once, and throws `cudaErrorNoDevice`.
std::deque<Device>& devices();
Device& deviceAt(int ordinal);

int currentOrdinal();
void setCurrentOrdinal(int ordinal);
/// Throws the context's sticky error, if it has one.
Context& currentContext();
/// Null unless the thread's device has been started. It starts nothing, and never throws.
Context* startedContext();

/// True once the program is so far into its exit that the drivers may be gone.
bool isExiting();

}  // namespace cu2cl::core
