// PTX that names the program's variables, branches between statements in a loop and in a block, and has 128-bit operands.
#include <cstdio>

__device__ int table[4] = {1, 2, 3, 4};
__constant__ float factor = 2.5f;
__device__ int t = 100;
namespace inner { __device__ int deep = 9; }
extern __shared__ int tile[];

__global__ void names(int *o) {
  tile[threadIdx.x] = 40 + threadIdx.x + table[0] + inner::deep + t + factor; __syncthreads();
  if (threadIdx.x > 0) return;
  float f;
  asm volatile("ld.global.s32 %0, [table+8];" : "=r"(o[0]));
  asm volatile("{ .reg .u64 a; mov.u64 a, table; st.global.s32 [a+4], 17; }" ::: "memory"); o[1] = *(volatile int *)&table[1];
  asm volatile("ld.const.f32 %0, [factor];" : "=f"(f)); o[2] = f * 2;
  asm volatile("{ .reg .u32 a; mov.u32 a, tile; ld.shared.s32 %0, [a+4]; }" : "=r"(o[3]) :: "memory");
  asm volatile("ld.global.s32 %0, [_ZN5inner4deepE];" : "=r"(o[4]));
  asm volatile("{ .reg .s32 t;"); asm volatile("mov.s32 t, 5;"); asm volatile("add.s32 %0, t, 1; }" : "=r"(o[5]));
}

#define UNLESS_ZERO(x, body) asm volatile("{ .reg .pred p; setp.eq.s32 p, %0, 0; @p bra DONE;" :: "r"(x)); body; asm volatile("DONE: }")
__global__ void branches(int *o) {
  int *mine = o + threadIdx.x;
  asm volatile(".reg .s32 left; mov.s32 left, %0;" :: "r"(threadIdx.x + 1));
  asm volatile("AGAIN:");
  asm volatile("red.global.add.s32 [%0], 10;" :: "l"(mine) : "memory");
  asm volatile("{ .reg .pred more; sub.s32 left, left, 1; setp.gt.s32 more, left, 0; @more bra AGAIN; }");
  UNLESS_ZERO(threadIdx.x & 1, asm volatile("red.global.add.s32 [%0], 1;" :: "l"(mine) : "memory"));
  UNLESS_ZERO(threadIdx.x & 2, asm volatile("red.global.add.s32 [%0], 2;" :: "l"(mine) : "memory"));
}

__global__ void wide(int *o, unsigned __int128 *p) {
  unsigned __int128 v = (unsigned __int128)3 << 64 | 4, w; int tag;
  asm volatile("st.global.b128 [%0], %1;" :: "l"(p), "q"(v) : "memory");
  asm volatile("ld.global.b128 %0, [%2]; mov.s32 %1, %3;" : "=q"(w), "=r"(tag) : "l"(p), "r"(8) : "memory");
  o[0] = w >> 64, o[1] = w, o[2] = tag;
}

static void show(const char *what, int *o) {
  printf("%s %s:", what, cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < 6; i++) printf(" %d", o[i]), o[i] = 0;
  printf("\n");
}

int main() {
  int *o; cudaMallocManaged(&o, 256); cudaMemset(o, 0, 256);
  names<<<1, 2, 8>>>(o); show("names", o);
  branches<<<1, 6>>>(o); show("branches", o);
  wide<<<1, 1>>>(o, (unsigned __int128 *)(o + 16)); show("wide", o);
}
