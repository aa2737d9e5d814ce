#include "programs/progress.h"

#include <atomic>
#include <condition_variable>
#include <string>

#include "os/os.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Clock::duration kPatience = 1s;
constexpr Clock::duration kTick = 100ms;

thread_local bool isHidden = false;
std::atomic<Clock::rep> earlierTicks = 0;

void display(const std::stop_token& stop, Clock::time_point start) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  bool isShown = false;
  while (!never.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); })) {
    const Clock::duration spent = Clock::duration(earlierTicks) + (Clock::now() - start);
    if (spent < kPatience) continue;
    showStatus("cu2cl: building kernels for their first use, " + std::to_string(spent / 1s) + " s so far");
    isShown = true;
  }
  if (isShown) showStatus("");
}

}  // namespace

void showStatus(std::string_view text) {
  constexpr std::string_view kSaveCursorAndStopWrapping = "\0337\033[?7l";
  constexpr std::string_view kClearRestAndRestore = "\033[K\033[?7h\0338";
  if (!os::errorsGoToTerminal()) return;
  os::writeError(std::string(kSaveCursorAndStopWrapping).append(text).append(kClearRestAndRestore));
}

BuildProgress::BuildProgress() {
  if (!isHidden && os::errorsGoToTerminal()) display_ = std::jthread(display, start_);
}

BuildProgress::~BuildProgress() {
  if (!display_.joinable()) return;
  display_.request_stop();
  display_.join();
  earlierTicks += (Clock::now() - start_).count();
}

void BuildProgress::hideInThisThread() { isHidden = true; }

}  // namespace cu2cl::runtime
