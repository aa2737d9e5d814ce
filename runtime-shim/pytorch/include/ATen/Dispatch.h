// Lets the AT_DISPATCH macros take `tensor.type()`, as they once did.
#pragma once
#pragma GCC system_header

#include_next <ATen/Dispatch.h>

namespace detail {

template <class TypeProperties>
auto scalar_type(const TypeProperties& type) -> decltype(type.scalarType()) {
  return type.scalarType();
}

}  // namespace detail
