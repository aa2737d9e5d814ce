#pragma once

#include "reader/reading.h"

namespace cu2cl::reader {

/// Reads each kernel into the program, under the key that the host code has for it, and finds which of its parameters
/// the runtime supplies. Warns where the host code must change too.
void readKernels(Reading& reading, const format::Description& original);

}  // namespace cu2cl::reader
