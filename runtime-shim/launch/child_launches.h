// Dynamic parallelism: the host runs what a kernel has launched, once that kernel has ended.
#pragma once

#include "launch/launch.h"

namespace cu2cl::runtime {

/// Waits for `parent`, which was the last to be launched in the stream, and queues all its descendants there.
void runChildren(const Function& parent, Stream& stream);

}  // namespace cu2cl::runtime
