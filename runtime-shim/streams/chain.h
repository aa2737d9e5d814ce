// Holds back a stream's short launches while they come one after another, to give them to the driver as one command.
#pragma once

#include "memory/memory.h"
#include "programs/chainer.h"

namespace cu2cl::runtime {

struct ChainedLaunch {
  const std::shared_ptr<Chainable>& kernel;
  std::array<std::uint32_t, 3> grid;
  std::array<std::uint32_t, 3> block;
  std::size_t dynamicSharedBytes = 0;
  std::span<void* const> given;    ///< The address of each of the first arguments.
  std::span<const Address> words;  ///< By parameter: the values of the rest.
};

class Chain {
 public:
  Chain(const ClContext& clContext, Chainer& chainer, Memory& memory, cl_command_queue queue)
      : clContext_(clContext), chainer_(chainer), memory_(memory), queue_(queue) {}
  Chain(const Chain&) = delete;
  ~Chain();

  /// Returns false if the caller must submit the launch itself. `position` counts the stream's submissions before it.
  bool hold(const ChainedLaunch& launch, std::uint64_t position, bool isStreamBusy);

  /// Must come before any other use of the queue. A thread of the runtime does it for a program that makes none.
  void release() {
    if (isHolding_) releaseNow();
  }

  /// For the program's exit, which takes the driver apart: that thread releases no more.
  static void stopTimer();

 private:
  class Timer;
  using Extent = ChainProgram::Extent;

  bool suits(Extent extent) const;
  void releaseNow();
  /// Returns whether anything has been held since the last tick.
  bool tick();
  // These need the mutex.
  bool start();
  void append(const ChainedLaunch& launch, std::uint32_t member, Extent extent);
  void enqueue();

  const ClContext& clContext_;
  Chainer& chainer_;
  Memory& memory_;
  cl_command_queue queue_;
  std::atomic<bool> isHolding_ = false;

  std::mutex mutex_;
  std::optional<Allocation> state_;
  std::uint64_t nextPosition_ = 0;
  std::size_t burst_ = 0;  ///< How many short launches have come with nothing else between them.
  bool hasNews_ = false;
  bool hasMissedTick_ = false;
  std::uint32_t blocksSoFar_ = 0;
  std::uint32_t blocksBeforeLatest_ = 0;
  ChainProgram* program_ = nullptr;
  std::size_t links_ = 0;
  Extent extent_;
  ChainProgram::Table table_{};
};

}  // namespace cu2cl::runtime
