// The values of a launch's arguments, laid out as in CUDA's parameter buffer.
#pragma once

#include <vector>

#include "format/description.h"

namespace cu2cl::runtime {

struct ArgumentSlot {
  std::size_t offset = 0;
  std::size_t size = 0;
};

/// One for each of the CUDA kernel's own parameters.
std::vector<ArgumentSlot> argumentSlotsOf(const format::Kernel& kernel);

class KernelArguments {
 public:
  /// Copies the values from the address of each, or else from the one buffer that the driver API's `extra` names.
  KernelArguments(const format::Kernel& kernel, void** addresses, void** extra);
  KernelArguments(const KernelArguments&) = delete;

  void** addresses() { return addresses_.data(); }

 private:
  std::vector<char> bytes_;
  std::vector<void*> addresses_;
};

}  // namespace cu2cl::runtime
