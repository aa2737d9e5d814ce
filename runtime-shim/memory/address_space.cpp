#include "memory/address_space.h"

#include <algorithm>
#include <array>
#include <mutex>

namespace cu2cl::runtime {

bool AddressSpace::add(const Allocation& allocation) {
  const std::lock_guard lock(mutex_);
  const auto after = allocations_.lower_bound(allocation.address + allocation.size);
  if (after != allocations_.begin()) {
    const Allocation& before = std::prev(after)->second;
    if (before.address + before.size > allocation.address) return false;
  }
  return allocations_.emplace(allocation.address, allocation).second;
}

bool AddressSpace::remove(Address address) {
  const std::lock_guard lock(mutex_);
  ++removals_;
  return allocations_.erase(address) > 0;
}

void AddressSpace::removeAllOf(const Context& owner) {
  const std::lock_guard lock(mutex_);
  ++removals_;
  std::erase_if(allocations_, [&](const auto& entry) { return entry.second.owner == &owner; });
}

std::vector<Allocation> AddressSpace::all() const {
  const std::shared_lock lock(mutex_);
  std::vector<Allocation> allocations;
  allocations.reserve(allocations_.size());
  for (const auto& [address, allocation] : allocations_) allocations.push_back(allocation);
  return allocations;
}

std::optional<Allocation> AddressSpace::containing(Address address) const {
  std::optional<Allocation> found = touching(address);
  return found && found->holds(address, 1) ? found : std::nullopt;
}

std::optional<Allocation> AddressSpace::touching(Address address) const {
  const std::shared_lock lock(mutex_);
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin() || !std::prev(after)->second.holds(address, 0)) return std::nullopt;
  return std::prev(after)->second;
}

bool AddressSpace::isInDeviceMemory(Address address) const {
  struct Seen {
    const AddressSpace* space = nullptr;
    Address address = 0;
    std::uint64_t removals = 0;

    bool operator==(const Seen&) const = default;
  };
  constexpr Address kAlignment = 256;
  constexpr std::size_t kPrime = 61;
  thread_local std::array<Seen, kPrime> recent;
  Seen& slot = recent[address / kAlignment % kPrime];
  const Seen now = {this, address, removals_};
  if (slot == now) return true;
  const std::optional<Allocation> found = containing(address);
  if (!found || (found->kind != Allocation::Kind::Device && found->kind != Allocation::Kind::Internal)) return false;
  slot = now;
  return true;
}

std::optional<Allocation> AddressSpace::nearest(Address address,
                                                const std::function<bool(const Allocation&)>& counts) const {
  const auto entryCounts = [&](const auto& entry) { return counts(entry.second); };
  const std::shared_lock lock(mutex_);
  const auto split = allocations_.upper_bound(address);
  const auto above = std::find_if(split, allocations_.end(), entryCounts);
  const auto below = std::find_if(std::reverse_iterator(split), allocations_.rend(), entryCounts);
  if (below == allocations_.rend()) return above == allocations_.end() ? std::nullopt : std::optional(above->second);
  const Allocation& lower = below->second;
  if (above == allocations_.end() || lower.holds(address, 0)) return lower;
  return address - lower.address - lower.size <= above->first - address ? lower : above->second;
}

AddressSpace& addressSpace() {
  static AddressSpace& instance = *new AddressSpace;
  return instance;
}

}  // namespace cu2cl::runtime
