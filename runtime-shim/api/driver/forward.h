// Calls a function of the runtime API with the driver API's arguments, whose types have the same values and layouts.
#pragma once

#include <bit>

#include "api/driver/entry.h"

namespace cu2cl::driver_api {

template <class To, class From>
To convertArgument(From value) {
  using Target = std::remove_pointer_t<To>;
  using Source = std::remove_pointer_t<From>;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): what is pointed to may itself be a handle.
  if constexpr (requires { sizeof(Target) + sizeof(Source); }) static_assert(sizeof(Target) == sizeof(Source));
  return std::bit_cast<To>(value);
}

template <class... Parameters, class... Arguments>
CUresult forward(cudaError_t (*function)(Parameters...), Arguments... arguments) {
  return enterWithoutContext([&] { return function(convertArgument<Parameters>(arguments)...); });
}

}  // namespace cu2cl::driver_api
