// The calls that are the runtime API's under another name.
#include "api/driver/forward.h"
#include "cu2cl/opengl_api.h"
#include "cudaProfiler.h"
#include "cuda_profiler_api.h"

using cu2cl::driver_api::forward;

CUresult cuDeviceGetByPCIBusId(CUdevice* device, const char* text) {
  return forward(cudaDeviceGetByPCIBusId, device, text);
}

CUresult cuDeviceGetP2PAttribute(int* value, CUdevice_P2PAttribute attribute, CUdevice from, CUdevice to) {
  return forward(cudaDeviceGetP2PAttribute, value, attribute, from, to);
}

CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) { return forward(cudaDeviceSetMemPool, device, pool); }

CUresult cuCtxGetSharedMemConfig(CUsharedconfig* bankSize) { return forward(cudaDeviceGetSharedMemConfig, bankSize); }

CUresult cuCtxSetSharedMemConfig(CUsharedconfig bankSize) { return forward(cudaDeviceSetSharedMemConfig, bankSize); }

CUresult cuCtxSetFlags(unsigned flags) { return forward(cudaSetDeviceFlags, flags); }

CUresult cuCtxResetPersistingL2Cache() { return forward(cudaCtxResetPersistingL2Cache); }

CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig bankSize) {
  return forward(cudaFuncSetSharedMemConfig, function, bankSize);
}

CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t* sharedBytes, CUfunction function, int blocks, int blockSize) {
  return forward(cudaOccupancyAvailableDynamicSMemPerBlock, sharedBytes, function, blocks, blockSize);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, CUfunction function, int blockSize,
                                                              size_t sharedBytes, unsigned flags) {
  return forward(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, blocks, function, blockSize, sharedBytes,
                 flags);
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr pointer, size_t size, unsigned flags) {
  return forward(cudaStreamAttachMemAsync, stream, pointer, size, flags);
}

CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue* value) {
  return forward(cudaStreamGetAttribute, stream, attribute, value);
}

CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute, const CUstreamAttrValue* value) {
  return forward(cudaStreamSetAttribute, stream, attribute, value);
}

CUresult cuStreamCopyAttributes(CUstream to, CUstream from) { return forward(cudaStreamCopyAttributes, to, from); }

CUresult cuMemAdvise(CUdeviceptr pointer, size_t size, CUmem_advise advice, CUmemLocation location) {
  return forward(cudaMemAdvise, pointer, size, advice, location);
}

CUresult cuMemPrefetchAsync(CUdeviceptr pointer, size_t size, CUmemLocation location, unsigned flags, CUstream stream) {
  return forward(cudaMemPrefetchAsync, pointer, size, location, flags, stream);
}

CUresult cuMemRangeGetAttribute(void* result, size_t resultSize, CUmem_range_attribute attribute, CUdeviceptr pointer,
                                size_t size) {
  return forward(cudaMemRangeGetAttribute, result, resultSize, attribute, pointer, size);
}

CUresult cuMemRangeGetAttributes(void** results, size_t* resultSizes, CUmem_range_attribute* attributes, size_t count,
                                 CUdeviceptr pointer, size_t size) {
  return forward(cudaMemRangeGetAttributes, results, resultSizes, attributes, count, pointer, size);
}

CUresult cuGraphClone(CUgraph* clone, CUgraph graph) { return forward(cudaGraphClone, clone, graph); }

CUresult cuGraphNodeFindInClone(CUgraphNode* found, CUgraphNode original, CUgraph clone) {
  return forward(cudaGraphNodeFindInClone, found, original, clone);
}

CUresult cuGraphGetRootNodes(CUgraph graph, CUgraphNode* nodes, size_t* count) {
  return forward(cudaGraphGetRootNodes, graph, nodes, count);
}

CUresult cuGraphGetEdges(CUgraph graph, CUgraphNode* from, CUgraphNode* to, CUgraphEdgeData* edges, size_t* count) {
  return forward(cudaGraphGetEdges, graph, from, to, edges, count);
}

CUresult cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode* nodes, CUgraphEdgeData* edges, size_t* count) {
  return forward(cudaGraphNodeGetDependencies, node, nodes, edges, count);
}

CUresult cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode* nodes, CUgraphEdgeData* edges, size_t* count) {
  return forward(cudaGraphNodeGetDependentNodes, node, nodes, edges, count);
}

CUresult cuGraphAddDependencies(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to,
                                const CUgraphEdgeData* edges, size_t count) {
  return forward(cudaGraphAddDependencies, graph, from, to, edges, count);
}

CUresult cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to,
                                   const CUgraphEdgeData* edges, size_t count) {
  return forward(cudaGraphRemoveDependencies, graph, from, to, edges, count);
}

CUresult cuGraphDestroyNode(CUgraphNode node) { return forward(cudaGraphDestroyNode, node); }

CUresult cuGraphDebugDotPrint(CUgraph graph, const char* path, unsigned flags) {
  return forward(cudaGraphDebugDotPrint, graph, path, flags);
}

