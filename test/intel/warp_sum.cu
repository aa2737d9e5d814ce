// warp_sum.cl is the same kernel as an author of OpenCL would write it.
__global__ void warpSum(const float* values, float* sums) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = values[i];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(0xffffffff, sum, distance);
  if (threadIdx.x % 32 == 0) sums[i / 32] = sum;
}

int main() {
  float* values = nullptr;
  cudaMallocManaged(&values, 66 * sizeof(float));
  for (int i = 0; i < 64; ++i) values[i] = static_cast<float>(i);
  warpSum<<<1, 64>>>(values, values + 64);
  return cudaDeviceSynchronize() == cudaSuccess && values[64] == 496 && values[65] == 1520 ? 0 : 1;
}
