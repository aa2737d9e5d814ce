// A CUDA stream is an in-order queue, plus the implicit ordering between the legacy stream and the blocking ones.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "driver_types.h"
#include "opencl/queue.h"
#include "streams/chain.h"
#include "streams/device_output.h"
#include "streams/kernels_in_flight.h"
#include "tracing/trace.h"

namespace cu2cl::runtime {

class StreamSet;

struct StreamHints {
  int priority = 0;
  cudaAccessPolicyWindow window{};
  cudaSynchronizationPolicy synchronization = cudaSyncPolicyAuto;
};

/// Whether any stream has a host function that is yet to end.
bool hasPendingHostCalls();

class Stream {
 public:
  Stream(StreamSet& set, unsigned flags);

  Context& context() const { return context_; }
  std::uint64_t id() const { return id_; }
  unsigned flags() const { return flags_; }
  bool isBlocking() const;
  StreamHints hints() {
    const std::lock_guard lock(mutex_);
    return hints_;
  }
  void setHints(const StreamHints& hints) {
    const std::lock_guard lock(mutex_);
    hints_ = hints;
  }
  DeviceOutput& output() { return output_; }
  /// The latest kernel writes to the output.
  void noteOutput() { output_.noteLaunch(submitted_); }
  cudaError_t printOutput() { return output_.print(completed_); }

  /// Calls `enqueue(queue, event)` to add one command, which a trace shows as `label`. `event` may be null.
  template <class Enqueue>
  void submit(Label label, Enqueue enqueue) {
    orderImplicitly();
    enqueueTraced(label, enqueue);
    noteSubmission();
  }

  /// The same, and returns the command's event.
  template <class Enqueue>
  opencl::Event submitTimed(Label label, Enqueue enqueue) {
    orderImplicitly();
    opencl::Event event = queue_.timed([&] { return enqueueWithEvent(label, enqueue); });
    noteSubmission();
    return event;
  }

  /// Like `submit`, for a command that is complete when `enqueue` returns, as all before it then are.
  template <class Enqueue>
  void submitBlocking(Label label, Enqueue enqueue) {
    orderImplicitly();
    const std::uint64_t before = submitted_;
    enqueueTraced(label, enqueue);
    noteCompletion(before);
  }

  /// Submits a short launch as part of a chain. Returns false if it had better go alone.
  bool chain(const ChainedLaunch& launch);

  /// An event that completes after all that is submitted so far. Only a timed one has the device's clock.
  opencl::Event mark(bool isTimed = false);
  /// Makes later commands wait for an event of this context.
  void waitFor(const opencl::Event& event);
  /// Makes later commands wait for what `other` has been given, if that has grown since `seen`.
  void follow(Stream& other, std::uint64_t& seen);
  /// Runs `function` on another thread, after earlier commands and before later ones.
  void callOnHost(std::function<void()> function);
  /// Keeps `bytes` alive until the commands submitted so far are complete. It waits if too much has piled up.
  void retain(std::vector<char> bytes);

  /// Waits if the device has fallen far behind, as CUDA does when its queue is full. No lock may be held.
  void limitBacklog();

  /// Whether there may be work left, as far as is known without asking the driver.
  bool isBusy() const { return submitted_ != completed_; }
  /// These two are about this queue alone, and neither prints the device's output.
  void finish();
  bool isIdle();
  /// Adds the waits that the legacy stream's rules call for.
  void orderImplicitly();
  /// For the commands that go with a launch. They must be complete before the caller returns.
  cl_command_queue queue() {
    chain_.release();
    return queue_.get();
  }

  KernelsInFlight& kernelsInFlight() { return kernelsInFlight_; }

 private:
  /// Shared with the thread that runs them, which may outlive the stream by a moment.
  struct HostCalls {
    std::mutex mutex;
    std::deque<std::function<void()>> pending;
    bool running = false;

    void runAll();
  };

  template <class Enqueue>
  opencl::Event enqueueWithEvent(Label label, Enqueue& enqueue) {
    const Trace::Clock::time_point queued = Trace::Clock::now();
    cl_event raw = nullptr;
    enqueue(queue(), &raw);
    opencl::Event event(raw);
    if (trace()) trace()->addCommand(label, id_, queued, event);
    return event;
  }

  template <class Enqueue>
  void enqueueTraced(Label label, Enqueue& enqueue) {
    if (!trace()) return enqueue(queue(), nullptr);
    enqueueWithEvent(label, enqueue);
  }

  /// A marker that covers the first `submissions`.
  opencl::Event newMarker(std::uint64_t submissions, bool isTimed = false);
  void noteSubmission();
  void noteCompletion(std::uint64_t submissions);

  StreamSet& set_;
  Context& context_;
  std::uint64_t id_;
  unsigned flags_;
  opencl::Queue queue_;
  Chain chain_;
  DeviceOutput output_;
  KernelsInFlight kernelsInFlight_;
  std::shared_ptr<HostCalls> hostCalls_ = std::make_shared<HostCalls>();

  // Counting submissions lets an idle stream be synchronised, queried or followed with no call to the driver.
  std::atomic<std::uint64_t> submitted_ = 0;
  std::atomic<std::uint64_t> completed_ = 0;

  std::mutex mutex_;
  StreamHints hints_;
  opencl::Event latestMark_;
  std::uint64_t submittedAtLatestMark_ = 0;
  opencl::Event checkpoint_;
  std::atomic<std::uint64_t> submittedAtCheckpoint_ = 0;
  std::deque<std::pair<std::uint64_t, std::vector<char>>> retained_;  ///< With the count of submissions at the time.
  std::size_t retainedBytes_ = 0;
};

}  // namespace cu2cl::runtime
