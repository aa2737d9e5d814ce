/* Part of cuda_fp8.h: the 8-bit scale factor. It is an exponent with no sign or fraction, and 255 is NaN. */
#pragma once

#include "../device_types.h"

/* Rounds the magnitude up for cudaRoundPosInf, and down otherwise. */
__CU2CL_BOTH __nv_fp8_storage_t __nv_cvt_double_to_e8m0(double x, __nv_saturation_t saturation,
                                                        cudaRoundMode rounding) {
  unsigned long long bits;
  memcpy(&bits, &x, sizeof bits);
  const int stored = (int)(bits >> 52 & 0x7ff);
  const bool hasFraction = bits << 12 != 0;
  if (stored == 0x7ff && hasFraction) return 255;
  const int exponent = stored - 1023 + 127 + (rounding == cudaRoundPosInf && hasFraction);
  const bool staysFinite = saturation == __NV_SATFINITE || (rounding != cudaRoundPosInf && stored != 0x7ff);
  if (exponent > 254) return staysFinite ? 254 : 255;
  return (__nv_fp8_storage_t)(exponent < 0 ? 0 : exponent);
}

/* Every subnormal float up to 2^-127 gives the least value. */
__CU2CL_BOTH __nv_fp8_storage_t __nv_cvt_float_to_e8m0(float x, __nv_saturation_t saturation, cudaRoundMode rounding) {
  unsigned bits;
  memcpy(&bits, &x, sizeof bits);
  bits &= 0x7fffffff;
  if (bits > 0x7f800000) return 255;
  const unsigned exponent = (bits >> 23) + (rounding == cudaRoundPosInf && bits << 9 != 0 && bits > 0x400000);
  return (__nv_fp8_storage_t)(exponent == 255 && saturation == __NV_SATFINITE ? 254 : exponent);
}

__CU2CL_BOTH __nv_fp8_storage_t __nv_cvt_bfloat16raw_to_e8m0(__nv_bfloat16_raw x, __nv_saturation_t saturation,
                                                             cudaRoundMode rounding) {
  return __nv_cvt_float_to_e8m0(__bfloat162float(x), saturation, rounding);
}

__CU2CL_BOTH __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  const __nv_bfloat16_raw raw = {(unsigned short)(x == 255 ? 0x7fff : x == 0 ? 0x40 : x << 7)};
  return raw;
}

struct __nv_fp8_e8m0 {
  __nv_fp8_storage_t __x;
  __nv_fp8_e8m0() = default;
  __host__ __device__ explicit __nv_fp8_e8m0(float x)
      : __x(__nv_cvt_float_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf)) {}
  __host__ __device__ explicit __nv_fp8_e8m0(double x)
      : __x(__nv_cvt_double_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf)) {}
  __host__ __device__ explicit operator __nv_bfloat16() const { return __nv_cvt_e8m0_to_bf16raw(__x); }
  __host__ __device__ explicit operator float() const { return __bfloat162float(__nv_cvt_e8m0_to_bf16raw(__x)); }
  __host__ __device__ explicit operator double() const { return float(*this); }
};
