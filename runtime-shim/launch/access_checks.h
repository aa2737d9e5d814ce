// CU2CL_CHECK=1: kernels are built with checks, and each launch is waited for and reports what they found.
#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "launch/fault_reports.h"

namespace cu2cl::runtime {

class Stream;

class AccessChecks {
 public:
  explicit AccessChecks(Context& context) : context_(context) {}

  /// The address of the state of the checks, or 0 if none are to be made.
  Address state();

  /// Calls `submit`, waits for its kernel, and reports each fault that is new. An access out of bounds then sets a
  /// sticky error, and throws it.
  void watch(const CheckedLaunch& launch, Stream& stream, const std::function<void()>& submit);

 private:
  void prepare(const CheckedLaunch& launch);
  void listAllocations(CheckState::Header& header);
  void provideBlockRecords(const CheckedLaunch& launch, CheckState::Header& header);
  bool reserve(Allocation& memory, std::size_t size);
  void reportFaults(const CheckedLaunch& launch, std::uint32_t strays);

  Context& context_;
  std::once_flag stateMade_;
  std::mutex mutex_;
  Allocation state_;
  Allocation table_;
  Allocation blockRecords_;
  std::vector<CheckedAllocation> listed_;  ///< What `table_` holds.
  bool holdsFaults_ = true;
  std::set<std::string> reported_;
};

}  // namespace cu2cl::runtime
