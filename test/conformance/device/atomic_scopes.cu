// Every atomic in every scope, on global and shared memory: the old values, and the totals under contention.
#include <cuda_bf16.h>

#include "table.h"

using Wide = unsigned long long;

struct Cells {
  float4 quad;
  float2 pair;
  double d;
  Wide w;
  long long l;
  float f;
  int i;
  unsigned u;
  half2 h2;
  nv_bfloat162 b2;
  half h;
  nv_bfloat16 b;
  unsigned short s[2];
};

// Each old value goes into a hash.
#define USE(call) hash = hash * 1000003 + exact(call);
#define ORDERED(scope, cell, x)                                                                           \
  USE(atomicXor##scope(cell, x))                                                                          \
  USE(atomicMin##scope(cell, x / 3)) USE(atomicOr##scope(cell, x / 5)) USE(atomicMax##scope(cell, x / 7)) \
      USE(atomicAnd##scope(cell, x / 11))
#define SWAPPED(scope, cell, x)  \
  USE(atomicAdd##scope(cell, x)) \
  USE(atomicExch##scope(cell, x)) USE(atomicCAS##scope(cell, x + 1, x + 2)) USE(atomicCAS##scope(cell, x, x + 3))
#define SEQUENCE(scope)                                                                                            \
  ORDERED(scope, &c->i, -123456789)                                                                                \
  ORDERED(scope, &c->u, 0xdeadbeefu) ORDERED(scope, &c->l, -0x123456789abcdell)                                    \
      ORDERED(scope, &c->w, 0xfedcba9876543210ull) SWAPPED(scope, &c->i, -77) SWAPPED(scope, &c->u, 0x90000000u)   \
          SWAPPED(scope, &c->w, (1ull << 40)) USE(atomicSub##scope(&c->i, 9)) USE(atomicSub##scope(&c->u, 9u))       \
              USE(atomicInc##scope(&c->u, 5u)) USE(atomicDec##scope(&c->u, 7u)) USE(atomicAdd##scope(&c->f, 1.5f)) \
                  USE(atomicExch##scope(&c->f, 0.1f)) USE(atomicAdd##scope(&c->d, 0.1))

__device__ Wide sequence(Cells* c) {
  Wide hash = 0;
  SEQUENCE()
  SEQUENCE(_block)
  SEQUENCE(_system)
  return hash;
}

__global__ void oldValues(Cells* global, Wide* hashes) {
  __shared__ Cells shared;
  shared = *global;
  hashes[0] = sequence(global);
  hashes[1] = sequence(&shared);
}

__device__ void add(Cells* c) {
  atomicAdd(&c->f, 0.5f);
  atomicAdd(&c->d, 0.25);
  atomicAdd(&c->h, half(1));
  atomicAdd(&c->b, nv_bfloat16(-1));
  atomicAdd(&c->h2, half2(2, -4));
  atomicAdd(&c->b2, nv_bfloat162(0.5f, 8));
  unsigned short* counter = &c->s[threadIdx.x % 2];
  for (unsigned short seen = 0, found; (found = atomicCAS(counter, seen, seen + 3)) != seen;) seen = found;
}

__global__ void contend(Cells* cells) {
  __shared__ Cells shared;
  if (threadIdx.x == 0) shared = cells[2];
  __syncthreads();
  add(cells);
  add(&shared);
  atomicAdd(&cells->pair, make_float2(1, 2));
  atomicAdd_block(&cells->pair, make_float2(1, 2));
  atomicAdd_system(&cells->quad, make_float4(1, 2, 3, 4));
  __syncthreads();
  if (threadIdx.x == 0 && blockIdx.x == 0) cells[1] = shared;
}

int main() {
  Wide* hashes = upload(std::vector<Wide>(2));
  oldValues<<<1, 1>>>(upload(std::vector<Cells>(1)), hashes);
  for (Wide hash : download(hashes, 2)) std::printf("old values %llx\n", hash);

  Cells* cells = upload(std::vector<Cells>(3));
  contend<<<5, 40>>>(cells);
  for (const Cells& c : download(cells, 2)) {
    std::printf("float %g double %g half %g %g %g bfloat16 %g %g %g short %d %d vectors %g %g %g %g\n", c.f, c.d,
                float(c.h), float(c.h2.x), float(c.h2.y), float(c.b), float(c.b2.x), float(c.b2.y), c.s[0], c.s[1],
                c.pair.x, c.pair.y, c.quad.x, c.quad.w);
  }
}
