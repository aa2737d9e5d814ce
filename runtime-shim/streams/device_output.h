// The host's side of device/output.cl.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

#include "driver_types.h"
#include "memory/memory.h"
#include "streams/milestone.h"

namespace cu2cl::runtime {

/// The output buffer of one stream. With one each, a buffer can be emptied while other streams' kernels are printing.
class DeviceOutput {
 public:
  /// Work that a kernel has put into a stream.
  struct Child {
    enum class Kind : std::uint8_t { Launch, Copy, Fill };
    Kind kind;
    std::vector<std::uint64_t> words;
    std::string key;  ///< Of the kernel to launch.
  };

  /// `printfBytes` is the program's cudaLimitPrintfFifoSize.
  DeviceOutput(Memory& memory, const std::atomic<std::size_t>& printfBytes)
      : memory_(memory), printfBytes_(printfBytes) {}
  ~DeviceOutput();

  Address buffer();
  /// Held from before a kernel that writes to the buffer is queued, until after `noteLaunch`.
  std::mutex& mutex() { return mutex_; }
  /// A kernel that writes to the buffer is among the stream's first `submissions`.
  void noteLaunch(std::uint64_t submissions);
  Milestone& lastWriter() { return lastWriter_; }

  /// Orders the launches of different streams; 0 if none has been made since the last `print`.
  std::uint64_t pendingSince() const { return pendingSince_; }

  /// Prints and clears the records, unless a kernel may still be writing. Returns the error of an assert or a trap.
  cudaError_t print(std::uint64_t completedSubmissions);

  /// Those that `print` has come upon since the last call.
  std::vector<Child> takeChildren();

 private:
  void allocate(std::size_t size);
  void clear();

  Memory& memory_;
  const std::atomic<std::size_t>& printfBytes_;
  std::mutex mutex_;
  std::optional<Allocation> buffer_;
  /// A word on the host that kernels set when they write, which spares reading a buffer that is empty.
  std::optional<Allocation> signal_;
  Milestone lastWriter_;
  std::vector<Child> children_;
  std::atomic<std::uint64_t> pendingSince_ = 0;
};

}  // namespace cu2cl::runtime
