// The types that kernels calculate in, and their conversions from and to those in memory.
#pragma once

#include <cuda_fp8.h>

#include <type_traits>

#include "cublas/matrix.h"

namespace cu2cl::cublas {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re, im;

  Complex() = default;
  __host__ __device__ Complex(Real real, Real imaginary = 0) : re(real), im(imaginary) {}

  friend __device__ bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
  friend __device__ Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend __device__ Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend __device__ Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  /// The divisor is scaled so that its square does not overflow.
  friend __device__ Complex operator/(Complex a, Complex b) {
    const Real size = fabs(b.re) + fabs(b.im);
    const Complex unit = {b.re / size, -b.im / size};
    const Complex product = a * unit;
    const Real divisor = b.re * unit.re - b.im * unit.im;
    return {product.re / divisor, product.im / divisor};
  }
};

template <class T>
__device__ T real(T x) {
  return x;
}
template <class T>
__device__ T real(Complex<T> x) {
  return x.re;
}
template <class T>
__device__ T imaginary(T) {
  return 0;
}
template <class T>
__device__ T imaginary(Complex<T> x) {
  return x.im;
}
template <class T>
__device__ T conjugate(T x) {
  return x;
}
template <class T>
__device__ Complex<T> conjugate(Complex<T> x) {
  return {x.re, -x.im};
}

template <class T>
using RealOf = decltype(real(T()));

/// As BLAS defines it for choosing among elements.
template <class T>
__device__ RealOf<T> magnitude(T x) {
  return fabs(real(x)) + fabs(imaginary(x));
}

template <class T>
__device__ T multiplyAdd(T a, T b, T c) {
  return a * b + c;
}
template <class T>
__device__ Complex<T> multiplyAdd(Complex<T> a, Complex<T> b, Complex<T> c) {
  return {a.re * b.re + (c.re - a.im * b.im), a.re * b.im + (a.im * b.re + c.im)};
}

/// A complex product with 1 would turn infinities into NaNs.
template <class T>
__device__ T scaled(T factor, T x) {
  return factor == T(1) ? x : factor * x;
}

template <class T>
__device__ T fromLane(T value, int lane) {
  return __shfl_sync(~0U, value, lane);
}
template <class T>
__device__ Complex<T> fromLane(Complex<T> value, int lane) {
  return {fromLane(value.re, lane), fromLane(value.im, lane)};
}

template <class T>
constexpr cudaDataType kTypeOf = std::is_same_v<T, float>              ? CUDA_R_32F
                                 : std::is_same_v<T, double>           ? CUDA_R_64F
                                 : std::is_same_v<T, int>              ? CUDA_R_32I
                                 : sizeof(T) == sizeof(Complex<float>) ? CUDA_C_32F
                                                                       : CUDA_C_64F;

/// Reads an element of any type that goes with the arithmetic `T`.
template <class T>
__device__ T load(const void* data, cudaDataType type, Index index) {
  if (type == kTypeOf<T>) return static_cast<const T*>(data)[index];
  if constexpr (std::is_same_v<T, float>) {
    if (type == CUDA_R_16F) return static_cast<const __half*>(data)[index];
    if (type == CUDA_R_16BF) return static_cast<const __nv_bfloat16*>(data)[index];
    if (type == CUDA_R_8F_E4M3) return static_cast<float>(static_cast<const __nv_fp8_e4m3*>(data)[index]);
    if (type == CUDA_R_8F_E5M2) return static_cast<float>(static_cast<const __nv_fp8_e5m2*>(data)[index]);
  }
  if (type == CUDA_R_8I) return T(static_cast<const std::int8_t*>(data)[index]);
  return static_cast<const RealOf<T>*>(data)[index];
}

template <class T>
__device__ void store(void* data, cudaDataType type, Index index, T value) {
  if (type == kTypeOf<T>) {
    static_cast<T*>(data)[index] = value;
  } else if constexpr (std::is_same_v<T, float>) {
    if (type == CUDA_R_16F) static_cast<__half*>(data)[index] = value;
    if (type == CUDA_R_16BF) static_cast<__nv_bfloat16*>(data)[index] = value;
    if (type == CUDA_R_8F_E4M3) static_cast<__nv_fp8_e4m3*>(data)[index] = __nv_fp8_e4m3(value);
    if (type == CUDA_R_8F_E5M2) static_cast<__nv_fp8_e5m2*>(data)[index] = __nv_fp8_e5m2(value);
  } else if constexpr (std::is_same_v<T, int>) {
    static_cast<std::int8_t*>(data)[index] = static_cast<std::int8_t>(value);
  }
}

template <class T>
__device__ T valueOf(const Scalar& scalar) {
  const std::uint64_t bytes[] = {scalar.bytes[0], scalar.bytes[1]};
  T value = scalar.pointer              ? load<T>(scalar.pointer, scalar.type, 0)
            : scalar.type == CUDA_R_32I ? T(static_cast<int>(bytes[0]))
                                        : load<T>(bytes, scalar.type, 0);
  if constexpr (std::is_same_v<T, float>) {
    if (scalar.factors[0]) value *= *scalar.factors[0];
    if (scalar.factors[1]) value *= *scalar.factors[1];
  }
  return scalar.isConjugated ? conjugate(value) : value;
}

/// Calls `body` with a value of the type that `arithmetic` names.
template <class Body>
void withFloatingType(cudaDataType arithmetic, Body body) {
  switch (arithmetic) {
  case CUDA_R_64F: return body(double());
  case CUDA_C_32F: return body(Complex<float>());
  case CUDA_C_64F: return body(Complex<double>());
  default: return body(float());
  }
}

template <class Body>
void withType(cudaDataType arithmetic, Body body) {
  arithmetic == CUDA_R_32I ? body(int()) : withFloatingType(arithmetic, body);
}

}  // namespace cu2cl::cublas
