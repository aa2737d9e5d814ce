#include "launch/launch_times.h"

#include <algorithm>
#include <thread>

#include "streams/stream.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using Duration = LaunchTimes::Duration;

/// How many launches may be queued behind the one that is waited for.
std::uint64_t leadFor(Duration usual) {
  constexpr Duration kEnoughWork = 1ms;
  return usual == 0ns ? 16 : std::clamp<std::int64_t>(kEnoughWork / usual, 2, 64);
}

/// The stream may be waiting for something that this thread is yet to do, so the wait must end.
bool completesSoon(const opencl::Event& event) {
  const auto deadline = std::chrono::steady_clock::now() + 250ms;
  while (!event.complete()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

}  // namespace

void LaunchTimes::collect() {
  try {
    for (; !pending_.empty() && pending_.front().event.complete(); pending_.pop_front()) {
      const auto& [event, listener, launch] = pending_.front();
      const Duration time(event.nanoseconds(CL_PROFILING_COMMAND_END) - event.nanoseconds(CL_PROFILING_COMMAND_START));
      if (listener) listener(time);
    }
  } catch (const opencl::Error&) {
    pending_.clear();  // A kernel has faulted, and the program hears of that elsewhere.
  }
}

void LaunchTimes::keepPace(Duration usual) {
  const auto isDue = [&] { return !pending_.empty() && launches_ - pending_.front().launch >= leadFor(usual); };
  try {
    while (isDue() && !hasWaitedInVain_ && !hasPendingHostCalls()) {
      hasWaitedInVain_ = !completesSoon(pending_.front().event);
      collect();
    }
  } catch (const opencl::Error&) {
    pending_.clear();
  }
}

bool LaunchTimes::needsPacer(Duration usual) const { return !hasWaitedInVain_ && launches_ % leadFor(usual) == 0; }

}  // namespace cu2cl::runtime
