// The 8-bit scale factor: each conversion over all bfloat16 values, in both directions of rounding and of saturation.
#include <cuda_fp8.h>

#include <cstdio>

int main() {
  for (int mode = 0; mode < 4; ++mode) {
    const __nv_saturation_t saturation = mode & 1 ? __NV_SATFINITE : __NV_NOSAT;
    const cudaRoundMode rounding = mode & 2 ? cudaRoundPosInf : cudaRoundZero;
    unsigned hashes[3] = {};
    for (unsigned bits = 0; bits < 65536; ++bits) {
      __nv_bfloat16_raw raw;
      raw.x = bits;
      const float x = __bfloat162float(raw);
      hashes[0] = hashes[0] * 31 + __nv_cvt_bfloat16raw_to_e8m0(raw, saturation, rounding);
      hashes[1] = hashes[1] * 31 + __nv_cvt_float_to_e8m0(x * 1.001f, saturation, rounding);
      hashes[2] = hashes[2] * 31 + __nv_cvt_double_to_e8m0(x * 4.0, saturation, rounding);
    }
    printf("mode %d: %u %u %u\n", mode, hashes[0], hashes[1], hashes[2]);
  }
  unsigned hash = 0;
  for (unsigned bits = 0; bits < 256; ++bits) hash = hash * 31 + __nv_cvt_e8m0_to_bf16raw(bits).x;
  printf("back %u, %g %g\n", hash, float(__nv_fp8_e8m0(5.0f)), double(__nv_fp8_e8m0(-0.3)));
}
