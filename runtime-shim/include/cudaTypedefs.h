/* The types of what cuGetProcAddress finds. A number is the version of CUDA that gave the function its parameters. */
#pragma once

#include "cuda.h"

/* clang-format off */
typedef __typeof__(cuArray3DCreate) *PFN_cuArray3DCreate, *PFN_cuArray3DCreate_v3020;
typedef __typeof__(cuArray3DGetDescriptor) *PFN_cuArray3DGetDescriptor, *PFN_cuArray3DGetDescriptor_v3020;
typedef __typeof__(cuArrayCreate) *PFN_cuArrayCreate, *PFN_cuArrayCreate_v3020;
typedef __typeof__(cuArrayDestroy) *PFN_cuArrayDestroy, *PFN_cuArrayDestroy_v2000;
typedef __typeof__(cuArrayGetDescriptor) *PFN_cuArrayGetDescriptor, *PFN_cuArrayGetDescriptor_v3020;
typedef __typeof__(cuCtxAttach) *PFN_cuCtxAttach, *PFN_cuCtxAttach_v2000;
typedef __typeof__(cuCtxDestroy) *PFN_cuCtxDestroy, *PFN_cuCtxDestroy_v2000, *PFN_cuCtxDestroy_v4000;
typedef __typeof__(cuCtxDetach) *PFN_cuCtxDetach, *PFN_cuCtxDetach_v2000;
typedef __typeof__(cuCtxDisablePeerAccess) *PFN_cuCtxDisablePeerAccess, *PFN_cuCtxDisablePeerAccess_v4000;
typedef __typeof__(cuCtxEnablePeerAccess) *PFN_cuCtxEnablePeerAccess, *PFN_cuCtxEnablePeerAccess_v4000;
typedef __typeof__(cuCtxGetApiVersion) *PFN_cuCtxGetApiVersion, *PFN_cuCtxGetApiVersion_v3020;
typedef __typeof__(cuCtxGetCacheConfig) *PFN_cuCtxGetCacheConfig, *PFN_cuCtxGetCacheConfig_v3020;
typedef __typeof__(cuCtxGetCurrent) *PFN_cuCtxGetCurrent, *PFN_cuCtxGetCurrent_v4000;
typedef __typeof__(cuCtxGetFlags) *PFN_cuCtxGetFlags, *PFN_cuCtxGetFlags_v7000;
typedef __typeof__(cuCtxGetId) *PFN_cuCtxGetId, *PFN_cuCtxGetId_v12000;
typedef __typeof__(cuCtxGetLimit) *PFN_cuCtxGetLimit, *PFN_cuCtxGetLimit_v3010;
typedef __typeof__(cuCtxGetSharedMemConfig) *PFN_cuCtxGetSharedMemConfig, *PFN_cuCtxGetSharedMemConfig_v4020;
typedef __typeof__(cuCtxGetStreamPriorityRange) *PFN_cuCtxGetStreamPriorityRange,
    *PFN_cuCtxGetStreamPriorityRange_v5050;
typedef __typeof__(cuCtxPopCurrent) *PFN_cuCtxPopCurrent, *PFN_cuCtxPopCurrent_v2000, *PFN_cuCtxPopCurrent_v4000;
typedef __typeof__(cuCtxPushCurrent) *PFN_cuCtxPushCurrent, *PFN_cuCtxPushCurrent_v2000, *PFN_cuCtxPushCurrent_v4000;
typedef __typeof__(cuCtxResetPersistingL2Cache) *PFN_cuCtxResetPersistingL2Cache,
    *PFN_cuCtxResetPersistingL2Cache_v11000;
typedef __typeof__(cuCtxSetCacheConfig) *PFN_cuCtxSetCacheConfig, *PFN_cuCtxSetCacheConfig_v3020;
typedef __typeof__(cuCtxSetCurrent) *PFN_cuCtxSetCurrent, *PFN_cuCtxSetCurrent_v4000;
typedef __typeof__(cuCtxSetFlags) *PFN_cuCtxSetFlags, *PFN_cuCtxSetFlags_v12010;
typedef __typeof__(cuCtxSetLimit) *PFN_cuCtxSetLimit, *PFN_cuCtxSetLimit_v3010;
typedef __typeof__(cuCtxSetSharedMemConfig) *PFN_cuCtxSetSharedMemConfig, *PFN_cuCtxSetSharedMemConfig_v4020;
typedef __typeof__(cuDeviceCanAccessPeer) *PFN_cuDeviceCanAccessPeer, *PFN_cuDeviceCanAccessPeer_v4000;
typedef __typeof__(cuDeviceComputeCapability) *PFN_cuDeviceComputeCapability, *PFN_cuDeviceComputeCapability_v2000;
typedef __typeof__(cuDeviceGet) *PFN_cuDeviceGet, *PFN_cuDeviceGet_v2000;
typedef __typeof__(cuDeviceGetAttribute) *PFN_cuDeviceGetAttribute, *PFN_cuDeviceGetAttribute_v2000;
typedef __typeof__(cuDeviceGetByPCIBusId) *PFN_cuDeviceGetByPCIBusId, *PFN_cuDeviceGetByPCIBusId_v4010;
typedef __typeof__(cuDeviceGetCount) *PFN_cuDeviceGetCount, *PFN_cuDeviceGetCount_v2000;
typedef __typeof__(cuDeviceGetDefaultMemPool) *PFN_cuDeviceGetDefaultMemPool, *PFN_cuDeviceGetDefaultMemPool_v11020;
typedef __typeof__(cuDeviceGetGraphMemAttribute) *PFN_cuDeviceGetGraphMemAttribute,
    *PFN_cuDeviceGetGraphMemAttribute_v11040;
typedef __typeof__(cuDeviceGetMemPool) *PFN_cuDeviceGetMemPool, *PFN_cuDeviceGetMemPool_v11020;
typedef __typeof__(cuDeviceGetName) *PFN_cuDeviceGetName, *PFN_cuDeviceGetName_v2000;
typedef __typeof__(cuDeviceGetP2PAttribute) *PFN_cuDeviceGetP2PAttribute, *PFN_cuDeviceGetP2PAttribute_v8000;
typedef __typeof__(cuDeviceGetPCIBusId) *PFN_cuDeviceGetPCIBusId, *PFN_cuDeviceGetPCIBusId_v4010;
typedef __typeof__(cuDeviceGetUuid) *PFN_cuDeviceGetUuid, *PFN_cuDeviceGetUuid_v9020, *PFN_cuDeviceGetUuid_v11040;
typedef __typeof__(cuDeviceGraphMemTrim) *PFN_cuDeviceGraphMemTrim, *PFN_cuDeviceGraphMemTrim_v11040;
typedef __typeof__(cuDevicePrimaryCtxGetState) *PFN_cuDevicePrimaryCtxGetState, *PFN_cuDevicePrimaryCtxGetState_v7000;
typedef __typeof__(cuDevicePrimaryCtxRelease) *PFN_cuDevicePrimaryCtxRelease,
    *PFN_cuDevicePrimaryCtxRelease_v7000,
    *PFN_cuDevicePrimaryCtxRelease_v11000;
