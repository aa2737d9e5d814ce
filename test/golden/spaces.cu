#define WIDTH 4

__constant__ float weights[WIDTH];

// Is called with global, shared and private memory.
__device__ float weightedSum(const float* values) {
  float sum = 0.0f;
  for (int i = 0; i < WIDTH; ++i) sum += weights[i] * values[i];
  return sum;
}

__global__ void sums(const float* input, float* output, int useCache) {
  __shared__ float cache[WIDTH];
  float own[WIDTH];

  if (threadIdx.x < WIDTH) cache[threadIdx.x] = input[threadIdx.x];
  for (int i = 0; i < WIDTH; ++i) own[i] = threadIdx.x + i;
  __syncthreads();

  // Only the launch says where this one points.
  const float* chosen = useCache ? cache : input;
  output[threadIdx.x] = weightedSum(input) + weightedSum(cache) + weightedSum(own) + chosen[0];
}
