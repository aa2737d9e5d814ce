// A CUDA event is whichever marker was last recorded in it.
#pragma once

#include <mutex>

#include "streams/stream.h"

namespace cu2cl::runtime {

class Event {
 public:
  Event(Context& context, bool timed) : context_(context), timed_(timed) {}

  Context& context() const { return context_; }
  bool timed() const { return timed_; }

  void record(Stream& stream) {
    opencl::Event marker = stream.mark(timed_);
    const std::lock_guard lock(mutex_);
    marker_ = std::move(marker);
    isCaptured = false;
  }

  /// Empty if it was never recorded.
  opencl::Event marker() const {
    const std::lock_guard lock(mutex_);
    return marker_;
  }

  /// It was last recorded in a capturing stream, and so stands for no work.
  std::atomic<bool> isCaptured = false;

 private:
  Context& context_;
  bool timed_;
  mutable std::mutex mutex_;
  opencl::Event marker_;
};

}  // namespace cu2cl::runtime