typedef __typeof__(cuDevicePrimaryCtxReset) *PFN_cuDevicePrimaryCtxReset,
    *PFN_cuDevicePrimaryCtxReset_v7000,
    *PFN_cuDevicePrimaryCtxReset_v11000;
typedef __typeof__(cuDevicePrimaryCtxRetain) *PFN_cuDevicePrimaryCtxRetain, *PFN_cuDevicePrimaryCtxRetain_v7000;
typedef __typeof__(cuDevicePrimaryCtxSetFlags) *PFN_cuDevicePrimaryCtxSetFlags,
    *PFN_cuDevicePrimaryCtxSetFlags_v7000,
    *PFN_cuDevicePrimaryCtxSetFlags_v11000;
typedef __typeof__(cuDeviceSetGraphMemAttribute) *PFN_cuDeviceSetGraphMemAttribute,
    *PFN_cuDeviceSetGraphMemAttribute_v11040;
typedef __typeof__(cuDeviceSetMemPool) *PFN_cuDeviceSetMemPool, *PFN_cuDeviceSetMemPool_v11020;
typedef __typeof__(cuDeviceTotalMem) *PFN_cuDeviceTotalMem, *PFN_cuDeviceTotalMem_v3020;
typedef __typeof__(cuDriverGetVersion) *PFN_cuDriverGetVersion, *PFN_cuDriverGetVersion_v2020;
typedef __typeof__(cuEventCreate) *PFN_cuEventCreate, *PFN_cuEventCreate_v2000;
typedef __typeof__(cuEventDestroy) *PFN_cuEventDestroy, *PFN_cuEventDestroy_v2000, *PFN_cuEventDestroy_v4000;
typedef __typeof__(cuEventElapsedTime) *PFN_cuEventElapsedTime,
    *PFN_cuEventElapsedTime_v2000,
    *PFN_cuEventElapsedTime_v12080;
typedef __typeof__(cuEventQuery) *PFN_cuEventQuery, *PFN_cuEventQuery_v2000;
typedef __typeof__(cuEventRecord) *PFN_cuEventRecord, *PFN_cuEventRecord_v2000;
typedef __typeof__(cuEventRecordWithFlags) *PFN_cuEventRecordWithFlags, *PFN_cuEventRecordWithFlags_v11010;
typedef __typeof__(cuEventSynchronize) *PFN_cuEventSynchronize, *PFN_cuEventSynchronize_v2000;
typedef __typeof__(cuFuncGetAttribute) *PFN_cuFuncGetAttribute, *PFN_cuFuncGetAttribute_v2020;
typedef __typeof__(cuFuncGetModule) *PFN_cuFuncGetModule, *PFN_cuFuncGetModule_v11000;
typedef __typeof__(cuFuncGetName) *PFN_cuFuncGetName, *PFN_cuFuncGetName_v12030;
typedef __typeof__(cuFuncGetParamInfo) *PFN_cuFuncGetParamInfo, *PFN_cuFuncGetParamInfo_v12040;
typedef __typeof__(cuFuncLoad) *PFN_cuFuncLoad, *PFN_cuFuncLoad_v12040;
typedef __typeof__(cuFuncSetAttribute) *PFN_cuFuncSetAttribute, *PFN_cuFuncSetAttribute_v9000;
typedef __typeof__(cuFuncSetBlockShape) *PFN_cuFuncSetBlockShape, *PFN_cuFuncSetBlockShape_v2000;
typedef __typeof__(cuFuncSetCacheConfig) *PFN_cuFuncSetCacheConfig, *PFN_cuFuncSetCacheConfig_v3000;
typedef __typeof__(cuFuncSetSharedMemConfig) *PFN_cuFuncSetSharedMemConfig, *PFN_cuFuncSetSharedMemConfig_v4020;
typedef __typeof__(cuFuncSetSharedSize) *PFN_cuFuncSetSharedSize, *PFN_cuFuncSetSharedSize_v2000;
typedef __typeof__(cuGetErrorName) *PFN_cuGetErrorName, *PFN_cuGetErrorName_v6000;
typedef __typeof__(cuGetErrorString) *PFN_cuGetErrorString, *PFN_cuGetErrorString_v6000;
typedef __typeof__(cuGetExportTable) *PFN_cuGetExportTable, *PFN_cuGetExportTable_v3000;
typedef __typeof__(cuGetProcAddress) *PFN_cuGetProcAddress, *PFN_cuGetProcAddress_v12000;
typedef __typeof__(cuGraphAddChildGraphNode) *PFN_cuGraphAddChildGraphNode, *PFN_cuGraphAddChildGraphNode_v10000;
typedef __typeof__(cuGraphAddDependencies) *PFN_cuGraphAddDependencies, *PFN_cuGraphAddDependencies_v12030;
typedef __typeof__(cuGraphAddEmptyNode) *PFN_cuGraphAddEmptyNode, *PFN_cuGraphAddEmptyNode_v10000;
typedef __typeof__(cuGraphAddEventRecordNode) *PFN_cuGraphAddEventRecordNode, *PFN_cuGraphAddEventRecordNode_v11010;
typedef __typeof__(cuGraphAddEventWaitNode) *PFN_cuGraphAddEventWaitNode, *PFN_cuGraphAddEventWaitNode_v11010;
typedef __typeof__(cuGraphAddHostNode) *PFN_cuGraphAddHostNode, *PFN_cuGraphAddHostNode_v10000;
typedef __typeof__(cuGraphAddKernelNode) *PFN_cuGraphAddKernelNode, *PFN_cuGraphAddKernelNode_v12000;
typedef __typeof__(cuGraphAddMemFreeNode) *PFN_cuGraphAddMemFreeNode, *PFN_cuGraphAddMemFreeNode_v11040;
typedef __typeof__(cuGraphAddMemcpyNode) *PFN_cuGraphAddMemcpyNode, *PFN_cuGraphAddMemcpyNode_v10000;
typedef __typeof__(cuGraphAddMemsetNode) *PFN_cuGraphAddMemsetNode, *PFN_cuGraphAddMemsetNode_v10000;
typedef __typeof__(cuGraphChildGraphNodeGetGraph) *PFN_cuGraphChildGraphNodeGetGraph,
    *PFN_cuGraphChildGraphNodeGetGraph_v10000;
