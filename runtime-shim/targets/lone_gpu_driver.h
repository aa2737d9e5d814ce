// OpenCL's loader starts every driver that is installed, and one for CPUs takes longer than a GPU's to load.
#pragma once

namespace cu2cl::targets {

/// If just one installed driver can serve GPUs, and has one, the others are never loaded. Must precede any other use
/// of OpenCL.
void preferLoneGpuDriver();

}  // namespace cu2cl::targets
