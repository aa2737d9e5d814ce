// Calls that OpenCL has no means for. Programs name them in paths that they take only if the device has the ability.
#include "common/error.h"
#include "cuda.h"

namespace {

CUresult refuse(const char* what) {
  cu2cl::runtime::report(std::string(what) + " cannot be had on OpenCL");
  return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult refuseVirtualMemory() { return refuse("virtual memory management"); }

CUresult refuseGreenContexts() { return refuse("green contexts"); }

}  // namespace

CUresult cuMemGetAllocationGranularity(size_t* /*granularity*/, const CUmemAllocationProp* /*properties*/,
                                       CUmemAllocationGranularity_flags /*option*/) {
  return refuseVirtualMemory();
}

CUresult cuMemAddressReserve(CUdeviceptr* /*pointer*/, size_t /*size*/, size_t /*alignment*/, CUdeviceptr /*wanted*/,
                             unsigned long long /*flags*/) {
  return refuseVirtualMemory();
}

CUresult cuMemAddressFree(CUdeviceptr /*pointer*/, size_t /*size*/) { return refuseVirtualMemory(); }

CUresult cuMemCreate(CUmemGenericAllocationHandle* /*handle*/, size_t /*size*/,
                     const CUmemAllocationProp* /*properties*/, unsigned long long /*flags*/) {
  return refuseVirtualMemory();
}

CUresult cuMemRelease(CUmemGenericAllocationHandle /*handle*/) { return refuseVirtualMemory(); }

CUresult cuMemMap(CUdeviceptr /*pointer*/, size_t /*size*/, size_t /*offset*/, CUmemGenericAllocationHandle /*handle*/,
                  unsigned long long /*flags*/) {
  return refuseVirtualMemory();
}

CUresult cuMemUnmap(CUdeviceptr /*pointer*/, size_t /*size*/) { return refuseVirtualMemory(); }

CUresult cuMemSetAccess(CUdeviceptr /*pointer*/, size_t /*size*/, const CUmemAccessDesc* /*access*/, size_t /*count*/) {
  return refuseVirtualMemory();
}

CUresult cuGreenCtxCreate(CUgreenCtx* /*greenContext*/, CUdevResourceDesc /*resources*/, CUdevice /*device*/,
                          unsigned /*flags*/) {
  return refuseGreenContexts();
}

CUresult cuGreenCtxDestroy(CUgreenCtx /*greenContext*/) { return refuseGreenContexts(); }

CUresult cuGreenCtxGetId(CUgreenCtx /*greenContext*/, unsigned long long* /*id*/) { return refuseGreenContexts(); }

CUresult cuCtxFromGreenCtx(CUcontext* /*context*/, CUgreenCtx /*greenContext*/) { return refuseGreenContexts(); }

CUresult cuTensorMapEncodeTiled(CUtensorMap* /*map*/, CUtensorMapDataType /*type*/, cuuint32_t /*rank*/,
                                void* /*address*/, const cuuint64_t* /*extents*/, const cuuint64_t* /*strides*/,
                                const cuuint32_t* /*box*/, const cuuint32_t* /*elementStrides*/,
                                CUtensorMapInterleave /*interleave*/, CUtensorMapSwizzle /*swizzle*/,
                                CUtensorMapL2promotion /*promotion*/, CUtensorMapFloatOOBfill /*fill*/) {
  return refuse("tensor maps");
}
