// The wmma instructions in each shape, type and layout. The lanes' registers are compared too.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ unsigned digest;
__device__ void note(unsigned word) { atomicAdd(&digest, word * (2 * threadIdx.x + 1)); }

__global__ void f16_m16n16k16(const __half *in, __half *out) {
  unsigned a[8], b[8]; unsigned c[4];
  asm volatile("wmma.load.a.sync.aligned.col.m16n16k16.global.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]), "=r"(a[4]), "=r"(a[5]), "=r"(a[6]), "=r"(a[7]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.row.m16n16k16.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8+256];" : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3]), "=r"(b[4]), "=r"(b[5]), "=r"(b[6]), "=r"(b[7]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m16n16k16.f16 {%0,%1,%2,%3}, [%4], 32;" : "=r"(c[0]), "=r"(c[1]), "=r"(c[2]), "=r"(c[3]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.col.row.m16n16k16.f16.f16 {%0,%1,%2,%3}, {%4,%5,%6,%7,%8,%9,%10,%11}, {%12,%13,%14,%15,%16,%17,%18,%19}, {%0,%1,%2,%3};"
               : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(a[4]), "r"(a[5]), "r"(a[6]), "r"(a[7]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(b[4]), "r"(b[5]), "r"(b[6]), "r"(b[7]));
  asm volatile("wmma.store.d.sync.aligned.col.m16n16k16.f16 [%4], {%0,%1,%2,%3}, 32;" :: "r"(c[0]), "r"(c[1]), "r"(c[2]), "r"(c[3]), "l"(out) : "memory");
  note(unsigned(a[7]) + 3 * unsigned(b[7]) + 5 * unsigned(c[1]));
}

