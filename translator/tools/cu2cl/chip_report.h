// What `--check --chip` says of each kernel.
#pragma once

#include "pipeline/program.h"
#include "targets/chips.h"

namespace cu2cl::tools {

struct ChipReport {
  bool isScheduled = false;
  std::optional<targets::KernelCost> cost;
  std::string error;  ///< Why it has none.
};

/// One for each kernel of the code.
std::vector<ChipReport> compileFor(const targets::Chip& chip, const pipeline::OpenClCode& code);

}  // namespace cu2cl::tools
