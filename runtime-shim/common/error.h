// How the runtime fails: inside by exceptions, which the entry points turn into CUDA's codes.
#pragma once

#include <cstdio>
#include <string>

#include "driver_types.h"

namespace cu2cl::runtime {

struct Error {
  cudaError_t code;
};

inline void require(bool condition, cudaError_t code = cudaErrorInvalidValue) {
  if (!condition) throw Error{code};
}

/// Tells the user what an error code alone cannot. Many programs never look at the code.
inline void report(const std::string& message) { std::fprintf(stderr, "cu2cl: %s\n", message.c_str()); }

}  // namespace cu2cl::runtime
