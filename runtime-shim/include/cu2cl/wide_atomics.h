/* Part of device_functions.h: atomicCAS and atomicExch on 16 bytes. OpenCL has nothing so wide, so they take a lock. */
#pragma once

#include <type_traits>

namespace cu2cl {
namespace wide_atomics {

template <class __T>
using IfWide = typename std::enable_if<sizeof(__T) == 16 && alignof(__T) >= 16, __T>::type;

/* With no expected value, it always exchanges. */
template <class __T>
__device__ __T exchange(__T* address, const __T* expected, const __T& value) {
  static unsigned locks[256];
  unsigned* lock = &locks[(size_t)address / sizeof(__T) % 256];
  volatile unsigned long long* words = (volatile unsigned long long*)address;
  const unsigned long long* wanted = (const unsigned long long*)expected;
  __T old = value;
  unsigned long long* found = (unsigned long long*)&old;
  for (bool isDone = false; !isDone;) {
    if (atomicCAS(lock, 0u, 1u) != 0) continue;
    __threadfence();
    found[0] = words[0];
    found[1] = words[1];
    if (expected == nullptr || (found[0] == wanted[0] && found[1] == wanted[1])) {
      words[0] = ((const unsigned long long*)&value)[0];
      words[1] = ((const unsigned long long*)&value)[1];
    }
    __threadfence();
    atomicExch(lock, 0u);
    isDone = true;
  }
  return old;
}

}  // namespace wide_atomics
}  // namespace cu2cl

#define __CU2CL_WIDE_ATOMICS(scope)                                                                     \
  template <class __T>                                                                                  \
  __device__ cu2cl::wide_atomics::IfWide<__T> atomicCAS##scope(__T* address, __T expected, __T value) { \
    return cu2cl::wide_atomics::exchange(address, &expected, value);                                    \
  }                                                                                                     \
  template <class __T>                                                                                  \
  __device__ cu2cl::wide_atomics::IfWide<__T> atomicExch##scope(__T* address, __T value) {              \
    return cu2cl::wide_atomics::exchange<__T>(address, nullptr, value);                                 \
  }
__CU2CL_WIDE_ATOMICS()
__CU2CL_WIDE_ATOMICS(_block)
#undef __CU2CL_WIDE_ATOMICS
