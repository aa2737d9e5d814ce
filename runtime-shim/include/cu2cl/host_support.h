// What rewritten host code is built on. Ports that users keep include it, so it may grow and never changes.
#pragma once

#include <typeinfo>

#include "../cuda_runtime.h"
#include "registration.h"

namespace cu2cl {

// A kernel template's key ends with the mangled name of its arguments, spelled as types.
template <class...>
struct Arguments {};
template <class T, T>
struct Value {};

}  // namespace cu2cl

#ifdef __CU2CL_PARSER__
// The parser reads `k<<<config>>>(arguments)` as `k(arguments), __cu2cl_launch(config)`.
__host__ __device__ void __cu2cl_launch(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = 0);
#endif