__global__ void f16_m32n8k16(const __half *in, float *out) {
  unsigned a[8], b[8]; float c[8];
  asm volatile("wmma.load.a.sync.aligned.row.m32n8k16.global.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]), "=r"(a[4]), "=r"(a[5]), "=r"(a[6]), "=r"(a[7]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.row.m32n8k16.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8+256];" : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3]), "=r"(b[4]), "=r"(b[5]), "=r"(b[6]), "=r"(b[7]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m32n8k16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=f"(c[0]), "=f"(c[1]), "=f"(c[2]), "=f"(c[3]), "=f"(c[4]), "=f"(c[5]), "=f"(c[6]), "=f"(c[7]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.row.row.m32n8k16.f32.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9,%10,%11,%12,%13,%14,%15}, {%16,%17,%18,%19,%20,%21,%22,%23}, {%0,%1,%2,%3,%4,%5,%6,%7};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(a[4]), "r"(a[5]), "r"(a[6]), "r"(a[7]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(b[4]), "r"(b[5]), "r"(b[6]), "r"(b[7]));
  asm volatile("wmma.store.d.sync.aligned.row.m32n8k16.f32 [%8], {%0,%1,%2,%3,%4,%5,%6,%7}, 32;" :: "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3]), "f"(c[4]), "f"(c[5]), "f"(c[6]), "f"(c[7]), "l"(out) : "memory");
  note(unsigned(a[7]) + 3 * unsigned(b[7]) + 5 * unsigned(c[1]));
}

__global__ void f16_m8n32k16(const __half *in, float *out) {
  unsigned a[8], b[8]; float c[8];
  asm volatile("wmma.load.a.sync.aligned.col.m8n32k16.global.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]), "=r"(a[4]), "=r"(a[5]), "=r"(a[6]), "=r"(a[7]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.col.m8n32k16.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8+256];" : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3]), "=r"(b[4]), "=r"(b[5]), "=r"(b[6]), "=r"(b[7]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m8n32k16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=f"(c[0]), "=f"(c[1]), "=f"(c[2]), "=f"(c[3]), "=f"(c[4]), "=f"(c[5]), "=f"(c[6]), "=f"(c[7]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.col.col.m8n32k16.f32.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9,%10,%11,%12,%13,%14,%15}, {%16,%17,%18,%19,%20,%21,%22,%23}, {%0,%1,%2,%3,%4,%5,%6,%7};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(a[4]), "r"(a[5]), "r"(a[6]), "r"(a[7]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(b[4]), "r"(b[5]), "r"(b[6]), "r"(b[7]));
  asm volatile("wmma.store.d.sync.aligned.col.m8n32k16.f32 [%8], {%0,%1,%2,%3,%4,%5,%6,%7}, 32;" :: "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3]), "f"(c[4]), "f"(c[5]), "f"(c[6]), "f"(c[7]), "l"(out) : "memory");
  note(unsigned(a[7]) + 3 * unsigned(b[7]) + 5 * unsigned(c[1]));
}

__global__ void bf16_m8n32k16(const __nv_bfloat16 *in, float *out) {
  unsigned a[2], b[8]; float c[8];
  asm volatile("wmma.load.a.sync.aligned.row.m8n32k16.global.bf16 {%0,%1}, [%2], 32;" : "=r"(a[0]), "=r"(a[1]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.col.m8n32k16.bf16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8+256];" : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3]), "=r"(b[4]), "=r"(b[5]), "=r"(b[6]), "=r"(b[7]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m8n32k16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=f"(c[0]), "=f"(c[1]), "=f"(c[2]), "=f"(c[3]), "=f"(c[4]), "=f"(c[5]), "=f"(c[6]), "=f"(c[7]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.row.col.m8n32k16.f32.bf16.bf16.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13,%14,%15,%16,%17}, {%0,%1,%2,%3,%4,%5,%6,%7};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7]) : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(b[4]), "r"(b[5]), "r"(b[6]), "r"(b[7]));
  asm volatile("wmma.store.d.sync.aligned.row.m8n32k16.f32 [%8], {%0,%1,%2,%3,%4,%5,%6,%7}, 32;" :: "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3]), "f"(c[4]), "f"(c[5]), "f"(c[6]), "f"(c[7]), "l"(out) : "memory");
  note(unsigned(a[1]) + 3 * unsigned(b[7]) + 5 * unsigned(c[1]));
}

__global__ void tf32_m16n16k8(const float *in, float *out) {
  unsigned a[4], b[4]; float c[8];
  asm volatile("wmma.load.a.sync.aligned.row.m16n16k8.global.tf32 {%0,%1,%2,%3}, [%4], 32;" : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.row.m16n16k8.tf32 {%0,%1,%2,%3}, [%4+256];" : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m16n16k8.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=f"(c[0]), "=f"(c[1]), "=f"(c[2]), "=f"(c[3]), "=f"(c[4]), "=f"(c[5]), "=f"(c[6]), "=f"(c[7]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.row.row.m16n16k8.f32.tf32.tf32.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9,%10,%11}, {%12,%13,%14,%15}, {%0,%1,%2,%3,%4,%5,%6,%7};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]), "+f"(c[4]), "+f"(c[5]), "+f"(c[6]), "+f"(c[7]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]));
  asm volatile("wmma.store.d.sync.aligned.col.m16n16k8.f32 [%8], {%0,%1,%2,%3,%4,%5,%6,%7}, 32;" :: "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3]), "f"(c[4]), "f"(c[5]), "f"(c[6]), "f"(c[7]), "l"(out) : "memory");
  note(unsigned(a[3]) + 3 * unsigned(b[3]) + 5 * unsigned(c[1]));
}

__global__ void s8_m32n8k16(const signed char *in, int *out) {
  unsigned a[4], b[1]; unsigned c[8];
  asm volatile("wmma.load.a.sync.aligned.col.m32n8k16.global.s8 {%0,%1,%2,%3}, [%4], 32;" : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.col.m32n8k16.s8 {%0}, [%1+256];" : "=r"(b[0]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m32n8k16.s32 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8], 32;" : "=r"(c[0]), "=r"(c[1]), "=r"(c[2]), "=r"(c[3]), "=r"(c[4]), "=r"(c[5]), "=r"(c[6]), "=r"(c[7]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.col.col.m32n8k16.s32.s8.s8.s32 {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9,%10,%11}, {%12}, {%0,%1,%2,%3,%4,%5,%6,%7};"
               : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]), "+r"(c[4]), "+r"(c[5]), "+r"(c[6]), "+r"(c[7]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]));
  asm volatile("wmma.store.d.sync.aligned.row.m32n8k16.s32 [%8], {%0,%1,%2,%3,%4,%5,%6,%7}, 32;" :: "r"(c[0]), "r"(c[1]), "r"(c[2]), "r"(c[3]), "r"(c[4]), "r"(c[5]), "r"(c[6]), "r"(c[7]), "l"(out) : "memory");
  note(unsigned(a[3]) + 3 * unsigned(b[0]) + 5 * unsigned(c[1]));
}