typedef __typeof__(cuGraphClone) *PFN_cuGraphClone, *PFN_cuGraphClone_v10000;
typedef __typeof__(cuGraphCreate) *PFN_cuGraphCreate, *PFN_cuGraphCreate_v10000;
typedef __typeof__(cuGraphDebugDotPrint) *PFN_cuGraphDebugDotPrint, *PFN_cuGraphDebugDotPrint_v11030;
typedef __typeof__(cuGraphDestroy) *PFN_cuGraphDestroy, *PFN_cuGraphDestroy_v10000;
typedef __typeof__(cuGraphDestroyNode) *PFN_cuGraphDestroyNode, *PFN_cuGraphDestroyNode_v10000;
typedef __typeof__(cuGraphEventRecordNodeGetEvent) *PFN_cuGraphEventRecordNodeGetEvent,
    *PFN_cuGraphEventRecordNodeGetEvent_v11010;
typedef __typeof__(cuGraphEventRecordNodeSetEvent) *PFN_cuGraphEventRecordNodeSetEvent,
    *PFN_cuGraphEventRecordNodeSetEvent_v11010;
typedef __typeof__(cuGraphEventWaitNodeGetEvent) *PFN_cuGraphEventWaitNodeGetEvent,
    *PFN_cuGraphEventWaitNodeGetEvent_v11010;
typedef __typeof__(cuGraphEventWaitNodeSetEvent) *PFN_cuGraphEventWaitNodeSetEvent,
    *PFN_cuGraphEventWaitNodeSetEvent_v11010;
typedef __typeof__(cuGraphExecChildGraphNodeSetParams) *PFN_cuGraphExecChildGraphNodeSetParams,
    *PFN_cuGraphExecChildGraphNodeSetParams_v11010;
typedef __typeof__(cuGraphExecDestroy) *PFN_cuGraphExecDestroy, *PFN_cuGraphExecDestroy_v10000;
typedef __typeof__(cuGraphExecEventRecordNodeSetEvent) *PFN_cuGraphExecEventRecordNodeSetEvent,
    *PFN_cuGraphExecEventRecordNodeSetEvent_v11010;
typedef __typeof__(cuGraphExecEventWaitNodeSetEvent) *PFN_cuGraphExecEventWaitNodeSetEvent,
    *PFN_cuGraphExecEventWaitNodeSetEvent_v11010;
typedef __typeof__(cuGraphExecGetFlags) *PFN_cuGraphExecGetFlags, *PFN_cuGraphExecGetFlags_v12000;
typedef __typeof__(cuGraphExecHostNodeSetParams) *PFN_cuGraphExecHostNodeSetParams,
    *PFN_cuGraphExecHostNodeSetParams_v10020;
typedef __typeof__(cuGraphExecKernelNodeSetParams) *PFN_cuGraphExecKernelNodeSetParams,
    *PFN_cuGraphExecKernelNodeSetParams_v12000;
typedef __typeof__(cuGraphExecMemcpyNodeSetParams) *PFN_cuGraphExecMemcpyNodeSetParams,
    *PFN_cuGraphExecMemcpyNodeSetParams_v10020;
typedef __typeof__(cuGraphExecMemsetNodeSetParams) *PFN_cuGraphExecMemsetNodeSetParams,
    *PFN_cuGraphExecMemsetNodeSetParams_v10020;
typedef __typeof__(cuGraphExecUpdate) *PFN_cuGraphExecUpdate, *PFN_cuGraphExecUpdate_v12000;
typedef __typeof__(cuGraphGetEdges) *PFN_cuGraphGetEdges, *PFN_cuGraphGetEdges_v12030;
typedef __typeof__(cuGraphGetNodes) *PFN_cuGraphGetNodes, *PFN_cuGraphGetNodes_v10000;
typedef __typeof__(cuGraphGetRootNodes) *PFN_cuGraphGetRootNodes, *PFN_cuGraphGetRootNodes_v10000;
typedef __typeof__(cuGraphHostNodeGetParams) *PFN_cuGraphHostNodeGetParams, *PFN_cuGraphHostNodeGetParams_v10000;
typedef __typeof__(cuGraphHostNodeSetParams) *PFN_cuGraphHostNodeSetParams, *PFN_cuGraphHostNodeSetParams_v10000;
typedef __typeof__(cuGraphInstantiate) *PFN_cuGraphInstantiateWithFlags, *PFN_cuGraphInstantiateWithFlags_v11040;
typedef __typeof__(cuGraphKernelNodeGetAttribute) *PFN_cuGraphKernelNodeGetAttribute,
    *PFN_cuGraphKernelNodeGetAttribute_v11000;
typedef __typeof__(cuGraphKernelNodeGetParams) *PFN_cuGraphKernelNodeGetParams, *PFN_cuGraphKernelNodeGetParams_v12000;
typedef __typeof__(cuGraphKernelNodeSetAttribute) *PFN_cuGraphKernelNodeSetAttribute,
    *PFN_cuGraphKernelNodeSetAttribute_v11000;
typedef __typeof__(cuGraphKernelNodeSetParams) *PFN_cuGraphKernelNodeSetParams, *PFN_cuGraphKernelNodeSetParams_v12000;
typedef __typeof__(cuGraphLaunch) *PFN_cuGraphLaunch, *PFN_cuGraphLaunch_v10000;
typedef __typeof__(cuGraphMemFreeNodeGetParams) *PFN_cuGraphMemFreeNodeGetParams,
    *PFN_cuGraphMemFreeNodeGetParams_v11040;
typedef __typeof__(cuGraphMemcpyNodeSetParams) *PFN_cuGraphMemcpyNodeSetParams, *PFN_cuGraphMemcpyNodeSetParams_v10000;
typedef __typeof__(cuGraphMemsetNodeGetParams) *PFN_cuGraphMemsetNodeGetParams, *PFN_cuGraphMemsetNodeGetParams_v10000;
typedef __typeof__(cuGraphMemsetNodeSetParams) *PFN_cuGraphMemsetNodeSetParams, *PFN_cuGraphMemsetNodeSetParams_v10000;
typedef __typeof__(cuGraphNodeFindInClone) *PFN_cuGraphNodeFindInClone, *PFN_cuGraphNodeFindInClone_v10000;
typedef __typeof__(cuGraphNodeGetDependencies) *PFN_cuGraphNodeGetDependencies, *PFN_cuGraphNodeGetDependencies_v12030;
typedef __typeof__(cuGraphNodeGetDependentNodes) *PFN_cuGraphNodeGetDependentNodes,
    *PFN_cuGraphNodeGetDependentNodes_v12030;
