// Builds and loads kernels before their first launch, several at a time.
#pragma once

#include <functional>
#include <future>

#include "programs/kernel_source.h"
#include "programs/module.h"

namespace cu2cl::runtime {

class Context;

/// Calls `work` with each number below `count`, on `threads` threads, or for 0 on one for each processor. It waits for
/// all. A kernel's `Error` is left for its launch to find again.
void forEachInParallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

class Preloader {
 public:
  explicit Preloader(Context& context) : context_(context) {}

  /// For a primary context. While the program goes on, it builds the last run's chains and all kernels of a small
  /// program, and then the kernels that the last run used.
  void start();
  /// Waits for the first two. A program that has used a stream may start its clock, and must not time the compiler.
  void await() {
    if (awaited_ != 0) waitForFirstKernels();
  }
  void noteUse(const KernelRef& kernel, Variant variant);
  /// Waits for the builds that have begun, starts no more, and saves what was used.
  void finish();

 private:
  struct Use {
    KernelRef kernel;
    Variant variant;
    bool isGuess = false;  ///< No run is known to have used it.
  };

  void preloadAll(const std::vector<const void*>& stubs);
  void preload(const Use& use);
  void waitForFirstKernels();
  void preloadInBackground();
  void noteAwaitedBuild();
  std::string topic(const std::string& things) const;
  std::string describeUses() const;
  static std::vector<Use> usesIn(const std::string& note);

  Context& context_;
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  bool remembers_ = false;
  std::vector<Use> uses_;
  std::vector<Use> expected_;
  std::atomic<std::size_t> nextExpected_ = 0;
  std::atomic<std::size_t> awaited_ = 0;  ///< How many programs are yet to be built.
  std::atomic<bool> isFinished_ = false;
  std::once_flag joined_;
  std::vector<std::future<void>> workers_;
};

}  // namespace cu2cl::runtime
