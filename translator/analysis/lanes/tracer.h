// Runs through a kernel's statements with symbolic values.
#pragma once

#include <memory>

#include "analysis/lanes/trace.h"

namespace cu2cl::analysis::lanes {

/// Null if the kernel is too large, or jumps backward or into a loop. Its pointers must have their spaces.
std::unique_ptr<Trace> traceOf(const ir::Function& kernel);

}  // namespace cu2cl::analysis::lanes
