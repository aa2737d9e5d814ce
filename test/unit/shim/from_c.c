/* A C program that uses the headers and the shared library. */
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <nvToolsExt.h>
#include <nvToolsExtCudaRt.h>

int main(void) {
  void* memory = NULL;
  unsigned number = 0;
  int failures = cudaProfilerStart() != cudaSuccess;
  failures += nvtxRangePush("fill") != NVTX_NO_PUSH_POP_TRACKING;
  failures += cudaMalloc(&memory, sizeof number) != cudaSuccess;
  failures += cudaMemset(memory, 1, sizeof number) != cudaSuccess;
  failures += cudaThreadSynchronize() != cudaSuccess;
  failures += cudaMemcpy(&number, memory, sizeof number, cudaMemcpyDeviceToHost) != cudaSuccess;
  failures += cudaThreadExit() != cudaSuccess;
  return failures + (number != 0x01010101);
}
