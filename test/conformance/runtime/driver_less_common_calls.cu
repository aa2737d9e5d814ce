// The driver API: a stream that waits for a word, graphs built node by node, copies with arrays, and barriers and 128-bit atomics in a kernel.
// flags: -lcuda -w
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <cuda_awbarrier_primitives.h>
#include <unistd.h>

#define OK(x) do { int r_ = (int)(x); if (r_ != 0) { printf("line %d: error %d\n", __LINE__, r_); exit(1); } } while (0)
struct alignas(16) Pair { long long a, b; };
__global__ void meet(int *o) {
  __shared__ __mbarrier_t barrier; __shared__ int given[64]; __shared__ Pair pair;
  if (threadIdx.x == 0) __mbarrier_init(&barrier, 64), pair = {1, 2};
  __syncthreads();
  given[threadIdx.x] = threadIdx.x;
  const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
  while (!__mbarrier_test_wait(&barrier, token)) {}
  if (threadIdx.x == 0) o[0] = given[63], o[1] = atomicExch(&pair, Pair{3, 4}).b, o[2] = pair.a;
}

int main() {
  int *o; OK(cudaMallocManaged(&o, 64)); meet<<<1, 64>>>(o); OK(cudaDeviceSynchronize()); printf("kernel: %d %d %d\n", o[0], o[1], o[2]);
  CUcontext context; OK(cuCtxGetCurrent(&context));
  CUdeviceptr word; CUstream a, b; unsigned long long host[4] = {};
  OK(cuMemAlloc(&word, 32)); OK(cuMemsetD32(word, 0, 8)); OK(cuCtxSynchronize());
  OK(cuStreamCreate(&a, CU_STREAM_NON_BLOCKING)); OK(cuStreamCreate(&b, CU_STREAM_NON_BLOCKING));
  OK(cuStreamWaitValue64(a, word, 5ull << 32, CU_STREAM_WAIT_VALUE_GEQ)); OK(cuStreamWriteValue64(a, word + 8, 77, 0));
  usleep(20000); printf("waiting: %d\n", cuStreamQuery(a) == CUDA_ERROR_NOT_READY);
  OK(cuStreamWriteValue64(b, word, 6ull << 32, 0)); OK(cuStreamSynchronize(a)); OK(cuMemcpyDtoH(host, word, 16)); printf("then: %llu\n", host[1]);

  CUgraph graph; CUgraphNode fill, copy, call; CUgraphExec executable; CUgraphNodeType type; size_t edges;
  OK(cuGraphCreate(&graph, 0));
  const CUDA_MEMSET_NODE_PARAMS nines = {word, 0, 9, 4, 2, 1}; OK(cuGraphAddMemsetNode(&fill, graph, nullptr, 0, &nines, context));
  CUDA_MEMCPY3D box = {}; box.srcMemoryType = CU_MEMORYTYPE_DEVICE, box.srcDevice = word, box.dstMemoryType = CU_MEMORYTYPE_HOST, box.dstHost = host, box.WidthInBytes = 8, box.Height = box.Depth = 1;
  OK(cuGraphAddMemcpyNode(&copy, graph, &fill, 1, &box, context));
  const CUDA_HOST_NODE_PARAMS print = {[](void *p) { printf("graph: %llx\n", *(unsigned long long *)p); }, host}; OK(cuGraphAddHostNode(&call, graph, &copy, 1, &print));
  OK(cuGraphInstantiate(&executable, graph, 0)); OK(cuGraphLaunch(executable, a)); OK(cuStreamSynchronize(a));
  OK(cuGraphNodeGetType(call, &type)); OK(cuGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges)); printf("type %d, %zu edges\n", type, edges);

  CUarray array; CUDA_ARRAY_DESCRIPTOR shape = {8, 0, CU_AD_FORMAT_SIGNED_INT16, 2}; short in[16] = {1, 2, 3, 4, 5, 6}, out[2];
  OK(cuArrayCreate(&array, &shape)); OK(cuMemcpyHtoA(array, 4, in, 12)); OK(cuMemcpyAtoH(out, array, 8, 4));
  shape = {}; OK(cuArrayGetDescriptor(&shape, array)); printf("array: %d %d, %zu %zu %d %u\n", out[0], out[1], shape.Width, shape.Height, shape.Format, shape.NumChannels);
}
