#include "launch/fault_reports.h"

#include <algorithm>
#include <sstream>

#include "format/checks.h"
#include "programs/origins.h"

namespace cu2cl::runtime {
namespace {

using Kind = Fault::Kind;

std::string tupleOf(std::uint64_t rank, dim3 size) {
  return '(' + std::to_string(rank % size.x) + ',' + std::to_string(rank / size.x % size.y) + ',' +
         std::to_string(rank / size.x / size.y) + ')';
}

std::string hexadecimal(std::uint64_t value) { return (std::ostringstream() << "0x" << std::hex << value).str(); }

std::string bytes(std::size_t count) { return std::to_string(count) + (count == 1 ? " byte" : " bytes"); }

bool writes(std::uint32_t use) { return (use & format::checks::kWrites) != 0; }

std::string accessOf(const Fault& fault) { return (writes(fault.use) ? "write of " : "read of ") + bytes(fault.size); }

std::string offsetIn(const std::string& object, std::uint64_t offset, std::size_t size) {
  return "at offset " + std::to_string(static_cast<std::int64_t>(offset)) + " of " + object + " of " + bytes(size);
}

std::string offsetIn(const Allocation& memory, Address address) {
  return offsetIn("an allocation", address - memory.address, memory.size);
}

std::string strayIn(const char* object, const Fault& fault) {
  return "made an out-of-bounds " + accessOf(fault) + ' ' + offsetIn(object, fault.address, fault.objectSize);
}

}  // namespace

std::string FaultReports::lineOf(std::uint32_t site) const {
  const std::vector<std::string>& lines = launch_.kernel.checkedLines;
  if (lines.empty()) return describeCheckedLine(site, launch_.code);
  return site < lines.size() ? lines[site] : launch_.kernel.location;
}

std::string FaultReports::threadOf(std::uint32_t rank) const { return "thread " + tupleOf(rank, launch_.block); }

std::string FaultReports::strayInGlobal(const Fault& fault) const {
  const auto freed = std::ranges::find_if(freed_, [&](const Allocation& old) { return old.holds(fault.address, 1); });
  if (freed != freed_.end())
    return "made a " + accessOf(fault) + ' ' + offsetIn(*freed, fault.address) + " that was freed";

  const auto distanceTo = [&](const Allocation& memory) {
    return std::min(memory.address - fault.address, fault.address - memory.address - memory.size + fault.size);
  };
  const std::vector<Allocation> allocations = addressSpace().all();
  const Allocation& nearest = *std::ranges::min_element(allocations, {}, distanceTo);
  const bool isNear =
      nearest.kind != Allocation::Kind::Mirror && distanceTo(nearest) <= std::max<std::size_t>(nearest.size, 4096);
  return "made an out-of-bounds " + accessOf(fault) + ' ' +
         (isNear ? offsetIn(nearest, fault.address)
                 : "at " + hexadecimal(fault.address) + ", which is in no allocation");
}

std::string FaultReports::whatHappened(const Fault& fault) const {
  const std::string other = threadOf(fault.otherThread);
  switch (fault.kind()) {
  case Kind::StraysInGlobal: return strayInGlobal(fault);
  case Kind::StraysInShared: return strayIn("a shared variable", fault);
  case Kind::StraysInDynamic: return strayIn("dynamic shared memory", fault);
  case Kind::StraysInPrivate: return strayIn("a private variable", fault);
  case Kind::UnsetGlobal:
    return "read " + bytes(fault.size) + " of uninitialised device memory " +
           offsetIn(addressSpace().containing(fault.address).value_or(Allocation()), fault.address);
  case Kind::UnsetShared:
    return "read " + bytes(fault.size) + " of uninitialised shared memory at offset " + std::to_string(fault.address);
  case Kind::Race:
    return std::string("has a race in shared memory, with no barrier between a ") +
           (writes(fault.otherUse) ? "write" : "read") + " at " + lineOf(fault.otherSite) + " by " + other +
           " and this " + (writes(fault.use) ? "write" : "read");
  case Kind::OtherBarrier: return "waited at this barrier while " + other + " waited at " + lineOf(fault.otherSite);
  case Kind::MissedBarrier: return "waited at this barrier while " + other + " passed it by";
  case Kind::NotInMask: return "gave the mask " + hexadecimal(fault.address) + ", which lacks its own lane";
  case Kind::MissedMask: return "gave a mask that names " + other + ", which did not come with that mask";
  case Kind::None: break;
  }
  return {};
}

std::string FaultReports::describe(const Fault& fault) const {
  // Checks that were edited into a text see only work-items.
  const bool knowsThread = !launch_.kernel.checkedLines.empty() || launch_.kernel.foldingEntry.empty();
  return lineOf(fault.site()) + ": kernel '" + launch_.kernel.name + "' " + whatHappened(fault) +
         (knowsThread ? ", in " + threadOf(fault.thread) + " of block " + tupleOf(fault.block, launch_.grid) : "");
}

std::string FaultReports::identityOf(const Fault& fault) const {
  const bool hasTwoLines = fault.kind() == Kind::Race || fault.kind() == Kind::OtherBarrier;
  const std::uint32_t otherSite = hasTwoLines ? fault.otherSite : fault.site();
  return launch_.kernel.name + ' ' + std::to_string(static_cast<int>(fault.kind())) + ' ' +
         lineOf(std::min(fault.site(), otherSite)) + ' ' + lineOf(std::max(fault.site(), otherSite));
}

}  // namespace cu2cl::runtime
