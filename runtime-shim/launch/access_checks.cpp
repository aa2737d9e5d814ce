#include "launch/access_checks.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "common/error.h"
#include "common/settings.h"
#include "context/context.h"

namespace cu2cl::runtime {
namespace {

/// The start of `cu_check_state`.
struct State {
  std::uint64_t ranges;
  std::uint32_t rangeCount;
  std::uint32_t faults;
  std::uint64_t address;
  std::uint32_t size;
  std::uint32_t variableSize;
  std::uint32_t line;
  std::uint32_t isWrite;
  std::array<std::uint32_t, 3> block;
  std::array<std::uint32_t, 3> thread;
};
constexpr std::size_t kScratchBytes = 65536;

std::string tupleOf(const std::array<std::uint32_t, 3>& index) {
  return '(' + std::to_string(index[0]) + ',' + std::to_string(index[1]) + ',' + std::to_string(index[2]) + ')';
}

std::string describeAccess(const State& state, const std::vector<Allocation>& allocations) {
  std::ostringstream text;
  text << (state.isWrite ? "write" : "read");
  // A load or store with a cache hint is checked by its first byte.
  if (state.size > 1) text << " of " << state.size << " bytes";
  text << " at ";
  const auto addOffset = [&](Address start, std::size_t size, const char* what) {
    text << "offset " << static_cast<std::int64_t>(state.address - start) << " of " << what << " of " << size
         << " bytes";
  };
  if (state.variableSize != 0) {
    addOffset(0, state.variableSize, "a shared variable");
    return text.str();
  }
  const auto distanceTo = [&](const Allocation& memory) {
    return std::min(memory.address - state.address, state.address - memory.address - memory.size + state.size);
  };
  const Allocation& nearest = *std::ranges::min_element(allocations, {}, distanceTo);
  if (nearest.kind != Allocation::Kind::Mirror && distanceTo(nearest) <= std::max<std::size_t>(nearest.size, 4096)) {
    addOffset(nearest.address, nearest.size, "an allocation");
  } else {
    text << "0x" << std::hex << state.address << ", which is in no allocation";
  }
  return text.str();
}

}  // namespace

Address AccessChecks::state() {
  if (!settings().check) return 0;
  std::call_once(stateMade_, [&] {
    if (context_.memory().source().addressing() == Addressing::BufferOffset)
      return report("CU2CL_CHECK has no effect on " + context_.clContext().device().name + ", which has no addresses");
    state_ = context_.memory().allocate(Allocation::Kind::Internal, sizeof(State) + kScratchBytes);
  });
  return state_.address;
}

std::optional<AccessChecks::Fault> AccessChecks::watch(Stream& stream, const std::function<void()>& launch) {
  const std::lock_guard lock(mutex_);
  const std::vector<Allocation> allocations = addressSpace().all();
  std::vector<std::uint64_t> ranges;
  for (const Allocation& memory : allocations)
    ranges.insert(ranges.end(), {memory.address, memory.address + memory.size});

  const std::size_t bytes = ranges.size() * sizeof ranges[0];
  const Allocation table = context_.memory().allocate(Allocation::Kind::Internal, bytes);
  const auto release = [&](const Allocation* memory) { context_.memory().free(*memory); };
  const std::unique_ptr<const Allocation, decltype(release)> owner(&table, release);
  State state{.ranges = table.address, .rangeCount = static_cast<std::uint32_t>(allocations.size())};
  context_.memory().writeNow(table, ranges.data(), bytes);
  context_.memory().writeNow(state_, &state, sizeof state);
  launch();
  stream.finish();
  context_.memory().readNow(&state, state_, 0, sizeof state);
  if (state.faults == 0) return std::nullopt;
  return Fault{state.line, describeAccess(state, allocations),
               "thread " + tupleOf(state.thread) + " of block " + tupleOf(state.block), state.faults};
}

}  // namespace cu2cl::runtime