typedef __typeof__(cuGraphNodeGetEnabled) *PFN_cuGraphNodeGetEnabled, *PFN_cuGraphNodeGetEnabled_v11060;
typedef __typeof__(cuGraphNodeGetType) *PFN_cuGraphNodeGetType, *PFN_cuGraphNodeGetType_v10000;
typedef __typeof__(cuGraphNodeSetEnabled) *PFN_cuGraphNodeSetEnabled, *PFN_cuGraphNodeSetEnabled_v11060;
typedef __typeof__(cuGraphReleaseUserObject) *PFN_cuGraphReleaseUserObject, *PFN_cuGraphReleaseUserObject_v11030;
typedef __typeof__(cuGraphRemoveDependencies) *PFN_cuGraphRemoveDependencies, *PFN_cuGraphRemoveDependencies_v12030;
typedef __typeof__(cuGraphRetainUserObject) *PFN_cuGraphRetainUserObject, *PFN_cuGraphRetainUserObject_v11030;
typedef __typeof__(cuGraphUpload) *PFN_cuGraphUpload, *PFN_cuGraphUpload_v11010;
typedef __typeof__(cuGraphicsMapResources) *PFN_cuGraphicsMapResources, *PFN_cuGraphicsMapResources_v3000;
typedef __typeof__(cuGraphicsResourceGetMappedPointer) *PFN_cuGraphicsResourceGetMappedPointer,
    *PFN_cuGraphicsResourceGetMappedPointer_v3020;
typedef __typeof__(cuGraphicsResourceSetMapFlags) *PFN_cuGraphicsResourceSetMapFlags,
    *PFN_cuGraphicsResourceSetMapFlags_v3000,
    *PFN_cuGraphicsResourceSetMapFlags_v6050;
typedef __typeof__(cuGraphicsSubResourceGetMappedArray) *PFN_cuGraphicsSubResourceGetMappedArray,
    *PFN_cuGraphicsSubResourceGetMappedArray_v3000;
typedef __typeof__(cuGraphicsUnmapResources) *PFN_cuGraphicsUnmapResources, *PFN_cuGraphicsUnmapResources_v3000;
typedef __typeof__(cuGraphicsUnregisterResource) *PFN_cuGraphicsUnregisterResource,
    *PFN_cuGraphicsUnregisterResource_v3000;
typedef __typeof__(cuGreenCtxStreamCreate) *PFN_cuGreenCtxStreamCreate, *PFN_cuGreenCtxStreamCreate_v12050;
typedef __typeof__(cuInit) *PFN_cuInit, *PFN_cuInit_v2000;
typedef __typeof__(cuIpcCloseMemHandle) *PFN_cuIpcCloseMemHandle, *PFN_cuIpcCloseMemHandle_v4010;
typedef __typeof__(cuIpcGetEventHandle) *PFN_cuIpcGetEventHandle, *PFN_cuIpcGetEventHandle_v4010;
typedef __typeof__(cuIpcGetMemHandle) *PFN_cuIpcGetMemHandle, *PFN_cuIpcGetMemHandle_v4010;
typedef __typeof__(cuIpcOpenEventHandle) *PFN_cuIpcOpenEventHandle, *PFN_cuIpcOpenEventHandle_v4010;
typedef __typeof__(cuIpcOpenMemHandle) *PFN_cuIpcOpenMemHandle,
    *PFN_cuIpcOpenMemHandle_v4010,
    *PFN_cuIpcOpenMemHandle_v11000;
typedef __typeof__(cuKernelGetAttribute) *PFN_cuKernelGetAttribute, *PFN_cuKernelGetAttribute_v12000;
typedef __typeof__(cuKernelGetFunction) *PFN_cuKernelGetFunction, *PFN_cuKernelGetFunction_v12000;
typedef __typeof__(cuKernelGetLibrary) *PFN_cuKernelGetLibrary, *PFN_cuKernelGetLibrary_v12050;
typedef __typeof__(cuKernelGetName) *PFN_cuKernelGetName, *PFN_cuKernelGetName_v12030;
typedef __typeof__(cuKernelGetParamInfo) *PFN_cuKernelGetParamInfo, *PFN_cuKernelGetParamInfo_v12040;
typedef __typeof__(cuKernelSetAttribute) *PFN_cuKernelSetAttribute, *PFN_cuKernelSetAttribute_v12000;
typedef __typeof__(cuLaunch) *PFN_cuLaunch, *PFN_cuLaunch_v2000;
typedef __typeof__(cuLaunchCooperativeKernel) *PFN_cuLaunchCooperativeKernel, *PFN_cuLaunchCooperativeKernel_v9000;
typedef __typeof__(cuLaunchGrid) *PFN_cuLaunchGrid, *PFN_cuLaunchGrid_v2000;
typedef __typeof__(cuLaunchGridAsync) *PFN_cuLaunchGridAsync, *PFN_cuLaunchGridAsync_v2000;
typedef __typeof__(cuLaunchHostFunc) *PFN_cuLaunchHostFunc, *PFN_cuLaunchHostFunc_v10000;
typedef __typeof__(cuLaunchKernel) *PFN_cuLaunchKernel, *PFN_cuLaunchKernel_v4000;
typedef __typeof__(cuLaunchKernelEx) *PFN_cuLaunchKernelEx, *PFN_cuLaunchKernelEx_v11060;
typedef __typeof__(cuLibraryEnumerateKernels) *PFN_cuLibraryEnumerateKernels, *PFN_cuLibraryEnumerateKernels_v12040;
typedef __typeof__(cuLibraryGetGlobal) *PFN_cuLibraryGetGlobal, *PFN_cuLibraryGetGlobal_v12000;
typedef __typeof__(cuLibraryGetKernel) *PFN_cuLibraryGetKernel, *PFN_cuLibraryGetKernel_v12000;
typedef __typeof__(cuLibraryGetKernelCount) *PFN_cuLibraryGetKernelCount, *PFN_cuLibraryGetKernelCount_v12040;
typedef __typeof__(cuLibraryGetManaged) *PFN_cuLibraryGetManaged, *PFN_cuLibraryGetManaged_v12000;
typedef __typeof__(cuLibraryGetModule) *PFN_cuLibraryGetModule, *PFN_cuLibraryGetModule_v12000;
typedef __typeof__(cuLibraryLoadData) *PFN_cuLibraryLoadData, *PFN_cuLibraryLoadData_v12000;
typedef __typeof__(cuLibraryLoadFromFile) *PFN_cuLibraryLoadFromFile, *PFN_cuLibraryLoadFromFile_v12000;
typedef __typeof__(cuLibraryUnload) *PFN_cuLibraryUnload, *PFN_cuLibraryUnload_v12000;
typedef __typeof__(cuLinkAddData) *PFN_cuLinkAddData, *PFN_cuLinkAddData_v5050, *PFN_cuLinkAddData_v6050;
typedef __typeof__(cuLinkAddFile) *PFN_cuLinkAddFile, *PFN_cuLinkAddFile_v5050, *PFN_cuLinkAddFile_v6050;
typedef __typeof__(cuLinkComplete) *PFN_cuLinkComplete, *PFN_cuLinkComplete_v5050;
typedef __typeof__(cuLinkCreate) *PFN_cuLinkCreate, *PFN_cuLinkCreate_v5050, *PFN_cuLinkCreate_v6050;
typedef __typeof__(cuLinkDestroy) *PFN_cuLinkDestroy, *PFN_cuLinkDestroy_v5050;
typedef __typeof__(cuMemAddressFree) *PFN_cuMemAddressFree, *PFN_cuMemAddressFree_v10020;
typedef __typeof__(cuMemAddressReserve) *PFN_cuMemAddressReserve, *PFN_cuMemAddressReserve_v10020;
typedef __typeof__(cuMemAdvise) *PFN_cuMemAdvise, *PFN_cuMemAdvise_v12020;
typedef __typeof__(cuMemAlloc) *PFN_cuMemAlloc, *PFN_cuMemAlloc_v3020;
typedef __typeof__(cuMemAllocAsync) *PFN_cuMemAllocAsync, *PFN_cuMemAllocAsync_v11020;
typedef __typeof__(cuMemAllocFromPoolAsync) *PFN_cuMemAllocFromPoolAsync, *PFN_cuMemAllocFromPoolAsync_v11020;
typedef __typeof__(cuMemAllocHost) *PFN_cuMemAllocHost, *PFN_cuMemAllocHost_v3020;
typedef __typeof__(cuMemAllocManaged) *PFN_cuMemAllocManaged, *PFN_cuMemAllocManaged_v6000;
typedef __typeof__(cuMemAllocPitch) *PFN_cuMemAllocPitch, *PFN_cuMemAllocPitch_v3020;
typedef __typeof__(cuMemCreate) *PFN_cuMemCreate, *PFN_cuMemCreate_v10020;
typedef __typeof__(cuMemExportToShareableHandle) *PFN_cuMemExportToShareableHandle,
    *PFN_cuMemExportToShareableHandle_v10020;
