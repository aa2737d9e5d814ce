// What a specialised build may count on changes between launches: constants, by every way to write them, and the grid.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(x) do { cudaError_t e_ = (x); if (e_ != cudaSuccess) { printf("line %d: %s\n", __LINE__, cudaGetErrorName(e_)); exit(1); } } while (0)

constexpr int n = 1000;

template <int>
__constant__ int weights[16] = {1, 2, 3, 4, 5, 6, 7, 8};

template <int which>
__global__ void weigh(int* out, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  int sum = gridDim.x;
  for (const int* w = weights<which>; w != weights<which> + i % 17; ++w) sum = sum * 3 % 1009 + *w;
  out[i] = sum + weights<which>[i % 16];
}

// Its pointer may lie in either memory.
__global__ void choose(int* out, const int* other) {
  const int* table = threadIdx.x % 3 == 0 ? weights<0> : other;
  out[blockIdx.x * blockDim.x + threadIdx.x] = table[threadIdx.x % 16];
}

__global__ void place(int* out) {
  if (blockIdx.x == 6) return;
  out[(blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] = blockIdx.x * 100 + blockIdx.y * gridDim.y;
}

int* out;

void show(const char* what) {
  std::vector<int> values(n);
  CHECK(cudaMemcpy(values.data(), out, n * sizeof(int), cudaMemcpyDeviceToHost));
  unsigned hash = 0;
  for (int value : values) hash = hash * 31 + value;
  printf("%s %08x\n", what, hash);
}

template <int which, typename Write>
void around(const char* what, Write write) {
  for (int round = 0; round < 2; round++) {
    weigh<which><<<32, 32>>>(out, n);
    show(what);
    write(round);
  }
  weigh<which><<<32, 32>>>(out, n);
  show(what);
}

int main() {
  int *onDevice, *pinned;
  CHECK(cudaMalloc(&out, 1024 * sizeof(int)));
  CHECK(cudaMalloc(&onDevice, 64 * sizeof(int)));
  CHECK(cudaMallocHost(&pinned, 64 * sizeof(int)));
  int host[64];
  for (int i = 0; i < 64; i++) host[i] = pinned[i] = i * i + 11;
  CHECK(cudaMemcpy(onDevice, host, sizeof host, cudaMemcpyHostToDevice));
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));

  around<0>("part", [&](int round) { CHECK(cudaMemcpyToSymbol(weights<0>, host + round, 10, 6)); });
  around<1>("device", [&](int round) {
    CHECK(cudaMemcpyToSymbol(weights<1>, onDevice + round, 64, 0, cudaMemcpyDeviceToDevice));
  });
  around<2>("pinned", [&](int round) {
    CHECK(cudaMemcpyAsync(pinned, onDevice + 9 + round, 64, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaMemcpyToSymbolAsync(weights<2>, pinned, 64, 0, cudaMemcpyHostToDevice, stream));
  });
  void* address;
  CHECK(cudaGetSymbolAddress(&address, weights<3>));
  around<3>("address", [&](int round) { CHECK(cudaMemset(address, 1 + round, 1)); });

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CHECK(cudaMemcpyToSymbolAsync(weights<4>, host, 64, 0, cudaMemcpyHostToDevice, stream));
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&executable, graph, 0));
  around<4>("graph", [&](int) { CHECK(cudaGraphLaunch(executable, stream)); });

  choose<<<15, 64>>>(out, onDevice);
  show("either");
  for (const dim3 grid : {dim3(13, 3), dim3(8, 2), dim3(5), dim3(3, 9), dim3(13, 3)}) {
    place<<<grid, 24>>>(out);
    show("grid");
  }
}
