// A kernel's thread has a last error of its own, which a launch with a bad shape or a failed allocation sets.
// flags: -rdc=true
#include <cstdio>

__global__ void child(int* ran) { atomicAdd(ran, 1); }
__global__ void __launch_bounds__(64) bounded(int* ran) { atomicAdd(ran, 1); }

__device__ void show(const char* what) {
  const cudaError_t peeked = cudaPeekAtLastError();
  const cudaError_t error = cudaGetLastError();
  printf("%s: %d %d %d %s, %s\n", what, peeked, error, cudaGetLastError(), cudaGetErrorName(error), cudaGetErrorString(error));
}

__global__ void parent(int* ran) {
  if (threadIdx.x == 1) child<<<0, 1>>>(ran);
  __syncthreads();
  if (threadIdx.x == 1) return;
  show("another thread's");
  child<<<1, 2>>>(ran);
  show("good");
  child<<<0, 1>>>(ran);
  show("no blocks");
  child<<<1, 1025>>>(ran);
  show("large block");
  child<<<1, dim3(1, 1, 65)>>>(ran);
  show("deep block");
  child<<<dim3(1, 65536), 1>>>(ran);
  show("tall grid");
  child<<<1, 1, 300 * 1024>>>(ran);
  show("much shared memory");
  bounded<<<1, 65>>>(ran);
  show("past its bounds");
  child<<<0, 1>>>(ran);
  child<<<1, 3>>>(ran);
  show("bad, then good");
  void* memory;
  cudaMalloc(&memory, size_t(1) << 40);
  show("allocation");
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, 77);
  show("stream");
  cudaEvent_t event;
  cudaEventCreateWithFlags(&event, 0);
  show("event");
}

int main() {
  int *ran, host = 0;
  cudaMalloc(&ran, sizeof(int));
  cudaMemset(ran, 0, sizeof(int));
  parent<<<1, 2>>>(ran);
  const cudaError_t status = cudaMemcpy(&host, ran, sizeof host, cudaMemcpyDeviceToHost);
  printf("%s: %d threads ran\n", cudaGetErrorName(status), host);
}
