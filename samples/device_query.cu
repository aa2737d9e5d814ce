// Prints each device's properties, and checks the block size and warp size by a launch.
#include "common.h"

struct Census {
  int threads;
  int warps;
};

__global__ void takeCensus(Census* census) {
  atomicAdd(&census->threads, 1);
  if (threadIdx.x % warpSize == 0) atomicAdd(&census->warps, 1);
}

static void print(int device, const cudaDeviceProp& properties) {
  const int* block = properties.maxThreadsDim;
  const int* grid = properties.maxGridSize;
  std::printf("Device %d: %s\n", device, properties.name);
  std::printf("  Compute capability       %d.%d\n", properties.major, properties.minor);
  std::printf("  Multiprocessors          %d\n", properties.multiProcessorCount);
  std::printf("  Global memory            %zu MiB\n", properties.totalGlobalMem >> 20);
  std::printf("  Constant memory          %zu KiB\n", properties.totalConstMem >> 10);
  std::printf("  Shared memory per block  %zu KiB\n", properties.sharedMemPerBlock >> 10);
  std::printf("  Warp size                %d\n", properties.warpSize);
  std::printf("  Threads per block        %d\n", properties.maxThreadsPerBlock);
  std::printf("  Largest block            %d x %d x %d\n", block[0], block[1], block[2]);
  std::printf("  Largest grid             %d x %d x %d\n", grid[0], grid[1], grid[2]);
}

static bool runsLargestBlock(const cudaDeviceProp& properties) {
  DeviceArray<Census> deviceCensus(std::vector<Census>(1));
  takeCensus<<<1, properties.maxThreadsPerBlock>>>(deviceCensus.data());
  CHECK(cudaGetLastError());
  const Census census = deviceCensus.toHost().front();
  std::printf("  A full block ran         %d threads in %d warps\n", census.threads, census.warps);
  return census.threads == properties.maxThreadsPerBlock && census.warps * properties.warpSize == census.threads;
}

int main() {
  int count = 0;
  CHECK(cudaGetDeviceCount(&count));
  bool passed = count > 0;
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, device));
    CHECK(cudaSetDevice(device));
    print(device, properties);
    passed &= runsLargestBlock(properties);
  }
  return report(passed);
}
