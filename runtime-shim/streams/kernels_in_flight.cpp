#include "streams/kernels_in_flight.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "os/os.h"

namespace cu2cl::runtime {
namespace {

std::atomic<bool> isWatching = false;

struct Census {
  std::mutex mutex;
  std::list<const KernelsInFlight*> members;
};

Census& census() {
  static Census& instance = *new Census;
  return instance;
}

}  // namespace

KernelsInFlight::KernelsInFlight() {
  const std::lock_guard lock(census().mutex);
  place_ = census().members.insert(census().members.end(), this);
}

KernelsInFlight::~KernelsInFlight() {
  const std::lock_guard lock(census().mutex);
  census().members.erase(place_);
}

void KernelsInFlight::add(std::string_view name) {
  if (isWatching) os::noteHostThread();
  const void* place = name.data();
  if (latest_.load(std::memory_order_relaxed) == place) return;
  name = name.substr(0, names_[0].size() - 1);
  const std::lock_guard lock(mutex_);
  latest_.store(place, std::memory_order_relaxed);
  const std::size_t count = count_;
  const auto isName = [&](const auto& known) { return known.data() == name; };
  if (count > kMostNames || std::any_of(names_.begin(), names_.begin() + count, isName)) return;
  if (count < kMostNames) names_[count][name.copy(names_[count].data(), name.size())] = '\0';
  ++count_;
}

void KernelsInFlight::clear() {
  const std::lock_guard lock(mutex_);
  count_ = 0;
  latest_.store(nullptr, std::memory_order_relaxed);
}

template <class Write>
void KernelsInFlight::describeTo(Write write) const {
  const std::size_t count = count_;
  for (std::size_t i = 0; i < count; ++i) {
    write(i == 0 ? "\n  in flight in one stream: " : ", ");
    write(i < kMostNames ? names_[i].data() : "and others");
  }
}

std::string KernelsInFlight::describe() {
  const std::lock_guard lock(mutex_);
  std::string text;
  describeTo([&](std::string_view part) { text += part; });
  return text;
}

/// The kernel may have overwritten the heap, and any lock may be held, so this uses neither.
void KernelsInFlight::reportFault(const void* address) {
  const std::list<const KernelsInFlight*>& all = census().members;
  if (std::ranges::all_of(all, [](const KernelsInFlight* stream) { return stream->count_ == 0; })) return;
  std::array<char, 2 * sizeof address> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), reinterpret_cast<std::uintptr_t>(address), 16).ptr;
  os::writeError("cu2cl: a kernel or a copy faulted at address 0x");
  os::writeError({digits.begin(), end});
  os::writeError(" (cudaErrorIllegalAddress), which on a CPU ends the process");
  for (const KernelsInFlight* stream : all) stream->describeTo(os::writeError);
  os::writeError("\n");
}

void KernelsInFlight::reportAbort() {
  const std::list<const KernelsInFlight*>& all = census().members;
  if (std::ranges::all_of(all, [](const KernelsInFlight* stream) { return stream->count_ == 0; })) return;
  os::writeError("cu2cl: the driver is ending the process, as it does when a kernel faults (cudaErrorIllegalAddress)");
  for (const KernelsInFlight* stream : all) stream->describeTo(os::writeError);
  os::writeError("\n");
}

void KernelsInFlight::watchForAbort() {
  isWatching = true;
  os::onAbortOutsideHostCode(reportAbort);
}

void KernelsInFlight::watchForFaultsInProcess() {
  isWatching = true;
  os::onFaultOutsideHostCode(reportFault);
}

}  // namespace cu2cl::runtime
