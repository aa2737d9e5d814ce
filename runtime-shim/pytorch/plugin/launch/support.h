// What the kernels can take.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>

#include <climits>

#include "kernels/kernels.h"

namespace cu2cl::pytorch {

/// Sends the operator to the host, whose kernel either serves the call or raises PyTorch's own error for it. It must be
/// thrown before an argument is written.
struct Declined {};

inline void require(bool condition) {
  if (!condition) throw Declined();
}

inline std::optional<kernels::Type> typeOf(at::ScalarType type) {
  switch (type) {
  case at::kBool: return kernels::Type::Bool;
  case at::kByte: return kernels::Type::UInt8;
  case at::kChar: return kernels::Type::Int8;
  case at::kShort: return kernels::Type::Int16;
  case at::kInt: return kernels::Type::Int32;
  case at::kLong: return kernels::Type::Int64;
  case at::kHalf: return kernels::Type::Half;
  case at::kBFloat16: return kernels::Type::BFloat16;
  case at::kFloat: return kernels::Type::Float;
  case at::kDouble: return kernels::Type::Double;
  default: return std::nullopt;
  }
}

inline kernels::Arithmetic arithmeticOf(at::ScalarType type) {
  require(typeOf(type).has_value());
  return kernels::arithmeticOf(*typeOf(type));
}

/// Whether its memory holds its values as they are, in a type that kernels know.
inline bool isPlain(const at::Tensor& tensor) {
  return tensor.layout() == at::kStrided && typeOf(tensor.scalar_type()) && !tensor.is_neg() &&
         !tensor._is_zerotensor();
}

/// Kernels count in 32 bits.
inline int narrow(int64_t number) {
  require(number >= INT_MIN && number <= INT_MAX);
  return static_cast<int>(number);
}

/// Calls a function of kernels.h on the current stream.
template <class Function, class... Arguments>
void launch(Function function, const Arguments&... arguments) {
  function(arguments..., c10::cuda::getCurrentCUDAStream());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

}  // namespace cu2cl::pytorch
