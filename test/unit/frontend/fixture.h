// Device code, from a few lines of CUDA.
#pragma once

#include <gmock/gmock.h>

#include "frontend/device_code.h"

namespace cu2cl::test {

struct Translated {
  frontend::DeviceCode code;
  std::string messages;
};

/// With a name for its unit, the source is relocatable.
Translated translate(const std::string& source, const std::string& unit = "");

}  // namespace cu2cl::test
