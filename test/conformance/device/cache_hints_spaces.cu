// Loads and stores with cache hints at each size, the address space queries, fences and counting barriers.
#include <cuda_bf16.h>

#include "table.h"

template <class T>
__global__ void copy(const T* from, T* to) {
  __stwb(to, __ldg(from + 5));
  __stcg(to + 1, __ldca(from + 4));
  __stcs(to + 2, __ldcg(from + 3));
  __stwt(to + 3, __ldcs(from + 2));
  to[4] = __ldlu(from + 1);
  to[5] = __ldcv(from);
}

template <class T>
void reverse(const char* name) {
  std::vector<long long> words(16);
  for (long long& word : words) word = randomBits();
  long long* to = upload(std::vector<long long>(16));
  copy<<<1, 1>>>((const T*)upload(words), (T*)to);
  std::printf("%s:", name);
  printRow(download(to, 16).data(), 16);
}

__device__ int spaceOf(const void* p) { return 100 * __isGlobal(p) + 10 * __isShared(p) + __isLocal(p); }

__global__ void spaces(int* out, int choice) {
  __shared__ int shared[4];
  int own[4] = {choice, 2, 3, 4};
  shared[2] = 12;
  out[0] = spaceOf(out);
  out[1] = spaceOf(shared);
  out[2] = spaceOf(own + choice);
  out[3] = spaceOf(choice ? shared : out);
  out[4] = *(int*)__cvta_shared_to_generic(__cvta_generic_to_shared(shared) + 8);
  out[5] = *(int*)__cvta_global_to_generic(__cvta_generic_to_global(out) + 4);
  out[6] = *(int*)__cvta_local_to_generic(__cvta_generic_to_local(own) + 4 * choice);
}

__global__ void votes(int* out) {
  __threadfence_block();
  __threadfence();
  __threadfence_system();
  __nanosleep(100);
  const int count = __syncthreads_count(threadIdx.x % 3);
  const int all = 2 * !!__syncthreads_and(threadIdx.x + 1) + !!__syncthreads_and(threadIdx.x);
  const int any = 2 * !!__syncthreads_or(threadIdx.x == 69) + !!__syncthreads_or(0);
  if (threadIdx.x == 5) out[7] = count, out[8] = all, out[9] = any;
}

int main() {
#define REVERSE(T) reverse<T>(#T)
  REVERSE(signed char);
  REVERSE(half);
  REVERSE(nv_bfloat162);
  REVERSE(float);
  REVERSE(uchar4);
  REVERSE(double);
  REVERSE(int2);
  REVERSE(float4);
  REVERSE(ulonglong2);

  int* out = upload(std::vector<int>(10));
  spaces<<<1, 1>>>(out, 1);
  votes<<<1, 70>>>(out);
  for (int value : download(out, 10)) std::printf("%d ", value);
  std::printf("\n");
}
