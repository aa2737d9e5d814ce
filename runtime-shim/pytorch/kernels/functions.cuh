// Each row of functions.def as a type.
#pragma once

#include <cassert>
#include <cmath>
#include <type_traits>

#include "kernels.h"

namespace cu2cl::pytorch::kernels {

template <class T>
__device__ T larger(T a, T b) {
  return a != a || a > b ? a : b;
}

template <class T>
__device__ T smaller(T a, T b) {
  return a != a || a < b ? a : b;
}

template <class T>
__device__ T magnitude(T x) {
  if constexpr (std::is_integral_v<T>) {
    return x < 0 ? -x : x;
  } else {
    return fabs(x);
  }
}

template <class T>
__device__ T leftOver(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return a % b;
  } else {
    return fmod(a, b);
  }
}

template <class T>
__device__ T withSignOf(T divisor, T remainder) {
  return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

template <class T>
__device__ T sigmoid(T x) {
  return 1 / (1 + exp(-x));
}

template <class T>
__device__ T normalCdf(T x) {
  return (1 + erf(x * T(M_SQRT1_2))) / 2;
}

template <class T>
__device__ T normalDensity(T x) {
  return exp(-x * x / 2) * T(M_2_SQRTPI * M_SQRT1_2 / 2);
}

template <class T>
constexpr T kGeluScale = M_SQRT1_2 * M_2_SQRTPI;
template <class T>
constexpr T kGeluCubic = 0.044715;

template <class T>
__device__ T geluTanh(T x) {
  return tanh(kGeluScale<T> * (x + kGeluCubic<T> * x * x * x));
}

template <class T>
__device__ T geluTanhSlope(T x) {
  const T y = geluTanh(x);
  return (1 - y * y) * kGeluScale<T> * (1 + 3 * kGeluCubic<T> * x * x);
}

template <class T>
__device__ T smoothL1(T distance, T beta) {
  return distance < beta ? distance * distance / (2 * beta) : distance - beta / 2;
}

template <class T>
__device__ T smoothL1Slope(T difference, T beta) {
  if (difference <= -beta) return -1;
  return difference >= beta ? 1 : difference / beta;
}

template <class T>
__device__ T binaryCrossEntropy(T input, T target) {
  constexpr T kLeastLog = -100;
  assert(input >= 0 && input <= 1);
  assert(target >= 0 && target <= 1);
  return (target - 1) * larger(log1p(-input), kLeastLog) - target * larger(log(input), kLeastLog);
}

enum class Domain { Integers, Reals, Numbers };

template <class T>
constexpr bool contains(Domain domain) {
  return domain == Domain::Numbers || std::is_integral_v<T> == (domain == Domain::Integers);
}

template <class Result, class... Parameters>
constexpr int countParameters(Result (*)(Parameters...)) {
  return sizeof...(Parameters);
}

namespace functions {
#define CU2CL_FUNCTION(name, domain, parameters, value)                                  \
  struct name {                                                                          \
    static constexpr Domain kDomain = Domain::domain;                                    \
    template <class T>                                                                   \
    using Pointer = T(*) parameters;                                                     \
    static constexpr int kArity = countParameters(static_cast<Pointer<float>>(nullptr)); \
    template <class T>                                                                   \
    static __device__ T of parameters {                                                  \
      return value;                                                                      \
    }                                                                                    \
  };
#include "functions.def"
}  // namespace functions

template <class F, class T, std::size_t... kPlaces>
__device__ T evaluate(const T* arguments, std::index_sequence<kPlaces...>) {
  return F::template of<T>(arguments[kPlaces]...);
}

template <class F, class T>
__device__ T evaluate(const T* arguments) {
  return evaluate<F>(arguments, std::make_index_sequence<F::kArity>());
}

}  // namespace cu2cl::pytorch::kernels