typedef __typeof__(cuMemFree) *PFN_cuMemFree, *PFN_cuMemFree_v3020;
typedef __typeof__(cuMemFreeAsync) *PFN_cuMemFreeAsync, *PFN_cuMemFreeAsync_v11020;
typedef __typeof__(cuMemFreeHost) *PFN_cuMemFreeHost, *PFN_cuMemFreeHost_v2000;
typedef __typeof__(cuMemGetAccess) *PFN_cuMemGetAccess, *PFN_cuMemGetAccess_v10020;
typedef __typeof__(cuMemGetAddressRange) *PFN_cuMemGetAddressRange, *PFN_cuMemGetAddressRange_v3020;
typedef __typeof__(cuMemGetAllocationGranularity) *PFN_cuMemGetAllocationGranularity,
    *PFN_cuMemGetAllocationGranularity_v10020;
typedef __typeof__(cuMemGetAllocationPropertiesFromHandle) *PFN_cuMemGetAllocationPropertiesFromHandle,
    *PFN_cuMemGetAllocationPropertiesFromHandle_v10020;
typedef __typeof__(cuMemGetDefaultMemPool) *PFN_cuMemGetDefaultMemPool, *PFN_cuMemGetDefaultMemPool_v13000;
typedef __typeof__(cuMemGetInfo) *PFN_cuMemGetInfo, *PFN_cuMemGetInfo_v3020;
typedef __typeof__(cuMemHostAlloc) *PFN_cuMemHostAlloc, *PFN_cuMemHostAlloc_v2020;
typedef __typeof__(cuMemHostGetDevicePointer) *PFN_cuMemHostGetDevicePointer, *PFN_cuMemHostGetDevicePointer_v3020;
typedef __typeof__(cuMemHostGetFlags) *PFN_cuMemHostGetFlags, *PFN_cuMemHostGetFlags_v2030;
typedef __typeof__(cuMemHostRegister) *PFN_cuMemHostRegister,
    *PFN_cuMemHostRegister_v4000,
    *PFN_cuMemHostRegister_v6050;
typedef __typeof__(cuMemHostUnregister) *PFN_cuMemHostUnregister, *PFN_cuMemHostUnregister_v4000;
typedef __typeof__(cuMemImportFromShareableHandle) *PFN_cuMemImportFromShareableHandle,
    *PFN_cuMemImportFromShareableHandle_v10020;
typedef __typeof__(cuMemMap) *PFN_cuMemMap, *PFN_cuMemMap_v10020;
typedef __typeof__(cuMemPoolCreate) *PFN_cuMemPoolCreate, *PFN_cuMemPoolCreate_v11020;
typedef __typeof__(cuMemPoolDestroy) *PFN_cuMemPoolDestroy, *PFN_cuMemPoolDestroy_v11020;
typedef __typeof__(cuMemPoolExportPointer) *PFN_cuMemPoolExportPointer, *PFN_cuMemPoolExportPointer_v11020;
typedef __typeof__(cuMemPoolExportToShareableHandle) *PFN_cuMemPoolExportToShareableHandle,
    *PFN_cuMemPoolExportToShareableHandle_v11020;
typedef __typeof__(cuMemPoolGetAccess) *PFN_cuMemPoolGetAccess, *PFN_cuMemPoolGetAccess_v11020;
typedef __typeof__(cuMemPoolGetAttribute) *PFN_cuMemPoolGetAttribute, *PFN_cuMemPoolGetAttribute_v11020;
typedef __typeof__(cuMemPoolImportFromShareableHandle) *PFN_cuMemPoolImportFromShareableHandle,
    *PFN_cuMemPoolImportFromShareableHandle_v11020;
typedef __typeof__(cuMemPoolImportPointer) *PFN_cuMemPoolImportPointer, *PFN_cuMemPoolImportPointer_v11020;
typedef __typeof__(cuMemPoolSetAccess) *PFN_cuMemPoolSetAccess, *PFN_cuMemPoolSetAccess_v11020;
typedef __typeof__(cuMemPoolSetAttribute) *PFN_cuMemPoolSetAttribute, *PFN_cuMemPoolSetAttribute_v11020;
typedef __typeof__(cuMemPoolTrimTo) *PFN_cuMemPoolTrimTo, *PFN_cuMemPoolTrimTo_v11020;
typedef __typeof__(cuMemPrefetchAsync) *PFN_cuMemPrefetchAsync, *PFN_cuMemPrefetchAsync_v12020;
typedef __typeof__(cuMemRangeGetAttribute) *PFN_cuMemRangeGetAttribute, *PFN_cuMemRangeGetAttribute_v8000;
typedef __typeof__(cuMemRangeGetAttributes) *PFN_cuMemRangeGetAttributes, *PFN_cuMemRangeGetAttributes_v8000;
typedef __typeof__(cuMemRelease) *PFN_cuMemRelease, *PFN_cuMemRelease_v10020;
typedef __typeof__(cuMemRetainAllocationHandle) *PFN_cuMemRetainAllocationHandle,
    *PFN_cuMemRetainAllocationHandle_v11000;
