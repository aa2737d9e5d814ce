// Puts what a kernel's checks have found into words.
#pragma once

#include <string>

#include "launch/check_state.h"
#include "memory/address_space.h"
#include "programs/device_code.h"
#include "vector_types.h"

namespace cu2cl::runtime {

struct CheckedLaunch {
  const format::Kernel& kernel;
  const DeviceCode& code;
  dim3 grid;
  dim3 block;
  std::size_t dynamicSharedBytes = 0;
};

class FaultReports {
 public:
  FaultReports(const CheckedLaunch& launch, std::vector<Allocation> freed)
      : launch_(launch), freed_(std::move(freed)) {}

  std::string describe(const Fault& fault) const;
  /// The same for faults that one report stands for.
  std::string identityOf(const Fault& fault) const;

 private:
  std::string lineOf(std::uint32_t site) const;
  std::string threadOf(std::uint32_t rank) const;
  std::string whatHappened(const Fault& fault) const;
  std::string strayInGlobal(const Fault& fault) const;

  const CheckedLaunch& launch_;
  std::vector<Allocation> freed_;
};

}  // namespace cu2cl::runtime
