// All that a program has on one device, from its first use of it until cudaDeviceReset.
#pragma once

#include <array>
#include <atomic>

#include "driver_types.h"
#include "memory/memory.h"
#include "programs/cl_context.h"
#include "streams/stream_set.h"
#include "textures/texture.h"

namespace cu2cl::runtime {

class Launcher;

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
  Context(int ordinal, const targets::Profile& device);

  int ordinal() const { return ordinal_; }
  const cudaDeviceProp& properties() const { return properties_; }
  const ClContext& clContext() const { return clContext_; }
  Preferences& preferences() { return preferences_; }
  Memory& memory() { return memory_; }
  TextureDescriptors& textureDescriptors() { return textureDescriptors_; }
  StreamSet& streams() { return streams_; }
  /// Launching stands on all the rest, so whoever makes a context gives it that part.
  void setLauncher(std::shared_ptr<Launcher> launcher) { launcher_ = std::move(launcher); }
  Launcher& launcher() const { return *launcher_; }

  /// The memory behind `malloc` in kernels, laid out as device/heap.cl says. Made on first use.
  Address heap();
  bool hasHeap() const { return heap_ != 0; }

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
  ClContext clContext_;
  Memory memory_;
  std::once_flag heapMade_;
  std::atomic<Address> heap_ = 0;
  StreamSet streams_;
  TextureDescriptors textureDescriptors_{memory_, streams_};
  std::shared_ptr<Launcher> launcher_;
};

}  // namespace cu2cl::runtime
