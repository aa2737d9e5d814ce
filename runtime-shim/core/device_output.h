// The host's side of device/output.cl.
#pragma once

#include <atomic>
#include <mutex>

#include "core/address_space.h"
#include "driver_types.h"
#include "opencl/objects.h"

namespace cu2cl::core {

/// The output buffer of one stream. With one each, a buffer can be emptied while other streams' kernels are printing.
class DeviceOutput {
 public:
  explicit DeviceOutput(Context& context) : context_(context) {}
  ~DeviceOutput();

  Address buffer();
  /// Held from before a kernel that writes to the buffer is queued, until after `noteLaunch`.
  std::mutex& mutex() { return mutex_; }
  /// A kernel that writes to the buffer ends at `end`.
  void noteLaunch(opencl::Event end);

  /// Orders the launches of different streams; 0 if none has been made since the last `print`.
  std::uint64_t pendingSince() const { return pendingSince_; }

  /// Prints and clears the records, unless a kernel may still be writing. Returns the error of an assert or a trap.
  cudaError_t print();

 private:
  void clear();

  Context& context_;
  std::mutex mutex_;
  std::optional<Allocation> buffer_;
  opencl::Event lastWriter_;
  std::atomic<std::uint64_t> pendingSince_ = 0;
};

}  // namespace cu2cl::core
