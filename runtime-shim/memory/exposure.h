// A kernel can reach memory that is not among its arguments only if an address of it has been stored where kernels
// read. Where reaching the host's memory means copying it, that is worth knowing.
#pragma once

#include <mutex>
#include <set>
#include <span>

#include "memory/address_space.h"

namespace cu2cl::runtime {

class Exposure {
 public:
  struct Range {
    Address start = 0;
    std::size_t size = 0;
  };

  /// Notes each of the ranges of which `bytes` hold an address, at any alignment.
  void scan(std::span<const char> bytes, std::vector<Range> ranges);
  bool has(Address start);

 private:
  std::mutex mutex_;
  std::set<Address> starts_;
};

}  // namespace cu2cl::runtime
