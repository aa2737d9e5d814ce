// tex and tld4 on texture objects, and vmad.
#include <cstdio>

__global__ void read(cudaTextureObject_t line, cudaTextureObject_t image, float *out) {
  float x, y, z, w; int i, j, k, l;
  asm("tex.1d.v4.s32.s32 {%0,%1,%2,%3}, [%4, {%5}];" : "=r"(i), "=r"(j), "=r"(k), "=r"(l) : "l"(line), "r"(3));
  out[0] = i;
  asm("tex.2d.v4.f32.f32 {%0,%1,%2,%3}, [%4, {%5, %6}];" : "=f"(x), "=f"(y), "=f"(z), "=f"(w) : "l"(image), "f"(1.75f), "f"(2.0f));
  out[1] = x, out[2] = y;
  asm("tex.level.2d.v4.f32.f32 {%0,%1,%2,%3}, [%4, {%5, %6}], %7;" : "=f"(x), "=f"(y), "=f"(z), "=f"(w) : "l"(image), "f"(0.5f), "f"(3.5f), "f"(0.f));
  out[3] = y;
  asm("tld4.g.2d.v4.f32.f32 {%0,%1,%2,%3}, [%4, {%5, %6}];" : "=f"(x), "=f"(y), "=f"(z), "=f"(w) : "l"(image), "f"(2.f), "f"(1.f));
  out[4] = x, out[5] = y, out[6] = z, out[7] = w;
}

#define FORMS(X) \
  X("u32.u32.u32 %0, %1, %2, %3") X("u32.u32.u32.sat %0, %1, %2, %3") X("s32.s32.u32.sat %0, %1, %2, -%3") X("s32.s32.s32.sat.shr7 %0, -%1.h1, %2.b2, %3") \
  X("u32.u32.u32.po.shr15 %0, %1.h0, %2.h1, %3") X("s32.u32.u32 %0, %1.b1, -%2, %3") X("s32.s32.s32.shr15 %0, -%1, -%2, %3") X("u32.u32.u32.sat.shr7 %0, %1, %2.b0, %3")
__global__ void multiply(unsigned *digests) {
  const unsigned edges[] = {0, 1, 0x7f, 0x8001, 0x12345678, 0x7fffffff, 0x80000000, 0xfffffffe};
  const unsigned a = edges[threadIdx.x % 8], b = edges[threadIdx.x / 8 % 8], c = edges[threadIdx.x / 64];
  unsigned d;
#define RUN(form) asm("vmad." form ";" : "=r"(d) : "r"(a), "r"(b), "r"(c)); atomicAdd(digests++, (d ^ d >> 13) * (2 * threadIdx.x + 1));
  FORMS(RUN)
}

int main() {
  int *numbers; float *out; unsigned *digests;
  cudaMallocManaged(&numbers, 1024); cudaMallocManaged(&out, 32); cudaMallocManaged(&digests, 32);
  float2 texels[16];
  for (int i = 0; i < 16; i++) numbers[i] = -i * i, texels[i] = {float(i), float(i * i)}, digests[i % 8] = 0;
  const cudaChannelFormatDesc pair = cudaCreateChannelDesc<float2>();
  cudaArray_t array; cudaMallocArray(&array, &pair, 4, 4, cudaArrayTextureGather);
  cudaMemcpy2DToArray(array, 0, 0, texels, 32, 32, 4, cudaMemcpyDefault);
  cudaResourceDesc resource = {cudaResourceTypeLinear}; cudaTextureDesc sampling = {}; cudaTextureObject_t line, image;
  resource.res.linear = {numbers, cudaCreateChannelDesc<int>(), 1024}; cudaCreateTextureObject(&line, &resource, &sampling, nullptr);
  resource = {cudaResourceTypeArray}; resource.res.array.array = array; sampling.filterMode = cudaFilterModeLinear; cudaCreateTextureObject(&image, &resource, &sampling, nullptr);
  read<<<1, 1>>>(line, image, out); multiply<<<1, 512>>>(digests);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < 8; i++) printf("%.3f%c", out[i], i < 7 ? ' ' : '\n');
#define SHOW(form) printf("%s: %u\n", form, *digests++);
  FORMS(SHOW)
}
