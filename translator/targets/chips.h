// Compiling for an AMD GPU that is not there, with Clang and ROCm's device libraries.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

#include "format/description.h"

namespace cu2cl::targets {

/// What a kernel takes of a chip.
struct KernelCost {
  unsigned vectorRegisters = 0;
  unsigned scalarRegisters = 0;
  unsigned scratchBytes = 0;
  unsigned wavesPerUnit = 0;  ///< On one SIMD unit at once.
  unsigned instructions = 0;
};

class Chip {
 public:
  /// Throws if it is no chip, or if the compiler or its libraries are not installed.
  explicit Chip(std::string name);

  /// What the source must end with.
  std::string epilogue() const;
  /// Compiles the kernel's source to assembly, as the driver would for a launch with the usual block.
  std::vector<std::string> command(const format::Kernel& kernel, bool isScheduled, const std::string& source,
                                   const std::string& assembly) const;

  static KernelCost costIn(llvm::StringRef assembly);

 private:
  std::string name_;
  std::string compiler_;
  std::string libraries_;
};

}  // namespace cu2cl::targets
