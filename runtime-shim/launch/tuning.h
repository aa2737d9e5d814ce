// The ways to build a specialised kernel that may or may not be faster, so that only a trial tells.
#pragma once

#include <chrono>

#include "launch/assumptions.h"

namespace cu2cl::runtime {

struct Tuning {
  bool usesConstantBank = false;
  std::uint32_t mergedBlocks = 1;  ///< How many neighbouring blocks a work-group runs, one after another.
  bool spendsRegisters = false;    ///< It takes all that help, though fewer blocks then fit on a multiprocessor.

  bool operator==(const Tuning&) const = default;
};

/// Those to try for launches that last `time`, in the order of their promise. A time of 0 makes all that is allowed
/// look promising.
std::vector<Tuning> tuningsFor(const format::Kernel& kernel, const Assumptions& assumptions,
                               const targets::Profile& device, std::chrono::nanoseconds time);

/// For a program that the assumptions have been applied to.
ProgramSource tuned(ProgramSource program, const std::string& entry, const Assumptions& assumptions,
                    const Tuning& tuning);

std::ostream& operator<<(std::ostream& stream, const Tuning& tuning);
std::istream& operator>>(std::istream& stream, Tuning& tuning);

/// Such as `, 4 blocks in a group`; empty for the plain tuning.
std::string describe(const Tuning& tuning);

}  // namespace cu2cl::runtime
