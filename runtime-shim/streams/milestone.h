// Tells when one command of a stream is complete, without the cost of a marker of its own.
#pragma once

#include <atomic>
#include <mutex>

#include "opencl/objects.h"

namespace cu2cl::runtime {

/// A program can learn of a command's end only by waiting for the stream or for a later marker. So can this.
/// Positions count the stream's submissions.
class Milestone {
 public:
  void moveTo(std::uint64_t position) {
    const std::lock_guard lock(mutex_);
    position_ = position;
    marker_ = {};
    wantsMarker_ = true;
  }

  /// `marker` completes after the commands up to `position`.
  void noteMarker(std::uint64_t position, const opencl::Event& marker) {
    if (!wantsMarker_) return;
    const std::lock_guard lock(mutex_);
    if (wantsMarker_ && position >= position_) {
      marker_ = marker;
      wantsMarker_ = false;
    }
  }

  /// The stream is known to have come as far as `completed`.
  bool isReached(std::uint64_t completed) {
    const std::lock_guard lock(mutex_);
    return completed >= position_ || (marker_ && marker_.complete());
  }

 private:
  std::mutex mutex_;
  std::uint64_t position_ = 0;
  opencl::Event marker_;
  std::atomic<bool> wantsMarker_ = false;
};

}  // namespace cu2cl::runtime
