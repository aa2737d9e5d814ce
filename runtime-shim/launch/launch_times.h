// Times some of a kernel's launches by the device's clock, without waiting for each.
#pragma once

#include <chrono>
#include <deque>
#include <functional>

#include "opencl/objects.h"

namespace cu2cl::runtime {

/// Not thread-safe.
class LaunchTimes {
 public:
  using Duration = std::chrono::nanoseconds;
  using Listener = std::function<void(Duration)>;

  void countLaunch() { ++launches_; }
  /// The listener, which may be null, is for the event that `add` gets next.
  void expect(Listener listener) { next_ = std::move(listener); }
  void add(opencl::Event event) { pending_.push_back({std::move(event), std::move(next_), launches_}); }

  /// Tells the listeners of the launches that have ended.
  void collect();

  /// A program may queue all its launches before the first has ended, and nothing learnt from them would then be of
  /// use. This waits for the timed ones that are far enough back for the device to stay busy. `usual` may be 0.
  void keepPace(Duration usual);
  /// Whether this launch must be timed for there to be one to wait for.
  bool needsPacer(Duration usual) const;

 private:
  struct Pending {
    opencl::Event event;
    Listener listener;
    std::uint64_t launch;
  };

  std::deque<Pending> pending_;
  Listener next_;
  std::uint64_t launches_ = 0;
  bool hasWaitedInVain_ = false;
};

}  // namespace cu2cl::runtime
