// Loads and stores of elements whose type is known only at the launch, so that one kernel serves a family of types.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

#include "kernels.h"

namespace cu2cl::pytorch::kernels {

using Integer = std::int64_t;

constexpr int kThreads = 256;

constexpr unsigned divideUp(std::int64_t count, int unit) { return static_cast<unsigned>((count + unit - 1) / unit); }

inline __device__ unsigned threadIndex() { return blockIdx.x * kThreads + threadIdx.x; }

/// Calls `use` with a value of the type.
template <class Use>
void withReal(Arithmetic arithmetic, Use use) {
  if (arithmetic == Arithmetic::Float) return use(float{});
  use(double{});
}

template <class Use>
void withNumber(Arithmetic arithmetic, Use use) {
  if (arithmetic == Arithmetic::Integer) return use(Integer{});
  withReal(arithmetic, use);
}

template <class Stored>
__device__ Stored& at(const void* data, Integer offset) {
  return static_cast<Stored*>(const_cast<void*>(data))[offset];
}

template <class T>
__device__ T load(const void* data, Type type, Integer offset) {
  if (type == Type::Bool) return at<std::uint8_t>(data, offset) != 0;
  if constexpr (std::is_same_v<T, float>) {
    if (type == Type::Half) return __half2float(at<__half>(data, offset));
    if (type == Type::BFloat16) return __bfloat162float(at<__nv_bfloat16>(data, offset));
  } else if constexpr (std::is_same_v<T, Integer>) {
    if (type == Type::UInt8) return at<std::uint8_t>(data, offset);
    if (type == Type::Int8) return at<std::int8_t>(data, offset);
    if (type == Type::Int16) return at<std::int16_t>(data, offset);
    if (type == Type::Int32) return at<std::int32_t>(data, offset);
  }
  return at<T>(data, offset);
}

template <class Stored, class T>
__device__ void storeAs(void* data, Integer offset, T value) {
  at<Stored>(data, offset) = static_cast<Stored>(value);
}

template <class T>
__device__ void store(void* data, Type type, Integer offset, T value) {
  if (type == Type::Bool) return storeAs<bool>(data, offset, value);
  if constexpr (std::is_same_v<T, float>) {
    if (type == Type::Half) return storeAs<__half>(data, offset, value);
    if (type == Type::BFloat16) return storeAs<__nv_bfloat16>(data, offset, value);
  } else if constexpr (std::is_same_v<T, Integer>) {
    if (type == Type::UInt8 || type == Type::Int8) return storeAs<std::uint8_t>(data, offset, value);
    if (type == Type::Int16) return storeAs<std::int16_t>(data, offset, value);
    if (type == Type::Int32) return storeAs<std::int32_t>(data, offset, value);
  }
  storeAs<T>(data, offset, value);
}

/// Divides numbers below 2^31 by multiplying, after Granlund and Montgomery.
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(unsigned value) : value_(value) {
    while ((1u << shift_) < value) ++shift_;
    multiplier_ = static_cast<unsigned>((std::uint64_t{(1u << shift_) - value} << 32) / value + 1);
  }

  /// Divides `number`, and returns the remainder.
  __device__ int takeDigit(unsigned& number) const {
    const unsigned quotient = (__umulhi(number, multiplier_) + number) >> shift_;
    const unsigned remainder = number - quotient * value_;
    number = quotient;
    return remainder;
  }

 private:
  unsigned value_ = 1;
  unsigned multiplier_ = 1;
  unsigned shift_ = 0;
};

}  // namespace cu2cl::pytorch::kernels
