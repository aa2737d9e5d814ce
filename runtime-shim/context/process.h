// When a process as a whole cannot use the runtime: beside another runtime, or after `fork`.
#pragma once

namespace cu2cl::runtime {

/// Throws CUDA's error if so. The cause has then been reported.
void requireUsableProcess();

/// Notes that the file which holds `client` uses this runtime, and looks for another that it could be confused with.
void admitClient(const void* client);

}  // namespace cu2cl::runtime