typedef __typeof__(cuMemSetAccess) *PFN_cuMemSetAccess, *PFN_cuMemSetAccess_v10020;
typedef __typeof__(cuMemUnmap) *PFN_cuMemUnmap, *PFN_cuMemUnmap_v10020;
typedef __typeof__(cuMemcpy) *PFN_cuMemcpy, *PFN_cuMemcpy_v4000;
typedef __typeof__(cuMemcpy2D) *PFN_cuMemcpy2D, *PFN_cuMemcpy2D_v3020;
typedef __typeof__(cuMemcpy2DAsync) *PFN_cuMemcpy2DAsync, *PFN_cuMemcpy2DAsync_v3020;
typedef __typeof__(cuMemcpy2DUnaligned) *PFN_cuMemcpy2DUnaligned, *PFN_cuMemcpy2DUnaligned_v3020;
typedef __typeof__(cuMemcpy3D) *PFN_cuMemcpy3D, *PFN_cuMemcpy3D_v3020;
typedef __typeof__(cuMemcpy3DAsync) *PFN_cuMemcpy3DAsync, *PFN_cuMemcpy3DAsync_v3020;
typedef __typeof__(cuMemcpy3DPeer) *PFN_cuMemcpy3DPeer, *PFN_cuMemcpy3DPeer_v4000;
typedef __typeof__(cuMemcpy3DPeerAsync) *PFN_cuMemcpy3DPeerAsync, *PFN_cuMemcpy3DPeerAsync_v4000;
typedef __typeof__(cuMemcpyAsync) *PFN_cuMemcpyAsync, *PFN_cuMemcpyAsync_v4000;
typedef __typeof__(cuMemcpyAtoA) *PFN_cuMemcpyAtoA, *PFN_cuMemcpyAtoA_v3020;
typedef __typeof__(cuMemcpyAtoD) *PFN_cuMemcpyAtoD, *PFN_cuMemcpyAtoD_v3020;
typedef __typeof__(cuMemcpyAtoH) *PFN_cuMemcpyAtoH, *PFN_cuMemcpyAtoH_v3020;
typedef __typeof__(cuMemcpyAtoHAsync) *PFN_cuMemcpyAtoHAsync, *PFN_cuMemcpyAtoHAsync_v3020;
typedef __typeof__(cuMemcpyBatchAsync) *PFN_cuMemcpyBatchAsync, *PFN_cuMemcpyBatchAsync_v13000;
typedef __typeof__(cuMemcpyDtoA) *PFN_cuMemcpyDtoA, *PFN_cuMemcpyDtoA_v3020;
typedef __typeof__(cuMemcpyDtoD) *PFN_cuMemcpyDtoD, *PFN_cuMemcpyDtoD_v3020;
typedef __typeof__(cuMemcpyDtoDAsync) *PFN_cuMemcpyDtoDAsync, *PFN_cuMemcpyDtoDAsync_v3020;
typedef __typeof__(cuMemcpyDtoH) *PFN_cuMemcpyDtoH, *PFN_cuMemcpyDtoH_v3020;
typedef __typeof__(cuMemcpyDtoHAsync) *PFN_cuMemcpyDtoHAsync, *PFN_cuMemcpyDtoHAsync_v3020;
typedef __typeof__(cuMemcpyHtoA) *PFN_cuMemcpyHtoA, *PFN_cuMemcpyHtoA_v3020;
typedef __typeof__(cuMemcpyHtoAAsync) *PFN_cuMemcpyHtoAAsync, *PFN_cuMemcpyHtoAAsync_v3020;
typedef __typeof__(cuMemcpyHtoD) *PFN_cuMemcpyHtoD, *PFN_cuMemcpyHtoD_v3020;
typedef __typeof__(cuMemcpyHtoDAsync) *PFN_cuMemcpyHtoDAsync, *PFN_cuMemcpyHtoDAsync_v3020;
typedef __typeof__(cuMemcpyPeer) *PFN_cuMemcpyPeer, *PFN_cuMemcpyPeer_v4000;
typedef __typeof__(cuMemcpyPeerAsync) *PFN_cuMemcpyPeerAsync, *PFN_cuMemcpyPeerAsync_v4000;
typedef __typeof__(cuMemsetD16) *PFN_cuMemsetD16, *PFN_cuMemsetD16_v3020;
typedef __typeof__(cuMemsetD16Async) *PFN_cuMemsetD16Async, *PFN_cuMemsetD16Async_v3020;
typedef __typeof__(cuMemsetD2D16) *PFN_cuMemsetD2D16, *PFN_cuMemsetD2D16_v3020;
typedef __typeof__(cuMemsetD2D16Async) *PFN_cuMemsetD2D16Async, *PFN_cuMemsetD2D16Async_v3020;
typedef __typeof__(cuMemsetD2D32) *PFN_cuMemsetD2D32, *PFN_cuMemsetD2D32_v3020;
typedef __typeof__(cuMemsetD2D32Async) *PFN_cuMemsetD2D32Async, *PFN_cuMemsetD2D32Async_v3020;
typedef __typeof__(cuMemsetD2D8) *PFN_cuMemsetD2D8, *PFN_cuMemsetD2D8_v3020;
typedef __typeof__(cuMemsetD2D8Async) *PFN_cuMemsetD2D8Async, *PFN_cuMemsetD2D8Async_v3020;
typedef __typeof__(cuMemsetD32) *PFN_cuMemsetD32, *PFN_cuMemsetD32_v3020;
typedef __typeof__(cuMemsetD32Async) *PFN_cuMemsetD32Async, *PFN_cuMemsetD32Async_v3020;
typedef __typeof__(cuMemsetD8) *PFN_cuMemsetD8, *PFN_cuMemsetD8_v3020;
typedef __typeof__(cuMemsetD8Async) *PFN_cuMemsetD8Async, *PFN_cuMemsetD8Async_v3020;
typedef __typeof__(cuMipmappedArrayCreate) *PFN_cuMipmappedArrayCreate, *PFN_cuMipmappedArrayCreate_v5000;
typedef __typeof__(cuMipmappedArrayDestroy) *PFN_cuMipmappedArrayDestroy, *PFN_cuMipmappedArrayDestroy_v5000;
typedef __typeof__(cuMipmappedArrayGetLevel) *PFN_cuMipmappedArrayGetLevel, *PFN_cuMipmappedArrayGetLevel_v5000;
typedef __typeof__(cuModuleEnumerateFunctions) *PFN_cuModuleEnumerateFunctions, *PFN_cuModuleEnumerateFunctions_v12040;
typedef __typeof__(cuModuleGetFunction) *PFN_cuModuleGetFunction, *PFN_cuModuleGetFunction_v2000;
typedef __typeof__(cuModuleGetFunctionCount) *PFN_cuModuleGetFunctionCount, *PFN_cuModuleGetFunctionCount_v12040;
typedef __typeof__(cuModuleGetGlobal) *PFN_cuModuleGetGlobal, *PFN_cuModuleGetGlobal_v3020;
typedef __typeof__(cuModuleGetLoadingMode) *PFN_cuModuleGetLoadingMode, *PFN_cuModuleGetLoadingMode_v11070;
typedef __typeof__(cuModuleGetSurfRef) *PFN_cuModuleGetSurfRef, *PFN_cuModuleGetSurfRef_v3000;
typedef __typeof__(cuModuleGetTexRef) *PFN_cuModuleGetTexRef, *PFN_cuModuleGetTexRef_v2000;
typedef __typeof__(cuModuleLoad) *PFN_cuModuleLoad, *PFN_cuModuleLoad_v2000;
typedef __typeof__(cuModuleLoadData) *PFN_cuModuleLoadData, *PFN_cuModuleLoadData_v2000;
typedef __typeof__(cuModuleLoadDataEx) *PFN_cuModuleLoadDataEx, *PFN_cuModuleLoadDataEx_v2010;
typedef __typeof__(cuModuleLoadFatBinary) *PFN_cuModuleLoadFatBinary, *PFN_cuModuleLoadFatBinary_v2000;
typedef __typeof__(cuModuleUnload) *PFN_cuModuleUnload, *PFN_cuModuleUnload_v2000;
typedef __typeof__(cuMulticastAddDevice) *PFN_cuMulticastAddDevice, *PFN_cuMulticastAddDevice_v12010;
typedef __typeof__(cuMulticastBindAddr) *PFN_cuMulticastBindAddr, *PFN_cuMulticastBindAddr_v12010;
typedef __typeof__(cuMulticastBindMem) *PFN_cuMulticastBindMem, *PFN_cuMulticastBindMem_v12010;
typedef __typeof__(cuMulticastCreate) *PFN_cuMulticastCreate, *PFN_cuMulticastCreate_v12010;
typedef __typeof__(cuMulticastGetGranularity) *PFN_cuMulticastGetGranularity, *PFN_cuMulticastGetGranularity_v12010;
typedef __typeof__(cuMulticastUnbind) *PFN_cuMulticastUnbind, *PFN_cuMulticastUnbind_v12010;
typedef __typeof__(cuOccupancyAvailableDynamicSMemPerBlock) *PFN_cuOccupancyAvailableDynamicSMemPerBlock,
    *PFN_cuOccupancyAvailableDynamicSMemPerBlock_v10020;
