#include "launch/access_checks.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "common/error.h"
#include "common/round_up.h"
#include "common/settings.h"
#include "context/context.h"

namespace cu2cl::runtime {

Address AccessChecks::state() {
  if (!settings().check) return 0;
  std::call_once(stateMade_, [&] {
    if (context_.memory().source().addressing() == Addressing::BufferOffset)
      return report("CU2CL_CHECK has no effect on " + context_.clContext().device().name + ", which has no addresses");
    state_ = context_.memory().allocate(Allocation::Kind::Internal, sizeof(CheckState));
  });
  return state_.address;
}

void AccessChecks::watch(const CheckedLaunch& launch, Stream& stream, const std::function<void()>& submit) {
  const std::lock_guard lock(mutex_);
  prepare(launch);
  submit();
  stream.finish();
  CheckState::Header header{};
  context_.memory().readNow(&header, state_, 0, sizeof header);
  holdsFaults_ = header.hasFaults != 0;
  if (holdsFaults_) reportFaults(launch, header.strays);
  if (header.strays == 0) return;
  context_.setStickyError(cudaErrorIllegalAddress);
  throw Error{cudaErrorIllegalAddress};
}

void AccessChecks::prepare(const CheckedLaunch& launch) {
  CheckState::Header header{.granule = launch.kernel.checkedGranule,
                            .threads = launch.block.x * launch.block.y * launch.block.z,
                            .dynamicShared = static_cast<std::uint32_t>(launch.dynamicSharedBytes)};
  provideBlockRecords(launch, header);
  listAllocations(header);
  const std::size_t owners = offsetof(CheckState, owners) + header.blockCount * sizeof(std::uint32_t);
  std::vector<char> bytes(holdsFaults_ ? offsetof(CheckState, scratch) : owners);
  std::memcpy(bytes.data(), &header, sizeof header);
  context_.memory().writeNow(state_, bytes.data(), bytes.size());
  holdsFaults_ = true;
}

/// Returns whether it had to move.
bool AccessChecks::reserve(Allocation& memory, std::size_t size) {
  if (memory.size >= size) return false;
  if (memory.size != 0) context_.memory().free(std::exchange(memory, {}));
  memory = context_.memory().allocate(Allocation::Kind::Internal, size);
  return true;
}

void AccessChecks::listAllocations(CheckState::Header& header) {
  std::vector<CheckedAllocation> allocations;
  for (const Allocation& memory : addressSpace().all()) {
    const bool isOurs = memory.address == table_.address || memory.address == blockRecords_.address;
    const Address written = memory.owner == &context_ ? context_.memory().watch().writtenWordsOf(memory) : 0;
    if (!isOurs) allocations.push_back({memory.address, memory.address + memory.size, written});
  }
  const std::size_t bytes = allocations.size() * sizeof allocations[0];
  if (reserve(table_, std::bit_ceil(bytes)) || allocations != listed_)
    context_.memory().writeNow(table_, allocations.data(), bytes);
  listed_ = std::move(allocations);
  header.allocations = table_.address;
  header.allocationCount = listed_.size();
}

/// One for each block that may be running at once.
void AccessChecks::provideBlockRecords(const CheckedLaunch& launch, CheckState::Header& header) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  const std::size_t sharedBytes = launch.kernel.staticSharedBytes + launch.dynamicSharedBytes;
  const std::size_t granules =
      header.granule != 0 ? sharedBytes / header.granule + CheckState::kMostSharedVariables : 0;
  header.blockBytes = roundUp(CheckState::kBlockRecordBytes + granules * CheckState::kBytesPerGranule, 128);
  const cudaDeviceProp& device = context_.properties();
  const std::size_t perMultiprocessor = context_.clContext().device().isCpu ? 4 : 32;
  header.blockCount = std::min({std::size_t{launch.grid.x} * launch.grid.y * launch.grid.z, CheckState::kMostBlocks,
                                device.multiProcessorCount * perMultiprocessor, kMostBytes / header.blockBytes});
  reserve(blockRecords_, std::size_t{header.blockCount} * header.blockBytes);
  header.blocks = blockRecords_.address;
}

void AccessChecks::reportFaults(const CheckedLaunch& launch, std::uint32_t strays) {
  CheckState::Faults faults{};
  context_.memory().readNow(faults.data(), state_, offsetof(CheckState, faults), sizeof faults);
  std::ranges::sort(faults, {}, &Fault::key);
  strays -= std::ranges::count_if(faults, &Fault::strays);
  const FaultReports reports(launch, context_.memory().watch().freed());
  for (const Fault& fault : faults) {
    if (fault.kind() == Fault::Kind::None || !reported_.insert(reports.identityOf(fault)).second) continue;
    const std::uint32_t more = fault.strays() ? std::exchange(strays, 0) : 0;
    report(reports.describe(fault) + (more > 0 ? "; " + std::to_string(more) + " more followed" : ""));
  }
}

}  // namespace cu2cl::runtime
