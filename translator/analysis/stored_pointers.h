// Whether a kernel may reach memory that none of its arguments points into. The runtime must then name all memory to
// the driver, and a device with no real addresses cannot run it.
#pragma once

#include "ir/ir.h"

namespace cu2cl::analysis {

/// Whether the function's own code may come by a pointer that the host wrote into memory or into an integer. It may
/// answer yes in error, never no.
bool mayReadStoredPointer(const ir::Function& function);

/// Whether its own code may leave a pointer's value in global memory, in any shape. It may answer yes in error too.
bool mayStorePointer(const ir::Function& function);

}  // namespace cu2cl::analysis
