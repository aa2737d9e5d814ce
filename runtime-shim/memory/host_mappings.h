// Lets one launch use host memory that its device cannot reach directly.
#pragma once

#include <map>
#include <set>

#include "memory/memory.h"

namespace cu2cl::runtime {

/// The memory is mapped to the device just before the kernel and back just after, so such a launch is synchronous.
class HostMappings {
 public:
  explicit HostMappings(Memory& memory) : memory_(memory) {}

  /// What the kernel must be given for `address`. If that needs a mapping, it is noted.
  Address add(Address address) {
    return address == 0 || addresses_.isInDeviceMemory(address) ? address : addOther(address);
  }
  /// For a kernel that follows stored pointers, or was given a stray address.
  void addReachable();
  /// Looks for addresses in what is to be mapped, and adds their memory too after `addReachable`. All earlier writes to
  /// it must be done.
  void followStoredAddresses();

  /// Whether an address lay in no allocation. The kernel may well add to it and arrive in one.
  bool sawStrayAddress() const { return sawStrayAddress_; }
  bool sawOnlyDeviceMemory() const { return sawOnlyDeviceMemory_; }
  bool empty() const { return mirrors_.empty() && mappedSlabs_.empty(); }
  const std::set<std::shared_ptr<Slab>>& slabs() const { return mappedSlabs_; }
  void mapToDevice(cl_command_queue queue);
  /// Returns whether the kernel and the host have both changed a word of memory that is copied.
  bool mapToHost(cl_command_queue queue) const;

 private:
  Address addOther(Address address);

  Memory& memory_;
  const AddressSpace& addresses_ = addressSpace();
  std::map<Address, Allocation> mirrors_;
  std::map<Address, std::vector<char>> uploaded_;  ///< What each mirror held before the kernel.
  std::set<std::shared_ptr<Slab>> mappedSlabs_;
  bool sawStrayAddress_ = false;
  bool sawOnlyDeviceMemory_ = true;
  bool followsPointers_ = false;
};

}  // namespace cu2cl::runtime
