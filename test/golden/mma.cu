#include <cuda_fp16.h>

constexpr int kInputsPerLane = 4;
constexpr int kOutputsPerLane = 8;

// The warp computes four products of an 8x4 by a 4x8 matrix. The instruction takes halves two to a register.
__global__ void multiply(const half* a, const half* b, float* d) {
  const unsigned* pairsA = reinterpret_cast<const unsigned*>(a + kInputsPerLane * threadIdx.x);
  const unsigned* pairsB = reinterpret_cast<const unsigned*>(b + kInputsPerLane * threadIdx.x);
  float c[kOutputsPerLane] = {};
  asm volatile(
      "mma.sync.aligned.row.col.m8n8k4.f32.f16.f16.f32 "
      "{%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11}, {%0, %1, %2, %3, %4, %5, %6, %7};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7])
      : "r"(pairsA[0]), "r"(pairsA[1]), "r"(pairsB[0]), "r"(pairsB[1]));
  for (int i = 0; i < kOutputsPerLane; ++i) d[kOutputsPerLane * threadIdx.x + i] = c[i];
}
