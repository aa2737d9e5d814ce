// Rounding to half at and beside every tie, and fused multiply-adds whose result in float would be a tie.
#include <cuda_fp16.h>

#include <cstdio>

__device__ unsigned mixed(unsigned x) {
  x = (x ^ x >> 15) * 0x2c1b3c6dU;
  x = (x ^ x >> 12) * 0x297a2d39U;
  return x ^ x >> 15;
}

__device__ void note(unsigned* sum, unsigned i, half x) {
  atomicAdd(sum, mixed(i << 16 | (__hisnan(x) ? 0x7fff : __half_as_ushort(x))));
}

__global__ void roundAll(unsigned* sums) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const float low = __half2float(__ushort_as_half(i));
  const float high = (i & 0x7fff) == 0x7bff ? copysignf(65536, low) : __half2float(__ushort_as_half(i + 1));
  const int tie = __float_as_int((low + high) / 2);
  for (int step = -1; step <= 1; step++) {
    if ((i & 0x7fff) < 0x7c00) note(&sums[step + 1], i, __float2half(__int_as_float(tie + step)));
  }

  // A product with 1.5 is often a tie, which an addend below a float's last place must break.
  const half a = __ushort_as_half(i);
  const half2 tiny = __halves2half2(__ushort_as_half(0x0001), __ushort_as_half(0x8001));
  const half2 broken = __hfma2(__half2half2(a), __float2half2_rn(1.5f), tiny);
  note(&sums[3], i, __low2half(broken));
  note(&sums[4], i, __high2half(broken));
  note(&sums[5], i, __hfma(a, __ushort_as_half(mixed(i)), __ushort_as_half(mixed(i) >> 16)));
}

int main() {
  const char* names[] = {"below a tie", "at it", "above it", "broken upward", "broken downward", "any operands"};
  unsigned sums[6] = {};
  unsigned* device;
  cudaMalloc(&device, sizeof sums);
  cudaMemset(device, 0, sizeof sums);
  roundAll<<<256, 256>>>(device);
  cudaMemcpy(sums, device, sizeof sums, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 6; i++) printf("%s: %08x\n", names[i], sums[i]);
}
