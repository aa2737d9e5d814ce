// Under CU2CL_CHECK=1, what the program has allocated and not freed is reported as it exits.
#pragma once

namespace cu2cl::runtime {

/// Remembers who called.
void noteProgramsAllocation(const void* pointer);
void noteProgramsFree(const void* pointer);

}  // namespace cu2cl::runtime