typedef __typeof__(cuOccupancyMaxActiveBlocksPerMultiprocessor) *PFN_cuOccupancyMaxActiveBlocksPerMultiprocessor,
    *PFN_cuOccupancyMaxActiveBlocksPerMultiprocessor_v6050;
typedef __typeof__(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags) *PFN_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
    *PFN_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags_v7000;
typedef __typeof__(cuOccupancyMaxActiveClusters) *PFN_cuOccupancyMaxActiveClusters,
    *PFN_cuOccupancyMaxActiveClusters_v11070;
typedef __typeof__(cuOccupancyMaxPotentialBlockSize) *PFN_cuOccupancyMaxPotentialBlockSize,
    *PFN_cuOccupancyMaxPotentialBlockSize_v6050;
typedef __typeof__(cuOccupancyMaxPotentialBlockSizeWithFlags) *PFN_cuOccupancyMaxPotentialBlockSizeWithFlags,
    *PFN_cuOccupancyMaxPotentialBlockSizeWithFlags_v7000;
typedef __typeof__(cuOccupancyMaxPotentialClusterSize) *PFN_cuOccupancyMaxPotentialClusterSize,
    *PFN_cuOccupancyMaxPotentialClusterSize_v11070;
typedef __typeof__(cuParamSetSize) *PFN_cuParamSetSize, *PFN_cuParamSetSize_v2000;
typedef __typeof__(cuParamSetTexRef) *PFN_cuParamSetTexRef, *PFN_cuParamSetTexRef_v2000;
typedef __typeof__(cuParamSetf) *PFN_cuParamSetf, *PFN_cuParamSetf_v2000;
typedef __typeof__(cuParamSeti) *PFN_cuParamSeti, *PFN_cuParamSeti_v2000;
typedef __typeof__(cuParamSetv) *PFN_cuParamSetv, *PFN_cuParamSetv_v2000;
typedef __typeof__(cuPointerGetAttribute) *PFN_cuPointerGetAttribute, *PFN_cuPointerGetAttribute_v4000;
typedef __typeof__(cuPointerGetAttributes) *PFN_cuPointerGetAttributes, *PFN_cuPointerGetAttributes_v7000;
typedef __typeof__(cuStreamAddCallback) *PFN_cuStreamAddCallback, *PFN_cuStreamAddCallback_v5000;
typedef __typeof__(cuStreamAttachMemAsync) *PFN_cuStreamAttachMemAsync, *PFN_cuStreamAttachMemAsync_v6000;
typedef __typeof__(cuStreamBeginCapture) *PFN_cuStreamBeginCapture, *PFN_cuStreamBeginCapture_v10010;
typedef __typeof__(cuStreamBeginCaptureToGraph) *PFN_cuStreamBeginCaptureToGraph,
    *PFN_cuStreamBeginCaptureToGraph_v12030;
typedef __typeof__(cuStreamCopyAttributes) *PFN_cuStreamCopyAttributes, *PFN_cuStreamCopyAttributes_v11000;
typedef __typeof__(cuStreamCreate) *PFN_cuStreamCreate, *PFN_cuStreamCreate_v2000;
typedef __typeof__(cuStreamCreateWithPriority) *PFN_cuStreamCreateWithPriority, *PFN_cuStreamCreateWithPriority_v5050;
typedef __typeof__(cuStreamDestroy) *PFN_cuStreamDestroy, *PFN_cuStreamDestroy_v2000, *PFN_cuStreamDestroy_v4000;
typedef __typeof__(cuStreamEndCapture) *PFN_cuStreamEndCapture, *PFN_cuStreamEndCapture_v10000;
typedef __typeof__(cuStreamGetAttribute) *PFN_cuStreamGetAttribute, *PFN_cuStreamGetAttribute_v11000;
typedef __typeof__(cuStreamGetCaptureInfo) *PFN_cuStreamGetCaptureInfo, *PFN_cuStreamGetCaptureInfo_v12030;
typedef __typeof__(cuStreamGetDevice) *PFN_cuStreamGetDevice, *PFN_cuStreamGetDevice_v12080;
typedef __typeof__(cuStreamGetFlags) *PFN_cuStreamGetFlags, *PFN_cuStreamGetFlags_v5050;
typedef __typeof__(cuStreamGetId) *PFN_cuStreamGetId, *PFN_cuStreamGetId_v12000;
typedef __typeof__(cuStreamGetPriority) *PFN_cuStreamGetPriority, *PFN_cuStreamGetPriority_v5050;
typedef __typeof__(cuStreamIsCapturing) *PFN_cuStreamIsCapturing, *PFN_cuStreamIsCapturing_v10000;
typedef __typeof__(cuStreamQuery) *PFN_cuStreamQuery, *PFN_cuStreamQuery_v2000;
typedef __typeof__(cuStreamSetAttribute) *PFN_cuStreamSetAttribute, *PFN_cuStreamSetAttribute_v11000;
typedef __typeof__(cuStreamSynchronize) *PFN_cuStreamSynchronize, *PFN_cuStreamSynchronize_v2000;
typedef __typeof__(cuStreamUpdateCaptureDependencies) *PFN_cuStreamUpdateCaptureDependencies,
    *PFN_cuStreamUpdateCaptureDependencies_v12030;
