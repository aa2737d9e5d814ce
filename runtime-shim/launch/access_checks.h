// CU2CL_CHECK=1: kernels are built with a check on each access, and each launch reports the first that failed.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "memory/address_space.h"

namespace cu2cl::runtime {

class Stream;

class AccessChecks {
 public:
  struct Fault {
    std::uint32_t line = 0;
    std::string access;  ///< In words.
    std::string thread;
    std::uint32_t count = 0;  ///< Of all faults in the launch.
  };

  explicit AccessChecks(Context& context) : context_(context) {}

  /// The address to build checked kernels with, or 0 if no checks are to be made.
  Address state();

  /// Calls `launch`, and waits for its kernel.
  std::optional<Fault> watch(Stream& stream, const std::function<void()>& launch);

 private:
  Context& context_;
  std::once_flag stateMade_;
  Allocation state_;
  std::mutex mutex_;
};

}  // namespace cu2cl::runtime
