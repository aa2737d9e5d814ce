// Which of a kernel's forms a translation is to have.
#pragma once

namespace cu2cl::format {

/// Passes that only some drivers' compilers need. Nothing that is stored has had them.
struct WorkArounds {
  bool loadsRecordArguments = false;
  bool shieldsUnrolledCounters = false;
};

/// The plain form is always there.
struct Forms {
  bool inStep = true;  ///< Those for devices whose lanes run in step, or in sub-groups.
  bool scheduled = true;
  bool lanes = true;  ///< Only together with `scheduled`.
  bool softDouble = true;
  bool checks = false;  ///< Each of them is to check its accesses and its waits.
  WorkArounds workArounds;
};

}  // namespace cu2cl::format
