// Managed memory that a kernel has just written is used by system calls, copies, fills and another thread's atomics.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#define CHECK(x) do { cudaError_t e_ = (x); if (e_ != cudaSuccess) { printf("line %d: %s\n", __LINE__, cudaGetErrorName(e_)); exit(1); } } while (0)

constexpr int n = 700001;

__global__ void step(unsigned* v) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = v[i] * 5 + i;
}

__global__ void add(int* counter) {
  for (int i = 0; i < 20; i++) atomicAdd_system(counter, 1);
}

void run(unsigned* v) {
  step<<<(n + 255) / 256, 256>>>(v);
  CHECK(cudaDeviceSynchronize());
}

void show(const char* what, const unsigned* v) {
  unsigned hash = 0;
  for (int i = 0; i < n; i++) hash = hash * 31 + v[i];
  printf("%s %08x\n", what, hash);
}

int main() {
  const size_t bytes = n * sizeof(unsigned);
  unsigned *a, *b, *onDevice, *pinned;
  CHECK(cudaMallocManaged(&a, bytes));
  CHECK(cudaMallocManaged(&b, bytes));
  CHECK(cudaMalloc(&onDevice, bytes));
  CHECK(cudaMallocHost(&pinned, bytes));
  std::vector<unsigned> host(n, 7);
  CHECK(cudaMemset(a, 1, bytes));
  CHECK(cudaMemcpy(b, host.data(), bytes, cudaMemcpyHostToDevice));
  run(a);
  run(b);

  FILE* file = tmpfile();
  printf("write %zd\n", write(fileno(file), a, bytes));
  printf("read %zd\n", pread(fileno(file), b, bytes, 0));
  run(b);
  show("file", b);

  CHECK(cudaMemcpy((char*)a + 3, (char*)b + 9, bytes - 50, cudaMemcpyDefault));
  show("unaligned", a);
  CHECK(cudaMemcpy2D(onDevice, 400, a, 404, 400, 5000, cudaMemcpyDefault));
  CHECK(cudaMemcpy2D(b + 1, 420, onDevice, 400, 399, 5000, cudaMemcpyDeviceToDevice));
  CHECK(cudaMemset2D(b + 2, 1000, 0xab, 7, 2000));
  CHECK(cudaDeviceSynchronize());
  show("rows", b);

  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0};
  CHECK(cudaMemPrefetchAsync(b + 5, bytes - 20, gpu, 0, stream));
  step<<<(n + 255) / 256, 256, 0, stream>>>(b);
  CHECK(cudaMemcpyAsync(pinned, b, bytes, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaMemcpyAsync(a, pinned, bytes, cudaMemcpyHostToDevice, stream));
  step<<<(n + 255) / 256, 256, 0, stream>>>(a);
  CHECK(cudaMemPrefetchAsync(a, bytes, cpu, 0, stream));
  CHECK(cudaStreamSynchronize(stream));
  show("stream", a);
  CHECK(cudaMemcpy(host.data(), b, bytes, cudaMemcpyDeviceToHost));
  show("pageable", host.data());

  int* counter;
  int isConcurrent;
  CHECK(cudaMallocManaged(&counter, sizeof(int)));
  CHECK(cudaDeviceGetAttribute(&isConcurrent, cudaDevAttrConcurrentManagedAccess, 0));
  *counter = 0;
  std::thread other([&] {
    for (int i = 0; i < 3000000; i++) __sync_fetch_and_add(counter, 1);
  });
  if (!isConcurrent) other.join();
  for (int i = 0; i < 10; i++) add<<<16, 64>>>(counter);
  CHECK(cudaDeviceSynchronize());
  if (isConcurrent) other.join();
  printf("counter %d\n", *counter);
}
