#include "common/forks.h"

#include <atomic>

#include "os/os.h"

namespace cu2cl::runtime {
namespace {

std::atomic<bool> isChild = false;

}  // namespace

void noteDriversStarted() {
  os::callInForkedChildren([] { isChild = true; });
}

bool isForkedChild() { return isChild; }

}  // namespace cu2cl::runtime
