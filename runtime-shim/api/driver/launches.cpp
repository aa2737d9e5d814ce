// Functions and launches. A function or a kernel is a stub, as in the runtime API.
#include <bit>

#include "api/driver/entry.h"
#include "cuda_runtime.h"
#include "launch/kernel_arguments.h"
#include "launch/launch.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

cudaLaunchAttribute attributeOf(CUlaunchAttributeID id, const CUlaunchAttributeValue& value) {
  return {static_cast<cudaLaunchAttributeID>(id), std::bit_cast<cudaLaunchAttributeValue>(value)};
}

cudaKernelNodeParams parametersOf(const CUDA_KERNEL_NODE_PARAMS& given) {
  return {given.func ? static_cast<void*>(given.func) : given.kern,
          {given.gridDimX, given.gridDimY, given.gridDimZ},
          {given.blockDimX, given.blockDimY, given.blockDimZ},
          given.sharedMemBytes,
          given.kernelParams,
          given.extra};
}

int attributeOf(const void* stub, CUfunction_attribute attribute) {
  cudaFuncAttributes all{};
  check(cudaFuncGetAttributes(&all, stub));
  switch (attribute) {
  case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return all.maxThreadsPerBlock;
  case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return static_cast<int>(all.sharedSizeBytes);
  case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES: return static_cast<int>(all.constSizeBytes);
  case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: return static_cast<int>(all.localSizeBytes);
  case CU_FUNC_ATTRIBUTE_NUM_REGS: return all.numRegs;
  case CU_FUNC_ATTRIBUTE_PTX_VERSION: return all.ptxVersion;
  case CU_FUNC_ATTRIBUTE_BINARY_VERSION: return all.binaryVersion;
  case CU_FUNC_ATTRIBUTE_CACHE_MODE_CA: return all.cacheModeCA;
  case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: return all.maxDynamicSharedSizeBytes;
  case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: return all.preferredShmemCarveout;
  default: require(attribute < CU_FUNC_ATTRIBUTE_MAX); return 0;  // The rest are about clusters.
  }
}

}  // namespace

CUresult cuFuncLoad(CUfunction function) {
  return enter([&] { prepareKernel(function, currentContext()); });
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* size) {
  return enterWithoutContext([&] { return cudaFuncGetParamInfo(function, index, offset, size); });
}

cudaError_t cudaFuncGetParamInfo(const void* kernel, size_t index, size_t* offset, size_t* size) {
  return cu2cl::api::enter([&] {
    const std::vector<ArgumentSlot> slots = argumentSlotsOf(registry().kernelAt(kernel).declared());
    require(index < slots.size());
    out(offset) = slots[index].offset;
    if (size) *size = slots[index].size;
  });
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t* offset, size_t* size) {
  return cuFuncGetParamInfo(reinterpret_cast<CUfunction>(kernel), index, offset, size);
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return enter([&] { out(value) = attributeOf(function, attribute); });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return enter([&] { return cudaFuncSetAttribute(function, static_cast<cudaFuncAttribute>(attribute), value); });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
  return enter([&] { return cudaFuncSetCacheConfig(function, static_cast<cudaFuncCache>(preference)); });
}

CUresult cuKernelGetAttribute(int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device) {
  return enterWithoutContext([&] {
    const ContextScope scope(idOf(contextOn(device)));
    out(value) = attributeOf(kernel, attribute);
  });
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device) {
  return enterWithoutContext([&] {
    return cudaKernelSetAttributeForDevice(kernel, static_cast<cudaFuncAttribute>(attribute), value, device);
  });
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute, int value, int device) {
  return cu2cl::api::enter([&] {
    const ContextScope scope(idOf(contextOn(device)));
    return cudaFuncSetAttribute(kernel, attribute, value);
  });
}

CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache preference, CUdevice device) {
  return enterWithoutContext([&] {
    const ContextScope scope(idOf(contextOn(device)));
    return cudaFuncSetCacheConfig(kernel, static_cast<cudaFuncCache>(preference));
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, void** arguments,
                        void** extra) {
  const CUlaunchConfig configuration = {gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream};
  return cuLaunchKernelEx(&configuration, function, arguments, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                                   unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void** arguments) {
  CUlaunchAttribute attribute = {CU_LAUNCH_ATTRIBUTE_COOPERATIVE, {.cooperative = 1}};
  const CUlaunchConfig configuration = {gridX,  gridY,       gridZ,  blockX,     blockY,
                                        blockZ, sharedBytes, stream, &attribute, 1};
  return cuLaunchKernelEx(&configuration, function, arguments, nullptr);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* configuration, CUfunction function, void** arguments, void** extra) {
  if (!configuration) return CUDA_ERROR_INVALID_VALUE;
  const CUlaunchConfig& given = *configuration;
  return enter(given.hStream, [&] {
    require(given.attrs || given.numAttrs == 0);
    std::vector<cudaLaunchAttribute> attributes;
    for (const auto& [id, value] : std::span(given.attrs, given.numAttrs)) attributes.push_back(attributeOf(id, value));
    const cudaLaunchConfig_t wanted = {{given.gridDimX, given.gridDimY, given.gridDimZ},
                                       {given.blockDimX, given.blockDimY, given.blockDimZ},
                                       given.sharedMemBytes,
                                       given.hStream,
                                       attributes.data(),
                                       given.numAttrs};
    const ContextScope scope(idOf(cu2cl::api::anyStreamOf(given.hStream)->context()));
    if (!extra) return cudaLaunchKernelExC(&wanted, function, arguments);
    KernelArguments unpacked(registry().kernelAt(function).declared(), arguments, extra);
    return cudaLaunchKernelExC(&wanted, function, unpacked.addresses());
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int blockSize,
                                                     size_t sharedBytes) {
  return enter([&] { return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, blockSize, sharedBytes); });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* minGridSize, int* blockSize, CUfunction function,
                                          CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes, int blockSizeLimit) {
  return enter([&] {
    const auto bytesOf = [&](int size) { return sharedBytesOf ? sharedBytesOf(size) : sharedBytes; };
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(minGridSize, blockSize, function, bytesOf, blockSizeLimit);
  });
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int* minGridSize, int* blockSize, CUfunction function,
                                                   CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes,
                                                   int blockSizeLimit, unsigned /*flags*/) {
  return cuOccupancyMaxPotentialBlockSize(minGridSize, blockSize, function, sharedBytesOf, sharedBytes, blockSizeLimit);
}

CUresult cuGraphAddKernelNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                              const CUDA_KERNEL_NODE_PARAMS* parameters) {
  return enter([&] {
    const cudaKernelNodeParams wanted = parametersOf(out(parameters));
    return cudaGraphAddKernelNode(node, graph, dependencies, count, &wanted);
  });
}

CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                       const CUkernelNodeAttrValue* value) {
  return enterWithoutContext([&] {
    const cudaLaunchAttribute wanted = attributeOf(attribute, out(value));
    return cudaGraphKernelNodeSetAttribute(node, wanted.id, &wanted.val);
  });
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS* parameters) {
  return enter([&] {
    const cudaKernelNodeParams wanted = parametersOf(out(parameters));
    return cudaGraphExecKernelNodeSetParams(executable, node, &wanted);
  });
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS* parameters) {
  return enter([&] {
    cudaKernelNodeParams found = {};
    check(cudaGraphKernelNodeGetParams(node, &found));
    const auto& [function, grid, block, sharedBytes, arguments, extra] = found;
    out(parameters) = {static_cast<CUfunction>(function),
                       grid.x,
                       grid.y,
                       grid.z,
                       block.x,
                       block.y,
                       block.z,
                       sharedBytes,
                       arguments,
                       extra};
  });
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS* parameters) {
  return enter([&] {
    const cudaKernelNodeParams wanted = parametersOf(out(parameters));
    return cudaGraphKernelNodeSetParams(node, &wanted);
  });
}
