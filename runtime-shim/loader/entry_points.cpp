// A function for each of the runtime's, which passes the call on.
#include <atomic>
#include <type_traits>

#include "loader/attach.h"
#include "loader/loader.h"
#include "loader/runtime_headers.h"
#include "loader/signature.h"

namespace {

/// What a call gives when there is no runtime to take it.
template <class Result>
Result refusal() {
  if constexpr (std::is_enum_v<Result>) {
    return static_cast<Result>(cudaErrorInsufficientDriver);  // Both APIs have this code.
  } else if constexpr (std::is_same_v<Result, const char*>) {
    return "cu2cl's runtime could not be loaded";
  } else {
    return Result();
  }
}

template <class Result, class... Arguments>
Result forward(std::atomic<void*>& function, const char* name, Arguments... arguments) {
  if (!function) function = cu2cl::loader::findFunction(name);
  if (!function) return refusal<Result>();
  return reinterpret_cast<Result (*)(Arguments...)>(function.load())(arguments...);
}

}  // namespace

// The headers declare each function visible. As under nvcc, a file that links the static library exports none of them.
#ifdef CU2CL_STATIC
#define CU2CL_SET_VISIBILITY(symbol) __asm__(".hidden " #symbol);
#else
#define CU2CL_SET_VISIBILITY(symbol)
#endif

#define CU2CL_FORWARD_AS(symbol, name, count)                                                                  \
  extern "C" __attribute__((visibility("default"))) CU2CL_RESULT(name) symbol(CU2CL_PARAMETERS(name, count)) { \
    static std::atomic<void*> function = nullptr;                                                              \
    return CU2CL_CALL(forward<CU2CL_RESULT(name)>, function, #symbol, CU2CL_ARGUMENTS(count));                 \
  }                                                                                                            \
  CU2CL_SET_VISIBILITY(symbol)
#define CU2CL_CALL(callee, function, name, ...) callee(function, name __VA_OPT__(, ) __VA_ARGS__)

#define CU2CL_FORWARD(name, count) CU2CL_FORWARD_AS(name, name, count)
#include "entry_points.inc"
CU2CL_FORWARD(cu2clAttach, 1)

#define CU2CL_FORWARD_PER_THREAD(name, count) CU2CL_FORWARD_AS(name##_ptsz, name, count)
CU2CL_CALLS_ON_STREAMS(CU2CL_FORWARD_PER_THREAD)
