// A child of `fork` has the runtime's state and none of its threads, nor its driver's.
#pragma once

namespace cu2cl::runtime {

void noteDriversStarted();
/// Whether the process was forked after that.
bool isForkedChild();

}  // namespace cu2cl::runtime
