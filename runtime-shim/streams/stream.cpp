#include "streams/stream.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "streams/stream_set.h"

namespace cu2cl::runtime {
namespace {

using opencl::cl;

constexpr std::size_t kMostRetainedBytes = std::size_t{64} << 20;
constexpr std::size_t kMostRetainedBlocks = 65536;
constexpr std::uint64_t kCommandsPerCheckpoint = 4096;

/// The driver orders a host function before the wait that follows it, but ThreadSanitizer sees only this.
std::atomic<unsigned> finishedHostCalls = 0;
std::atomic<unsigned> queuedHostCalls = 0;

std::uint64_t nextStreamId() {
  static std::atomic<std::uint64_t> count = 0;
  return count++;
}

/// A new marker takes a moment to pass through even an empty queue.
bool completesAtOnce(const opencl::Event& marker) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::microseconds(100);
  while (!marker.complete()) {
    if (Clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

}  // namespace

Stream::Stream(StreamSet& set, unsigned flags)
    : set_(set),
      context_(set.owner()),
      id_(nextStreamId()),
      flags_(flags),
      queue_(set.clContext().get(), set.clContext().device().id,
             /*timesOnDemand=*/set.clContext().device().quirks.profilingIsCostly && trace() == nullptr),
      chain_(set.clContext(), set.chainer(), set.memory(), queue_.get()),
      output_(set.memory(), set.printfBytes()) {}

bool Stream::isBlocking() const { return !(flags_ & cudaStreamNonBlocking); }

void Stream::orderImplicitly() { set_.orderImplicitly(*this); }

bool Stream::chain(const ChainedLaunch& launch) {
  orderImplicitly();
  if (!chain_.hold(launch, submitted_, isBusy())) return false;
  ++submitted_;
  return true;
}

opencl::Event Stream::newMarker(std::uint64_t submissions, bool isTimed) {
  const bool suitsBarrier = !isTimed && set_.clContext().device().quirks.markersAreCostly;
  opencl::Event marker = suitsBarrier ? opencl::Event::barrier(queue()) : opencl::Event::marker(queue());
  output_.lastWriter().noteMarker(submissions, marker);
  return marker;
}

void Stream::noteSubmission() {
  ++submitted_;
  if (set_.clContext().device().quirks.needsFlush) cl().Flush(queue());
}

void Stream::noteCompletion(std::uint64_t submissions) {
  finishedHostCalls.load();
  std::uint64_t known = completed_;
  while (known < submissions && !completed_.compare_exchange_weak(known, submissions)) {
  }
  if (submissions == submitted_) kernelsInFlight_.clear();
}

opencl::Event Stream::mark(bool isTimed) {
  orderImplicitly();
  const std::lock_guard lock(mutex_);
  const std::uint64_t before = submitted_;
  if (!isTimed && latestMark_ && submittedAtLatestMark_ == before) {
    output_.lastWriter().noteMarker(before, latestMark_);
    return latestMark_;
  }
  const auto marker = [&] { return newMarker(before, isTimed); };
  latestMark_ = isTimed ? queue_.timed(marker) : marker();
  // If another thread has submitted meanwhile, the marker may not cover its command.
  submittedAtLatestMark_ = submitted_++ == before ? before + 1 : before;
  return latestMark_;
}

void Stream::waitFor(const opencl::Event& event) {
  if (event.complete()) return;
  cl_event raw = event.get();
  cl().EnqueueBarrierWithWaitList(queue(), 1, &raw, nullptr);
  noteSubmission();
}

void Stream::follow(Stream& other, std::uint64_t& seen) {
  const std::uint64_t submitted = other.submitted_;
  if (submitted != seen && submitted != other.completed_) waitFor(other.newMarker(submitted));
  seen = submitted;
}

void Stream::HostCalls::runAll() {
  std::unique_lock lock(mutex);
  for (; !pending.empty(); pending.pop_front()) {
    const std::function<void()> call = std::move(pending.front());
    lock.unlock();
    call();
    lock.lock();
  }
  running = false;
}

bool hasPendingHostCalls() { return finishedHostCalls != queuedHostCalls; }

void Stream::callOnHost(std::function<void()> function) {
  // A flush would wait for ever on an event that is not yet set.
  if (set_.clContext().device().quirks.runsCommandsInFlush) {
    mark().wait();
    return function();
  }
  const std::lock_guard lock(hostCalls_->mutex);
  const opencl::Event before = mark();
  const opencl::Event done(cl().CreateUserEvent.create(set_.clContext().get()));
  waitFor(done);
  ++queuedHostCalls;
  hostCalls_->pending.emplace_back([before, done, function = std::move(function)] {
    cl_event raw = before.get();
    if (cl().WaitForEvents.unchecked(1, &raw) == CL_SUCCESS) function();
    ++finishedHostCalls;
    cl().SetUserEventStatus.unchecked(done.get(), CL_COMPLETE);
  });
  if (!std::exchange(hostCalls_->running, true)) std::thread(&HostCalls::runAll, hostCalls_).detach();
}

void Stream::retain(std::vector<char> bytes) {
  std::unique_lock lock(mutex_);
  for (; !retained_.empty() && retained_.front().first <= completed_; retained_.pop_front())
    retainedBytes_ -= retained_.front().second.size();
  retainedBytes_ += bytes.size();
  retained_.emplace_back(submitted_, std::move(bytes));
  const bool tooMuch = retainedBytes_ > kMostRetainedBytes || retained_.size() > kMostRetainedBlocks;
  lock.unlock();
  if (tooMuch) finish();
}

void Stream::limitBacklog() {
  if (submitted_ - std::max(submittedAtCheckpoint_.load(), completed_.load()) < kCommandsPerCheckpoint) return;
  std::unique_lock lock(mutex_);
  submittedAtCheckpoint_ = submitted_.load();
  const opencl::Event previous = std::exchange(checkpoint_, newMarker(submittedAtCheckpoint_));
  lock.unlock();
  previous.wait();
}

void Stream::finish() {
  const std::uint64_t submitted = submitted_;
  if (submitted == completed_) return;
  cl().Finish(queue());
  noteCompletion(submitted);
}

bool Stream::isIdle() {
  const std::lock_guard lock(mutex_);
  const std::uint64_t submitted = submitted_;
  if (submitted == completed_) return true;
  const bool needsMarker = submittedAtLatestMark_ != submitted;
  if (needsMarker) {
    latestMark_ = newMarker(submitted);
    submittedAtLatestMark_ = submitted;
  }
  const bool idle = needsMarker ? completesAtOnce(latestMark_) : latestMark_.complete();
  if (idle) noteCompletion(submitted);
  return idle;
}

}  // namespace cu2cl::runtime
