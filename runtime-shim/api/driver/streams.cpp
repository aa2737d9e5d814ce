// Streams, events and graphs, whose handles are those of the runtime API.
#include "api/driver/entry.h"
#include "api/runtime/graphs.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return enter([&] { return cudaStreamCreateWithFlags(stream, flags); });
}

CUresult cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  return enter([&] { return cudaStreamCreateWithPriority(stream, flags, priority); });
}

CUresult cuStreamDestroy(CUstream stream) {
  return enterToRelease([&] { return cudaStreamDestroy(stream); });
}

CUresult cuStreamGetFlags(CUstream stream, unsigned* flags) {
  return enter(stream, [&] { return cudaStreamGetFlags(stream, flags); });
}

CUresult cuStreamGetPriority(CUstream stream, int* priority) {
  return enter(stream, [&] { return cudaStreamGetPriority(stream, priority); });
}

CUresult cuStreamGetId(CUstream stream, unsigned long long* id) {
  return enter(stream, [&] { return cudaStreamGetId(stream, id); });
}

CUresult cuStreamGetDevice(CUstream stream, CUdevice* device) {
  return enter(stream, [&] { return cudaStreamGetDevice(stream, device); });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) { return cuStreamGetCtx_v2(stream, context, nullptr); }

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext* context, CUgreenCtx* greenContext) {
  return enter(stream, [&] {
    out(context) = handleOf(idOf(cu2cl::api::anyStreamOf(stream)->context()));
    if (greenContext) *greenContext = nullptr;
  });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return enter(stream, [&] { return cudaStreamSynchronize(stream); });
}

CUresult cuStreamQuery(CUstream stream) {
  return enter(stream, [&] { return cudaStreamQuery(stream); });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return enter(stream, [&] { return cudaStreamWaitEvent(stream, event, flags); });
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* userData, unsigned flags) {
  return enter(stream, [&] {
    require(callback && flags == 0);
    cu2cl::api::callInOrder(*cu2cl::api::streamOf(stream),
                            [=](cudaError_t status) { callback(stream, resultOf(status), userData); });
  });
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* userData) {
  return enter(stream, [&] { return cudaLaunchHostFunc(stream, function, userData); });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return enter([&] { return cudaEventCreateWithFlags(event, flags); });
}

CUresult cuEventDestroy(CUevent event) {
  return enterToRelease([&] { return cudaEventDestroy(event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return cuEventRecordWithFlags(event, stream, CU_EVENT_RECORD_DEFAULT);
}

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
  return enter(stream, [&] { return cudaEventRecordWithFlags(event, stream, flags); });
}

CUresult cuEventQuery(CUevent event) {
  return enterWithoutContext([&] { return cudaEventQuery(event); });
}

CUresult cuEventSynchronize(CUevent event) {
  return enterWithoutContext([&] { return cudaEventSynchronize(event); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return enterWithoutContext([&] { return cudaEventElapsedTime(milliseconds, start, end); });
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  return enter(stream, [&] { return cudaStreamBeginCapture(stream, static_cast<cudaStreamCaptureMode>(mode)); });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  return enter(stream, [&] { return cudaStreamEndCapture(stream, graph); });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  return enter(stream, [&] {
    out(status) =
        static_cast<CUstreamCaptureStatus>(cu2cl::graph::captureInfoOf(*cu2cl::api::anyStreamOf(stream)).status);
  });
}

CUresult cuGraphCreate(CUgraph* graph, unsigned flags) {
  return enterWithoutContext([&] { return cudaGraphCreate(graph, flags); });
}

CUresult cuGraphDestroy(CUgraph graph) {
  return enterToRelease([&] { return cudaGraphDestroy(graph); });
}

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode* nodes, size_t* count) {
  return enterWithoutContext([&] { return cudaGraphGetNodes(graph, nodes, count); });
}

CUresult cuGraphInstantiate(CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
  return enter([&] { return cudaGraphInstantiateWithFlags(executable, graph, flags); });
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
  return enter(stream, [&] { return cudaGraphLaunch(executable, stream); });
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
  return enterToRelease([&] { return cudaGraphExecDestroy(executable); });
}
