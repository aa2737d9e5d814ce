// All that a program has on one device, from its first use of it until cudaDeviceReset.
#pragma once

#include <array>
#include <atomic>

#include "core/access_checks.h"
#include "core/connection.h"
#include "core/cooperation.h"
#include "core/loaded_module.h"
#include "core/memory.h"
#include "core/stream_set.h"
#include "core/texture.h"
#include "driver_types.h"

namespace cu2cl::core {

inline constexpr std::size_t kDefaultStackBytes = 1024;
inline constexpr std::size_t kMostStackBytes = std::size_t{512} << 10;

/// What a program may set and read back. Only the sizes of the stack, the printf buffer and the heap have any effect.
struct Preferences {
  std::array<std::atomic<std::size_t>, cudaLimitPersistingL2CacheSize + 1> limits = {
      kDefaultStackBytes, 8 << 20, 8 << 20, 2, 2048, 64, 0};
  std::atomic<cudaFuncCache> cache = cudaFuncCachePreferNone;
};

class Context {
 public:
  Context(int ordinal, const opencl::DeviceInfo& device);

  int ordinal() const { return ordinal_; }
  const cudaDeviceProp& properties() const { return properties_; }
  const Connection& connection() const { return connection_; }
  Preferences& preferences() { return preferences_; }
  Memory& memory() { return memory_; }
  TextureDescriptors& textureDescriptors() { return textureDescriptors_; }
  StreamSet& streams() { return streams_; }
  CooperativeLaunches& cooperativeLaunches() { return cooperativeLaunches_; }
  AccessChecks& accessChecks() { return accessChecks_; }
  /// Held by a launch that borrows host memory.
  std::mutex& loanMutex() { return loanMutex_; }

  std::shared_ptr<LoadedModule> load(const std::shared_ptr<Module>& module);
  Function functionAt(const void* stub);

  /// The memory behind `malloc` in kernels, laid out as device/heap.cl says. Made on first use.
  Address heap();
  bool hasHeap() const { return heap_ != 0; }

  /// Writes the start of device memory that no queued command uses.
  void writeNow(const Allocation& to, const void* from, std::size_t size) const;
  void readNow(void* to, const Allocation& from, std::size_t offset, std::size_t size) const;

  // What CUDA does wherever it waits: print the output of finished kernels, and throw a sticky error.
  void settle();
  void synchronize(Stream& stream);
  void synchronize();

  cudaError_t stickyError() const { return stickyError_; }
  /// Throws the sticky error, if there is one.
  void checkUsable() const;
  /// Makes every later call fail with `code`, unless an earlier error already does. Returns whether none did.
  bool setStickyError(cudaError_t code);
  /// Tells the user of a driver's error, and gives CUDA's code for it.
  cudaError_t explain(const opencl::Error& error);

 private:
  int ordinal_;
  cudaDeviceProp properties_;
  Preferences preferences_;
  std::atomic<cudaError_t> stickyError_ = cudaSuccess;
  Connection connection_;
  Memory memory_;
  TextureDescriptors textureDescriptors_{*this};
  std::mutex loanMutex_;
  std::once_flag heapMade_;
  std::atomic<Address> heap_ = 0;
  std::mutex modulesMutex_;
  std::map<Module*, std::shared_ptr<LoadedModule>> modules_;
  std::map<const void*, Function> functions_;  ///< By stub, as of `removalsSeen_`.
  std::uint64_t removalsSeen_ = 0;
  StreamSet streams_;
  CooperativeLaunches cooperativeLaunches_;
  AccessChecks accessChecks_{*this};
};

}  // namespace cu2cl::core
