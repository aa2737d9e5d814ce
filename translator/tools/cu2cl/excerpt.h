// Cuts OpenCL C down to what a reader of `--kernels-only` output needs.
#pragma once

#include <cstdint>
#include <string>

#include "pipeline/program.h"

namespace cu2cl::tools {

enum class Devices : std::uint8_t { All, WithWarps, WithPtx, None };

/// Where the kernel's plain form is right. Elsewhere the excerpt hides that form.
Devices devicesFor(const format::Kernel& kernel);

bool hasPortableScheduledForm(const format::Kernel& kernel);

/// The support library and then the code, without what no kernel uses. The scheduled forms that serve only the shim,
/// for blocks larger than a work-group, are left out too.
std::string excerptOf(const pipeline::OpenClCode& code);

}  // namespace cu2cl::tools