typedef __typeof__(cuStreamWaitEvent) *PFN_cuStreamWaitEvent, *PFN_cuStreamWaitEvent_v3020;
typedef __typeof__(cuStreamWaitValue32) *PFN_cuStreamWaitValue32,
    *PFN_cuStreamWaitValue32_v8000,
    *PFN_cuStreamWaitValue32_v11070;
typedef __typeof__(cuStreamWaitValue64) *PFN_cuStreamWaitValue64,
    *PFN_cuStreamWaitValue64_v9000,
    *PFN_cuStreamWaitValue64_v11070;
typedef __typeof__(cuStreamWriteValue32) *PFN_cuStreamWriteValue32,
    *PFN_cuStreamWriteValue32_v8000,
    *PFN_cuStreamWriteValue32_v11070;
typedef __typeof__(cuStreamWriteValue64) *PFN_cuStreamWriteValue64,
    *PFN_cuStreamWriteValue64_v9000,
    *PFN_cuStreamWriteValue64_v11070;
typedef __typeof__(cuSurfObjectCreate) *PFN_cuSurfObjectCreate, *PFN_cuSurfObjectCreate_v5000;
typedef __typeof__(cuSurfObjectDestroy) *PFN_cuSurfObjectDestroy, *PFN_cuSurfObjectDestroy_v5000;
typedef __typeof__(cuSurfRefGetArray) *PFN_cuSurfRefGetArray, *PFN_cuSurfRefGetArray_v3000;
typedef __typeof__(cuSurfRefSetArray) *PFN_cuSurfRefSetArray, *PFN_cuSurfRefSetArray_v3000;
typedef __typeof__(cuTensorMapEncodeTiled) *PFN_cuTensorMapEncodeTiled, *PFN_cuTensorMapEncodeTiled_v12000;
typedef __typeof__(cuTensorMapReplaceAddress) *PFN_cuTensorMapReplaceAddress, *PFN_cuTensorMapReplaceAddress_v12000;
typedef __typeof__(cuTexObjectCreate) *PFN_cuTexObjectCreate, *PFN_cuTexObjectCreate_v5000;
typedef __typeof__(cuTexObjectDestroy) *PFN_cuTexObjectDestroy, *PFN_cuTexObjectDestroy_v5000;
typedef __typeof__(cuTexRefCreate) *PFN_cuTexRefCreate, *PFN_cuTexRefCreate_v2000;
typedef __typeof__(cuTexRefDestroy) *PFN_cuTexRefDestroy, *PFN_cuTexRefDestroy_v2000;
typedef __typeof__(cuTexRefGetAddress) *PFN_cuTexRefGetAddress, *PFN_cuTexRefGetAddress_v3020;
typedef __typeof__(cuTexRefGetAddressMode) *PFN_cuTexRefGetAddressMode, *PFN_cuTexRefGetAddressMode_v2000;
typedef __typeof__(cuTexRefGetArray) *PFN_cuTexRefGetArray, *PFN_cuTexRefGetArray_v2000;
typedef __typeof__(cuTexRefGetFilterMode) *PFN_cuTexRefGetFilterMode, *PFN_cuTexRefGetFilterMode_v2000;
typedef __typeof__(cuTexRefGetFlags) *PFN_cuTexRefGetFlags, *PFN_cuTexRefGetFlags_v2000;
typedef __typeof__(cuTexRefGetFormat) *PFN_cuTexRefGetFormat, *PFN_cuTexRefGetFormat_v2000;
typedef __typeof__(cuTexRefSetAddress) *PFN_cuTexRefSetAddress, *PFN_cuTexRefSetAddress_v3020;
typedef __typeof__(cuTexRefSetAddress2D) *PFN_cuTexRefSetAddress2D,
    *PFN_cuTexRefSetAddress2D_v3020,
    *PFN_cuTexRefSetAddress2D_v4010;
typedef __typeof__(cuTexRefSetAddressMode) *PFN_cuTexRefSetAddressMode, *PFN_cuTexRefSetAddressMode_v2000;
typedef __typeof__(cuTexRefSetArray) *PFN_cuTexRefSetArray, *PFN_cuTexRefSetArray_v2000;
typedef __typeof__(cuTexRefSetFilterMode) *PFN_cuTexRefSetFilterMode, *PFN_cuTexRefSetFilterMode_v2000;
typedef __typeof__(cuTexRefSetFlags) *PFN_cuTexRefSetFlags, *PFN_cuTexRefSetFlags_v2000;
typedef __typeof__(cuTexRefSetFormat) *PFN_cuTexRefSetFormat, *PFN_cuTexRefSetFormat_v2000;
typedef __typeof__(cuThreadExchangeStreamCaptureMode) *PFN_cuThreadExchangeStreamCaptureMode,
    *PFN_cuThreadExchangeStreamCaptureMode_v10010;
typedef __typeof__(cuUserObjectCreate) *PFN_cuUserObjectCreate, *PFN_cuUserObjectCreate_v11030;
typedef __typeof__(cuUserObjectRelease) *PFN_cuUserObjectRelease, *PFN_cuUserObjectRelease_v11030;
typedef __typeof__(cuUserObjectRetain) *PFN_cuUserObjectRetain, *PFN_cuUserObjectRetain_v11030;
typedef __typeof__(cuCtxCreate_v2) *PFN_cuCtxCreate_v3020;
typedef __typeof__(cuCtxCreate_v4) *PFN_cuCtxCreate_v12050;
typedef __typeof__(cuCtxGetDevice) *PFN_cuCtxGetDevice, *PFN_cuCtxGetDevice_v2000;
typedef __typeof__(cuCtxSynchronize) *PFN_cuCtxSynchronize, *PFN_cuCtxSynchronize_v2000;
typedef __typeof__(cuStreamGetCtx) *PFN_cuStreamGetCtx, *PFN_cuStreamGetCtx_v9020;
typedef __typeof__(cuStreamGetCtx_v2) *PFN_cuStreamGetCtx_v12050;
/* clang-format on */
