/* Calls that are declared so that programs build. Each says what is missing, and returns cudaErrorNotSupported. */
#pragma once

#include "../texture_types.h"
#include "module_api.h"

#define cudaCooperativeLaunchMultiDeviceNoPreSync 1
#define cudaCooperativeLaunchMultiDeviceNoPostSync 2

enum cudaFlushGPUDirectRDMAWritesTarget { cudaFlushGPUDirectRDMAWritesTargetCurrentDevice = 0 };

enum cudaFlushGPUDirectRDMAWritesScope {
  cudaFlushGPUDirectRDMAWritesToOwner = 100,
  cudaFlushGPUDirectRDMAWritesToAllDevices = 200
};

typedef enum cudaLogLevel { cudaLogLevelError = 0, cudaLogLevelWarning = 1 } cudaLogLevel;

struct cudaArrayMemoryRequirements {
  size_t size, alignment;
};

struct cudaArraySparseProperties {
  struct {
    unsigned int width, height, depth;
  } tileExtent;
  unsigned int miptailFirstLevel;
  unsigned long long miptailSize;
  unsigned int flags;
};

struct cudaLaunchParams {
  void* func;
  dim3 gridDim, blockDim;
  void** args;
  size_t sharedMem;
  cudaStream_t stream;
};

typedef unsigned int cudaLogIterator;
typedef struct CUlogsCallbackEntry_st* cudaLogsCallbackHandle;
typedef void (*cudaLogsCallback_t)(void* data, cudaLogLevel level, char* message, size_t length);

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* Not supported: sparse and planar arrays */

cudaError_t cudaArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements* needs, cudaArray_t array, int device);
cudaError_t cudaArrayGetSparseProperties(struct cudaArraySparseProperties* properties, cudaArray_t array);
cudaError_t cudaArrayGetPlane(cudaArray_t* plane, cudaArray_t array, unsigned int index);
cudaError_t cudaMipmappedArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements* needs,
                                                    cudaMipmappedArray_t mipmap, int device);
cudaError_t cudaMipmappedArrayGetSparseProperties(struct cudaArraySparseProperties* properties,
                                                  cudaMipmappedArray_t mipmap);

/* Not supported: GPUDirect */

cudaError_t cudaDeviceFlushGPUDirectRDMAWrites(enum cudaFlushGPUDirectRDMAWritesTarget target,
                                               enum cudaFlushGPUDirectRDMAWritesScope scope);

/* Not supported: thread-block clusters */

cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, const void* kernel, const cudaLaunchConfig_t* configuration);
cudaError_t cudaOccupancyMaxPotentialClusterSize(int* size, const void* kernel,
                                                 const cudaLaunchConfig_t* configuration);

/* Not supported: one grid on several devices */

cudaError_t cudaLaunchCooperativeKernelMultiDevice(struct cudaLaunchParams* launches, unsigned int count,
                                                   unsigned int flags CU2CL_DEFAULT(0));
cudaError_t cudaLibraryGetUnifiedFunction(void** function, cudaLibrary_t library, const char* name);

/* Not supported: the log of CUDA's driver */

cudaError_t cudaLogsRegisterCallback(cudaLogsCallback_t callback, void* data, cudaLogsCallbackHandle* handle);
cudaError_t cudaLogsUnregisterCallback(cudaLogsCallbackHandle handle);
cudaError_t cudaLogsCurrent(cudaLogIterator* position, unsigned int flags);
cudaError_t cudaLogsDumpToFile(cudaLogIterator* position, const char* path, unsigned int flags);
cudaError_t cudaLogsDumpToMemory(cudaLogIterator* position, char* buffer, size_t* size, unsigned int flags);

/* Not supported: the private tables of CUDA's driver */

cudaError_t cudaGetExportTable(const void** table, const cudaUUID_t* id);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
