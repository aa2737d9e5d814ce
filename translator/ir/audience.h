#pragma once

#include <cstdint>

namespace cu2cl::ir {

/// Who the OpenCL C is for.
enum class Audience : std::uint8_t {
  Driver,
  Maintainer,  ///< Of a port.
  HostCode,    ///< A person's own, which launches the kernels by name.
};

}  // namespace cu2cl::ir
