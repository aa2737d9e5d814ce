// Thrust, CUB and libcu++. CCCL needs C++17 and has dropped many old names, so some sources get Thrust and CUB 1.x.
#pragma once

#include <string_view>

#include "diagnostics/diagnostic.h"

namespace cu2cl::tools {

bool isOfCccl(std::string_view header);

/// What to install for a header of CCCL that was not found; empty if CCCL is there.
std::string adviceOnMissingCccl();

/// `standard` is such as `gnu++14`.
bool isTooOldForCccl(std::string_view standard);

/// Whether 1.x is installed, and a parse that failed with CCCL read or missed a header of Thrust or CUB.
bool mayBeForThrust1(const std::vector<std::string>& filesRead, const diagnostics::Diagnostics& diagnostics);

/// Tells the user why 1.x was taken.
diagnostics::Diagnostic noteOnThrust1(const diagnostics::Diagnostic& errorWithCccl);

}  // namespace cu2cl::tools