CUresult cuGraphAddEmptyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count) {
  return forward(cudaGraphAddEmptyNode, node, graph, dependencies, count);
}

CUresult cuGraphAddMemsetNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                              const CUDA_MEMSET_NODE_PARAMS* parameters, CUcontext /*context*/) {
  return forward(cudaGraphAddMemsetNode, node, graph, dependencies, count, parameters);
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS* parameters, CUcontext /*context*/) {
  return forward(cudaGraphExecMemsetNodeSetParams, executable, node, parameters);
}

CUresult cuGraphAddHostNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                            const CUDA_HOST_NODE_PARAMS* parameters) {
  return forward(cudaGraphAddHostNode, node, graph, dependencies, count, parameters);
}

CUresult cuGraphAddChildGraphNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                                  CUgraph child) {
  return forward(cudaGraphAddChildGraphNode, node, graph, dependencies, count, child);
}

CUresult cuGraphAddEventRecordNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                                   CUevent event) {
  return forward(cudaGraphAddEventRecordNode, node, graph, dependencies, count, event);
}

CUresult cuGraphAddEventWaitNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                                 CUevent event) {
  return forward(cudaGraphAddEventWaitNode, node, graph, dependencies, count, event);
}

CUresult cuGraphAddMemFreeNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                               CUdeviceptr pointer) {
  return forward(cudaGraphAddMemFreeNode, node, graph, dependencies, count, pointer);
}

CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType* type) {
  return forward(cudaGraphNodeGetType, node, type);
}

CUresult cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS* parameters) {
  return forward(cudaGraphHostNodeGetParams, node, parameters);
}

CUresult cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS* parameters) {
  return forward(cudaGraphHostNodeSetParams, node, parameters);
}

CUresult cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS* parameters) {
  return forward(cudaGraphMemsetNodeGetParams, node, parameters);
}

CUresult cuGraphMemsetNodeSetParams(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS* parameters) {
  return forward(cudaGraphMemsetNodeSetParams, node, parameters);
}

CUresult cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute, CUkernelNodeAttrValue* value) {
  return forward(cudaGraphKernelNodeGetAttribute, node, attribute, value);
}

CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph* child) {
  return forward(cudaGraphChildGraphNodeGetGraph, node, child);
}

CUresult cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent* event) {
  return forward(cudaGraphEventRecordNodeGetEvent, node, event);
}

CUresult cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event) {
  return forward(cudaGraphEventRecordNodeSetEvent, node, event);
}

CUresult cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent* event) {
  return forward(cudaGraphEventWaitNodeGetEvent, node, event);
}

CUresult cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event) {
  return forward(cudaGraphEventWaitNodeSetEvent, node, event);
}

CUresult cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptr* pointer) {
  return forward(cudaGraphMemFreeNodeGetParams, node, pointer);
}

CUresult cuGraphExecHostNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                      const CUDA_HOST_NODE_PARAMS* parameters) {
  return forward(cudaGraphExecHostNodeSetParams, executable, node, parameters);
}

CUresult cuGraphExecChildGraphNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraph child) {
  return forward(cudaGraphExecChildGraphNodeSetParams, executable, node, child);
}

CUresult cuGraphExecEventRecordNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event) {
  return forward(cudaGraphExecEventRecordNodeSetEvent, executable, node, event);
}

CUresult cuGraphExecEventWaitNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event) {
  return forward(cudaGraphExecEventWaitNodeSetEvent, executable, node, event);
}

CUresult cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned isEnabled) {
  return forward(cudaGraphNodeSetEnabled, executable, node, isEnabled);
}

CUresult cuGraphNodeGetEnabled(CUgraphExec executable, CUgraphNode node, unsigned* isEnabled) {
  return forward(cudaGraphNodeGetEnabled, executable, node, isEnabled);
}

CUresult cuGraphExecGetFlags(CUgraphExec executable, cuuint64_t* flags) {
  return forward(cudaGraphExecGetFlags, executable, flags);
}

CUresult cuGraphExecUpdate(CUgraphExec executable, CUgraph graph, CUgraphExecUpdateResultInfo* result) {
  return forward(cudaGraphExecUpdate, executable, graph, result);
}

CUresult cuGraphUpload(CUgraphExec executable, CUstream stream) { return forward(cudaGraphUpload, executable, stream); }

CUresult cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph, const CUgraphNode* dependencies,
                                     const CUgraphEdgeData* edges, size_t count, CUstreamCaptureMode mode) {
  return forward(cudaStreamBeginCaptureToGraph, stream, graph, dependencies, edges, count, mode);
}

CUresult cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
                                const CUgraphNode** dependencies, const CUgraphEdgeData** edges, size_t* count) {
  return forward(cudaStreamGetCaptureInfo, stream, status, id, graph, dependencies, edges, count);
}

CUresult cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode* dependencies, const CUgraphEdgeData* edges,
                                           size_t count, unsigned flags) {
  return forward(cudaStreamUpdateCaptureDependencies, stream, dependencies, edges, count, flags);
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return forward(cudaThreadExchangeStreamCaptureMode, mode);
}

