// What the driver API tells of texture objects, kernels and pools, and the runtime API of a kernel's parameters.
// flags: -lcuda -lnvrtc -w
#include <cuda.h>
#include <cstdio>
#include <nvrtc.h>
#include <nvtx3/nvToolsExtCuda.h>

#define OK(call) if (const int failure = (call)) printf("line %d: %d\n", __LINE__, failure)

__global__ void mixed(char, double, int *) {}

int main() {
  unsigned char *bytes;
  OK(cudaMalloc(&bytes, 4096));
  CUDA_RESOURCE_DESC rows = {CU_RESOURCE_TYPE_PITCH2D}, told = {};
  rows.res.pitch2D = {CUdeviceptr(bytes), CU_AD_FORMAT_UNSIGNED_INT8, 2, 20, 4, 512};
  for (unsigned flags : {0, CU_TRSF_READ_AS_INTEGER, CU_TRSF_NORMALIZED_COORDINATES}) {
    CUDA_TEXTURE_DESC sampling = {{CU_TR_ADDRESS_MODE_BORDER, CU_TR_ADDRESS_MODE_CLAMP}}, how = {};
    sampling.flags = flags;
    CUtexObject texture;
    OK(cuTexObjectCreate(&texture, &rows, &sampling, nullptr));
    OK(cuTexObjectGetResourceDesc(&told, texture));
    OK(cuTexObjectGetTextureDesc(&how, texture));
    const auto &found = told.res.pitch2D;
    printf("type %d, same %d, format %d x%u, %zu by %zu, pitch %zu; modes %d %d, flags %u\n", told.resType,
           found.devPtr == CUdeviceptr(bytes), found.format, found.numChannels, found.width, found.height,
           found.pitchInBytes, how.addressMode[0], how.addressMode[1], how.flags);
    OK(cuTexObjectDestroy(texture));
  }

  for (size_t index = 0; index < 4; index++) {
    size_t offset = 0, size = 0;
    const int error = cudaFuncGetParamInfo((const void *)mixed, index, &offset, &size);
    printf("parameter %zu: error %d, offset %zu, size %zu\n", index, error, offset, size);
  }

  cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
  cudaMemPoolProps properties = {cudaMemAllocationTypePinned, cudaMemHandleTypeNone, device};
  cudaMemPool_t usual, own, current;
  OK(cudaMemGetDefaultMemPool(&usual, &device, cudaMemAllocationTypePinned));
  OK(cudaMemGetMemPool(&current, &device, cudaMemAllocationTypePinned));
  printf("the default pool is current: %d\n", current == usual);
  OK(cudaMemPoolCreate(&own, &properties));
  OK(cudaMemSetMemPool(&device, cudaMemAllocationTypePinned, own));
  OK(cudaDeviceGetMemPool(&current, 0));
  printf("then ours is: %d\n", current == own);

  CUstreamBatchMemOpParams batch[3] = {};
  batch[0].writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, CUdeviceptr(bytes), 7};
  batch[1].waitValue = {CU_STREAM_MEM_OP_WAIT_VALUE_32, CUdeviceptr(bytes), 7, CU_STREAM_WAIT_VALUE_EQ};
  batch[2].writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, CUdeviceptr(bytes + 4), 9};
  int words[2];
  nvtxNameCuStreamA(0, "default");
  OK(cuStreamBatchMemOp(0, 3, batch, 0));
  OK(cudaMemcpy(words, bytes, sizeof words, cudaMemcpyDefault));
  CUdevprop old;
  OK(cuDeviceGetProperties(&old, 0));
  cudaLaunchAttribute hint = {cudaLaunchAttributeMemSyncDomain};
  hint.val.memSyncDomain = cudaLaunchMemSyncDomainRemote;
  const cudaLaunchConfig_t launch = {1, 1, 0, 0, &hint, 1};
  OK(cudaLaunchKernelEx(&launch, mixed, 'a', 1.0, nullptr));
  nvrtcProgram program;
  size_t size = 1;
  OK(nvrtcCreateProgram(&program, "", "empty.cu", 0, nullptr, nullptr));
  OK(nvrtcGetLTOIRSize(program, &size));
  printf("words %d %d, warps of %d, %zu bytes for the linker\n", words[0], words[1], old.SIMDWidth, size);

  CUgraph graph;
  CUgraphExec executable;
  CUgraphNode node;
  CUDA_GRAPH_INSTANTIATE_PARAMS parameters = {};
  parameters.result_out = CUDA_GRAPH_INSTANTIATE_ERROR;
  OK(cuGraphCreate(&graph, 0));
  OK(cuGraphAddEmptyNode(&node, graph, nullptr, 0));
  OK(cuGraphInstantiateWithParams(&executable, graph, &parameters));
  printf("instantiated with result %d\n", parameters.result_out);
}
