// How mma rounds over the whole range of each format: subnormal numbers, cancellation, and the largest sums.
#include <cstdio>

enum Kind { kHalf, kHalfToHalf, kBfloat16, kTf32, kSaturatingBytes, kKinds };

__device__ unsigned mixed(unsigned x) {
  x = (x ^ x >> 15) * 0x2c1b3c6dU;
  x = (x ^ x >> 12) * 0x297a2d39U;
  return x ^ x >> 15;
}

// A finite number in the top bits. Each block has its own range of exponents, and its own share of zeros and signs.
__device__ unsigned number(unsigned& seed, int exponentBits, int offset = 0) {
  const unsigned style = mixed(blockIdx.x + 1), bits = mixed(++seed), more = mixed(bits);
  const int limit = (1 << exponentBits) - 2, digits = 31 - exponentBits;
  const int middle = exponentBits == 5 ? style % 31 : 50 + style % 150;
  const int exponent = min(max(middle + offset - int(more % (1 << (style >> 8) % 6)), 0), limit);
  if ((more >> 16) % 8 < (style >> 12) % 4) return 0;
  const unsigned fraction = (style >> 16) % 8 == 0 ? ~0U : bits;
  return (style >> 20 & bits) << 31 | exponent << digits | fraction >> (32 - digits);
}

__device__ unsigned pair(unsigned& seed, int exponentBits) {
  const unsigned low = number(seed, exponentBits) >> 16;
  return (number(seed, exponentBits) & 0xffff0000) | low;
}

#define MMA(shape, type, sums)                                                                     \
  asm("mma.sync.aligned." shape " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
      : type(sums[0]), type(sums[1]), type(sums[2]), type(sums[3])                                 \
      : "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3]), "r"(w[4]), "r"(w[5]))

template <Kind kind>
__global__ void multiply(unsigned* digest) {
  const unsigned thread = blockIdx.x * 32 + threadIdx.x;
  unsigned seed = thread * 64, w[6], d[4];
  float f[4];
  for (unsigned& word : w) word = kind == kTf32 ? number(seed, 8) : pair(seed, kind == kBfloat16 ? 8 : 5);
  // The addends are about as large as the products.
  const unsigned style = mixed(blockIdx.x + 1);
  const int ofProducts = kind == kHalf ? 2 * (style % 31) + 47 - style % 150 : style % 150 - 77;
  for (float& sum : f) sum = __uint_as_float(number(seed, 8, ofProducts));

  if (kind == kHalf) MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f", f);
  if (kind == kBfloat16) MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f", f);
  if (kind == kTf32) MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f", f);
  for (int i = 0; i < 4; i++) d[i] = __float_as_uint(f[i]);
  if (kind == kHalfToHalf) {
    d[0] = pair(seed, 5), d[1] = pair(seed, 5);
    asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
        : "+r"(d[0]), "+r"(d[1])
        : "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3]), "r"(w[4]), "r"(w[5]));
  }
  if (kind == kSaturatingBytes) {
    for (unsigned& sum : d) sum = 0x80000000 + (int(mixed(++seed)) >> 15);
    MMA("m16n8k32.row.col.satfinite.s32.s8.u8.s32", "+r", d);
  }
  atomicAdd(&digest[kind], mixed(mixed(mixed(mixed(d[0] + thread) + d[1]) + d[2]) + d[3]));
}

int main() {
  constexpr int kBlocks = 4096;
  const char* names[] = {"half", "half to half", "bfloat16", "tf32", "saturating bytes"};
  unsigned digests[kKinds], *device;
  cudaMalloc(&device, sizeof digests);
  cudaMemset(device, 0, sizeof digests);
  multiply<kHalf><<<kBlocks, 32>>>(device);
  multiply<kHalfToHalf><<<kBlocks, 32>>>(device);
  multiply<kBfloat16><<<kBlocks, 32>>>(device);
  multiply<kTf32><<<kBlocks, 32>>>(device);
  multiply<kSaturatingBytes><<<kBlocks, 32>>>(device);
  cudaMemcpy(digests, device, sizeof digests, cudaMemcpyDeviceToHost);
  for (int i = 0; i < kKinds; i++) printf("%s: %08x\n", names[i], digests[i]);
}
