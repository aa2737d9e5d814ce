// Lets one launch use host memory that its device cannot reach directly.
#pragma once

#include <map>
#include <set>

#include "core/memory.h"

namespace cu2cl::core {

/// The memory is handed over just before the kernel and taken back just after, so a launch with a loan is synchronous.
class HostLoans {
 public:
  explicit HostLoans(Memory& memory) : memory_(memory) {}

  /// What the kernel must be given for `address`. If that needs a loan, it is noted.
  Address lend(Address address);
  /// For a kernel that follows pointers, and so may arrive anywhere.
  void lendEverything();

  /// Whether an address lay in no allocation. The kernel may well add to it and arrive in one.
  bool sawStrayAddress() const { return sawStrayAddress_; }
  bool empty() const { return mirrors_.empty() && mappedSlabs_.empty(); }
  void handOver(cl_command_queue queue) const;
  void takeBack(cl_command_queue queue) const;

 private:
  Memory& memory_;
  std::map<Address, Allocation> mirrors_;
  std::set<std::shared_ptr<Slab>> mappedSlabs_;
  bool sawStrayAddress_ = false;
};

}  // namespace cu2cl::core