__global__ void u4_m8n8k32(const unsigned char *in, int *out) {
  unsigned a[1], b[1]; unsigned c[2];
  asm volatile("wmma.load.a.sync.aligned.row.m8n8k32.global.u4 {%0}, [%1], 64;" : "=r"(a[0]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.col.m8n8k32.u4 {%0}, [%1+256];" : "=r"(b[0]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m8n8k32.s32 {%0,%1}, [%2], 32;" : "=r"(c[0]), "=r"(c[1]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.row.col.m8n8k32.s32.u4.u4.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
               : "+r"(c[0]), "+r"(c[1]) : "r"(a[0]), "r"(b[0]));
  asm volatile("wmma.store.d.sync.aligned.col.m8n8k32.s32 [%2], {%0,%1}, 32;" :: "r"(c[0]), "r"(c[1]), "l"(out) : "memory");
  note(unsigned(a[0]) + 3 * unsigned(b[0]) + 5 * unsigned(c[1]));
}

__global__ void b1_m8n8k128(const unsigned char *in, int *out) {
  unsigned a[1], b[1]; unsigned c[2];
  asm volatile("wmma.load.a.sync.aligned.row.m8n8k128.global.b1 {%0}, [%1], 256;" : "=r"(a[0]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.col.m8n8k128.b1 {%0}, [%1+256];" : "=r"(b[0]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m8n8k128.s32 {%0,%1}, [%2], 32;" : "=r"(c[0]), "=r"(c[1]) : "l"(out));
  asm volatile("wmma.mma.xor.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
               : "+r"(c[0]), "+r"(c[1]) : "r"(a[0]), "r"(b[0]));
  asm volatile("wmma.store.d.sync.aligned.row.m8n8k128.s32 [%2], {%0,%1}, 32;" :: "r"(c[0]), "r"(c[1]), "l"(out) : "memory");
  note(unsigned(a[0]) + 3 * unsigned(b[0]) + 5 * unsigned(c[1]));
}

__global__ void f64_m8n8k4(const double *in, double *out) {
  double a[1], b[1]; double c[2];
  asm volatile("wmma.load.a.sync.aligned.col.m8n8k4.global.f64 {%0}, [%1], 32;" : "=d"(a[0]) : "l"(in));
  asm volatile("wmma.load.b.sync.aligned.row.m8n8k4.f64 {%0}, [%1+256];" : "=d"(b[0]) : "l"(in));
  asm volatile("wmma.load.c.sync.aligned.row.m8n8k4.f64 {%0,%1}, [%2], 32;" : "=d"(c[0]), "=d"(c[1]) : "l"(out));
  asm volatile("wmma.mma.sync.aligned.col.row.m8n8k4.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
               : "+d"(c[0]), "+d"(c[1]) : "d"(a[0]), "d"(b[0]));
  asm volatile("wmma.store.d.sync.aligned.col.m8n8k4.f64 [%2], {%0,%1}, 32;" :: "d"(c[0]), "d"(c[1]), "l"(out) : "memory");
  note(unsigned(a[0]) + 3 * unsigned(b[0]) + 5 * unsigned(c[1]));
}

template <class T, class D> void run(const char *name, void (*kernel)(const T *, D *)) {
  T *in; D *out; cudaMallocManaged(&in, 2048 * sizeof(T)); cudaMallocManaged(&out, 1024 * sizeof(D));
  for (int i = 0; i < 2048; i++) in[i] = T(float((i * i / 3 + i) % 7));
  for (int i = 0; i < 1024; i++) out[i] = D(float(i % 9));
  kernel<<<1, 32>>>(in, out);
  unsigned registers; const cudaError_t error = cudaMemcpyFromSymbol(&registers, digest, 4);
  unsigned sum = 0;
  for (int i = 0; i < 1024; i++) sum = sum * 31 + unsigned(float(out[i]));
  printf("%s: %s %u %u\n", name, cudaGetErrorName(error), sum, registers);
}

int main() {
  run("f16 m16n16k16", f16_m16n16k16);
  run("f16 m32n8k16", f16_m32n8k16);
  run("f16 m8n32k16", f16_m8n32k16);
  run("bf16 m8n32k16", bf16_m8n32k16);
  run("tf32 m16n16k8", tf32_m16n16k8);
  run("s8 m32n8k16", s8_m32n8k16);
  run("u4 m8n8k32", u4_m8n8k32);
  run("b1 m8n8k128", b1_m8n8k128);
  run("f64 m8n8k4", f64_m8n8k4);
}
