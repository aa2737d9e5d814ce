#include "memory/host_mappings.h"

#include "memory/changes.h"

namespace cu2cl::runtime {

using opencl::cl;

namespace {

/// Code that counts from 1, or in the indices of a whole of which it has a part, passes `array - first`.
std::optional<Allocation> allocationBiasedTo(Address address) {
  std::optional<Allocation> found = addressSpace().nearest(address, [](const Allocation&) { return true; });
  const bool isClose = found && address - (found->address - found->size) <= 3 * found->size;
  return isClose ? found : std::nullopt;
}

}  // namespace

Address HostMappings::addOther(Address address) {
  sawOnlyDeviceMemory_ = false;
  std::optional<Allocation> found = addressSpace().touching(address);
  if (!found) {
    sawStrayAddress_ = true;
    found = allocationBiasedTo(address);
  }
  if (!found) return address;
  const bool isMirror = found->kind == Allocation::Kind::Mirror;
  if (!isMirror && (!found->onHost() || memory_.reachesDirectly(*found))) return address;
  if (!isMirror && memory_.reachesUnmapped(*found)) {
    mappedSlabs_.insert(found->slab);
    return address;
  }
  const Allocation mirror = isMirror ? *found : memory_.mirrorOf(*found);
  mirrors_.emplace(mirror.address, mirror);
  return mirror.address + (address - found->address);
}

void HostMappings::addReachable() {
  followsPointers_ = true;
  const auto isReachable = [&](Address start) { return sawStrayAddress_ || memory_.isExposed(start); };
  for (const Allocation& mirror : memory_.mirrors()) {
    if (isReachable(mirror.address)) mirrors_.emplace(mirror.address, mirror);
  }
  if (memory_.source().hostAccess() != HostAccess::Unmapped) return;
  for (const std::shared_ptr<Slab>& slab : memory_.hostSlabs()) {
    if (isReachable(slab->address)) mappedSlabs_.insert(slab);
  }
}

void HostMappings::followStoredAddresses() {
  std::set<Address> scanned;
  const auto scan = [&](Address start, std::size_t size) {
    if (scanned.insert(start).second) memory_.noteVisibleToKernels(pointerTo(start), size);
  };
  for (std::size_t count = 0; count != mirrors_.size() + mappedSlabs_.size();) {
    count = mirrors_.size() + mappedSlabs_.size();
    for (const auto& [address, mirror] : mirrors_) scan(mirror.mirrored, mirror.size);
    for (const std::shared_ptr<Slab>& slab : mappedSlabs_) {
      memory_.awaitCopies(*slab);
      scan(slab->address, slab->size);
    }
    if (followsPointers_) addReachable();
  }
}

void HostMappings::mapToDevice(cl_command_queue queue) {
  for (const auto& [address, mirror] : mirrors_) {
    const auto* host = static_cast<const char*>(pointerTo(mirror.mirrored));
    const std::vector<char>& bytes = uploaded_[address] = {host, host + mirror.size};
    mirror.slab->enqueueWrite(queue, CL_TRUE, address, bytes.data(), mirror.size);
  }
  for (const auto& slab : mappedSlabs_) cl().EnqueueSVMUnmap(queue, pointerTo(slab->address), 0, nullptr, nullptr);
}

bool HostMappings::mapToHost(cl_command_queue queue) const {
  for (const auto& slab : mappedSlabs_) {
    cl().EnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, pointerTo(slab->address), slab->size, 0, nullptr,
                       nullptr);
  }
  bool clashes = false;
  std::vector<char> bytes;
  for (const auto& [address, mirror] : mirrors_) {
    bytes.resize(mirror.size);
    mirror.slab->enqueueRead(queue, CL_TRUE, bytes.data(), address, mirror.size);
    clashes |= applyChanges(uploaded_.at(address), bytes, static_cast<char*>(pointerTo(mirror.mirrored)));
  }
  return clashes;
}

}  // namespace cu2cl::runtime
