// Short launches of many shapes in a row, each reading what other blocks of the one before it wrote.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(x) do { cudaError_t e_ = (x); if (e_ != cudaSuccess) { printf("line %d: %s\n", __LINE__, cudaGetErrorName(e_)); exit(1); } } while (0)

constexpr int n = 3 * 5 * 7 * 2 * 3 * 2;

struct Mixing {
  char shift;
  double factor;
  unsigned terms[5];
};

__global__ void reverse(unsigned* __restrict__ out, const unsigned* __restrict__ in, short step) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = __ldg(&in[n - 1 - i]) * 3 + step;
}

__global__ void spread(unsigned* out, const unsigned* in, Mixing mixing) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const int i = thread * gridDim.x * gridDim.y * gridDim.z + block;
  out[i] = (in[i * 11 % n] >> mixing.shift) + mixing.terms[i % 5] * blockDim.z + threadIdx.y + int(mixing.factor * 4);
}

// Some threads end before the others meet.
__global__ void rotate(unsigned* out, const unsigned* in, int width) {
  __shared__ unsigned first;
  extern __shared__ unsigned row[];
  const int i = blockIdx.x * width + threadIdx.x;
  if (threadIdx.x % 2 == 0) {
    if (threadIdx.x >= width) return;
    row[threadIdx.x] = in[(i + 500) % n];
  } else {
    const unsigned value = *(const volatile unsigned*)&in[(i + 500) % n];
    if (threadIdx.x >= width) return;
    row[threadIdx.x] = value;
  }
  if (threadIdx.x == 0) first = in[i];
  __syncthreads();
  out[i] = row[(threadIdx.x + 1) % width] ^ first >> 7;
}

__global__ void sum(unsigned* total, const unsigned* in) {
  if (threadIdx.x >= 48) return;
  unsigned value = in[blockIdx.x * 48 + threadIdx.x];
  for (int distance = 8; distance > 0; distance /= 2) value += __shfl_xor_sync(threadIdx.x < 32 ? ~0u : 0xffff, value, distance);
  if (threadIdx.x % 16 == 0) atomicAdd(total, value);
}

__global__ void add(unsigned* values, const unsigned* total, float angle) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) values[i] += *total + (sinf(angle) > 0) + i;
}

struct Buffers {
  unsigned *a, *b, *total;
};

void round(Buffers on, int step, cudaStream_t stream) {
  reverse<<<(n + 63) / 64, 64, 0, stream>>>(on.b, on.a, step % 1000);
  spread<<<dim3(2, 3, 2), dim3(3, 5, 7), 0, stream>>>(on.a, on.b, {1, 2.25, {5, 4, 3, 2, unsigned(step)}});
  rotate<<<n / 42, 64, 42 * sizeof(unsigned), stream>>>(on.b, on.a, 42);
  CHECK(cudaMemsetAsync(on.total, 0, sizeof(unsigned), stream));
  sum<<<n / 48, 64, 0, stream>>>(on.total, on.b);
  CHECK(cudaMemcpyAsync(on.a, on.b, n * sizeof(unsigned), cudaMemcpyDeviceToDevice, stream));
  add<<<1, 96, 0, stream>>>(on.a, on.total, step % 7 + 1);
}

void show(const char* what, Buffers on) {
  std::vector<unsigned> values(n);
  CHECK(cudaMemcpy(values.data(), on.a, n * sizeof(unsigned), cudaMemcpyDeviceToHost));
  unsigned hash = 0;
  for (unsigned value : values) hash = hash * 31 + value;
  printf("%s %08x\n", what, hash);
}

int main(int argc, char** argv) {
  const int rounds = argc > 1 ? atoi(argv[1]) : 6;
  Buffers one, other;
  for (unsigned** buffer : {&one.a, &one.b, &one.total, &other.a, &other.b, &other.total}) {
    CHECK(cudaMalloc(buffer, n * sizeof(unsigned)));
    CHECK(cudaMemset(*buffer, 1, n * sizeof(unsigned)));
  }
  for (int step = 0; step < rounds; step++) round(one, step, 0);
  show("one stream", one);

  cudaStream_t left, right;
  CHECK(cudaStreamCreate(&left));
  CHECK(cudaStreamCreate(&right));
  for (int step = 0; step < rounds; step++) {
    round(one, step, left);
    round(other, step + 1, right);
  }
  show("left", one);
  show("right", other);

  for (int step = 0; step < rounds; step++) round(one, step, step % 2 ? left : 0);
  show("ordered by the legacy stream", one);

  cudaEvent_t event;
  CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  for (int step = 0; step < rounds; step++) {
    round(one, step, step % 2 ? left : right);
    CHECK(cudaEventRecord(event, step % 2 ? left : right));
    CHECK(cudaStreamWaitEvent(step % 2 ? right : left, event));
  }
  show("ordered by an event", one);

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CHECK(cudaStreamBeginCapture(left, cudaStreamCaptureModeGlobal));
  for (int step = 0; step < 2; step++) round(one, step, left);
  CHECK(cudaStreamEndCapture(left, &graph));
  CHECK(cudaGraphInstantiate(&executable, graph, 0));
  for (int step = 0; step < rounds / 2; step++) CHECK(cudaGraphLaunch(executable, left));
  while (cudaStreamQuery(left) == cudaErrorNotReady) {
  }
  show("a graph", one);
}
