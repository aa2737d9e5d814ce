// Everyday bugs. `bugs NAME 1` runs a kernel with its bug, and `bugs NAME 0` without. The line to blame ends in a
// comment with the kernel's name.
#include <stdio.h>
#include <string.h>

struct Pair {
  int first, second;
};

__device__ int second(const Pair* pairs, int i) {
  return pairs[i].second;  // loads
}

__device__ void put(int* cells, int i, int value) {
  cells[i] = value;  // sharedPointer privatePointer
}

__global__ void stores(int* data, int bug) {
  if (threadIdx.x < 128 + bug) data[threadIdx.x] = 1;  // stores
}

__global__ void loads(int* data, int bug) {
  if (threadIdx.x == 0) *data = second((Pair*)data, 63 + bug);
}

__global__ void counts(int* data, int bug) {
  if (threadIdx.x < 128 + bug) atomicAdd(data + 127 - threadIdx.x, 1);  // counts
}

__global__ void sharedArray(int* data, int bug) {
  __shared__ int tile[128];
  if (threadIdx.x < 128 + bug) tile[threadIdx.x] = 1;  // sharedArray
  __syncthreads();
  *data = tile[0];
}

__global__ void sharedPointer(int* data, int bug) {
  __shared__ int left[64], right[64];
  if (threadIdx.x < 64) put(right, threadIdx.x, 2);
  if (threadIdx.x < 64 + bug) put(left, threadIdx.x, 1);
  __syncthreads();
  *data = left[0] + right[0];
}

__global__ void dynamicShared(int* data, int bug) {
  extern __shared__ int cells[];
  if (threadIdx.x < 128 + bug) cells[threadIdx.x] = 1;  // dynamicShared
  __syncthreads();
  *data = cells[0];
}

__global__ void privateArray(int* data, int bug) {
  int own[4] = {};
  own[threadIdx.x == 7 ? 3 + bug : 0] = 1;  // privateArray
  *data = own[*data & 3];
}

__global__ void privatePointer(int* data, int bug) {
  int own[4] = {};
  put(own, threadIdx.x == 7 ? 3 + bug : 0, 1);
  *data = own[*data & 3];
}

__global__ void freed(int* data, int) {
  if (threadIdx.x == 3) data[3] = 1;  // freed
}

__global__ void unsetGlobal(int* data, int) {
  if (threadIdx.x < 128) data[threadIdx.x] += 1;  // unsetGlobal
}

__global__ void unsetShared(int* data, int bug) {
  __shared__ int tile[160];
  if (threadIdx.x < 160 - bug) tile[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x < 128) data[threadIdx.x] = tile[159 - threadIdx.x];  // unsetShared
}

__global__ void readsEarly(int* data, int bug) {
  __shared__ int tile[160];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = 1;  // readsEarly
  if (!bug) __syncthreads();
  *data = tile[159 - threadIdx.x];  // readsEarly
}

__global__ void writesEarly(int* data, int bug) {
  __shared__ int tile[160];
  int sum = 0;
  for (int round = 0; round < 4; ++round) {
    tile[threadIdx.x] = round;  // writesEarly
    __syncthreads();
    sum += tile[159 - threadIdx.x];  // writesEarly
    if (!bug) __syncthreads();
  }
  *data = sum;
}

__global__ void skipsBarrier(int* data, int bug) {
  if (threadIdx.x < 160 - 10 * bug) {
    __syncthreads();  // skipsBarrier
  }
  if (threadIdx.x < 128) data[threadIdx.x] = 1;
}

__global__ void twoBarriers(int* data, int bug) {
  if (threadIdx.x < 160 - 32 * bug) {
    data[0] = 1;
    __syncthreads();  // twoBarriers
  } else {
    __syncthreads();  // twoBarriers
    data[1] = 2;
  }
}

__global__ void notInMask(int* data, int bug) {
  if (threadIdx.x < 16 + bug) __syncwarp(0xffff);  // notInMask
}

__global__ void missesMask(int* data, int bug) {
  int value = threadIdx.x;
  if (threadIdx.x < 32 - bug) value = __shfl_xor_sync(~0u, value, 1);  // missesMask
  if (threadIdx.x < 128) data[threadIdx.x] = value;
}

__global__ void leaks(int*, int) {}

int main(int, char** argv) {
#define KERNEL(name) {#name, name}
  const struct {
    const char* name;
    void (*kernel)(int*, int);
  } kernels[] = {KERNEL(stores),        KERNEL(loads),         KERNEL(counts),       KERNEL(sharedArray),
                 KERNEL(sharedPointer), KERNEL(dynamicShared), KERNEL(privateArray), KERNEL(privatePointer),
                 KERNEL(freed),         KERNEL(unsetGlobal),   KERNEL(unsetShared),  KERNEL(readsEarly),
                 KERNEL(writesEarly),   KERNEL(skipsBarrier),  KERNEL(twoBarriers),  KERNEL(notInMask),
                 KERNEL(missesMask),    KERNEL(leaks)};
  const int bug = argv[2][0] == '1';
  const auto has = [&](const char* name) { return bug && strcmp(argv[1], name) == 0; };

  int* data;
  cudaMalloc(&data, 128 * sizeof(int));  // leaks
  cudaMemset(data, 0, (128 - has("unsetGlobal")) * sizeof(int));
  if (has("freed")) cudaFree(data);
  for (const auto& each : kernels) {
    if (strcmp(argv[1], each.name) == 0) each.kernel<<<1, 160, 128 * sizeof(int)>>>(data, bug);
  }
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
  if (!has("freed") && !has("leaks")) cudaFree(data);
}
