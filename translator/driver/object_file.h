#pragma once

#include "driver/system.h"

namespace cu2cl::driver {

bool definesMain(const Path& object);

}  // namespace cu2cl::driver