CUresult cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void* value) {
  return forward(cudaDeviceGetGraphMemAttribute, device, attribute, value);
}

CUresult cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void* value) {
  return forward(cudaDeviceSetGraphMemAttribute, device, attribute, value);
}

CUresult cuDeviceGraphMemTrim(CUdevice device) { return forward(cudaDeviceGraphMemTrim, device); }

CUresult cuUserObjectCreate(CUuserObject* object, void* pointer, CUhostFn destroy, unsigned references,
                            unsigned flags) {
  return forward(cudaUserObjectCreate, object, pointer, destroy, references, flags);
}

CUresult cuUserObjectRetain(CUuserObject object, unsigned count) {
  return forward(cudaUserObjectRetain, object, count);
}

CUresult cuUserObjectRelease(CUuserObject object, unsigned count) {
  return forward(cudaUserObjectRelease, object, count);
}

CUresult cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags) {
  return forward(cudaGraphRetainUserObject, graph, object, count, flags);
}

CUresult cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned count) {
  return forward(cudaGraphReleaseUserObject, graph, object, count);
}

CUresult cuGraphicsUnregisterResource(CUgraphicsResource resource) {
  return forward(cudaGraphicsUnregisterResource, resource);
}

CUresult cuGraphicsResourceSetMapFlags(CUgraphicsResource resource, unsigned flags) {
  return forward(cudaGraphicsResourceSetMapFlags, resource, flags);
}

CUresult cuGraphicsMapResources(unsigned count, CUgraphicsResource* resources, CUstream stream) {
  return forward(cudaGraphicsMapResources, count, resources, stream);
}

CUresult cuGraphicsUnmapResources(unsigned count, CUgraphicsResource* resources, CUstream stream) {
  return forward(cudaGraphicsUnmapResources, count, resources, stream);
}

CUresult cuGraphicsResourceGetMappedPointer(CUdeviceptr* pointer, size_t* size, CUgraphicsResource resource) {
  return forward(cudaGraphicsResourceGetMappedPointer, pointer, size, resource);
}

CUresult cuGraphicsSubResourceGetMappedArray(CUarray* array, CUgraphicsResource resource, unsigned index,
                                             unsigned level) {
  return forward(cudaGraphicsSubResourceGetMappedArray, array, resource, index, level);
}

CUresult cuGraphicsGLRegisterBuffer(CUgraphicsResource* resource, unsigned buffer, unsigned flags) {
  return forward(cudaGraphicsGLRegisterBuffer, resource, buffer, flags);
}

CUresult cuGraphicsGLRegisterImage(CUgraphicsResource* resource, unsigned image, unsigned target, unsigned flags) {
  return forward(cudaGraphicsGLRegisterImage, resource, image, target, flags);
}

CUresult cuProfilerStart() { return forward(cudaProfilerStart); }

CUresult cuProfilerStop() { return forward(cudaProfilerStop); }

CUresult cuProfilerInitialize(const char*, const char*, CUoutput_mode) { return CUDA_ERROR_NOT_SUPPORTED; }

CUresult cuMemGetMemPool(CUmemoryPool* pool, CUmemLocation* location, CUmemAllocationType type) {
  return forward(cudaMemGetMemPool, pool, location, type);
}

CUresult cuMemSetMemPool(CUmemLocation* location, CUmemAllocationType type, CUmemoryPool pool) {
  return forward(cudaMemSetMemPool, location, type, pool);
}

CUresult cuGraphicsResourceGetMappedMipmappedArray(CUmipmappedArray* mipmap, CUgraphicsResource resource) {
  return forward(cudaGraphicsResourceGetMappedMipmappedArray, mipmap, resource);
}

CUresult cuGLGetDevices(unsigned* count, CUdevice* devices, unsigned capacity, CUGLDeviceList list) {
  return forward(cudaGLGetDevices, count, devices, capacity, list);
}

CUresult cuGLRegisterBufferObject(unsigned buffer) { return forward(cudaGLRegisterBufferObject, buffer); }

CUresult cuGLUnregisterBufferObject(unsigned buffer) { return forward(cudaGLUnregisterBufferObject, buffer); }

CUresult cuGLSetBufferObjectMapFlags(unsigned buffer, unsigned flags) {
  return forward(cudaGLSetBufferObjectMapFlags, buffer, flags);
}

CUresult cuGLUnmapBufferObject(unsigned buffer) { return forward(cudaGLUnmapBufferObject, buffer); }

CUresult cuGLUnmapBufferObjectAsync(unsigned buffer, CUstream stream) {
  return forward(cudaGLUnmapBufferObjectAsync, buffer, stream);
}

CUresult cuGraphInstantiateWithParams(CUgraphExec* executable, CUgraph graph,
                                      CUDA_GRAPH_INSTANTIATE_PARAMS* parameters) {
  return forward(cudaGraphInstantiateWithParams, executable, graph, parameters);
}

CUresult cuMemGetDefaultMemPool(CUmemoryPool* pool, CUmemLocation* location, CUmemAllocationType type) {
  return forward(cudaMemGetDefaultMemPool, pool, location, type);
}
