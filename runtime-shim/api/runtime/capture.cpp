// Stream capture.
#include "api/runtime/graphs.h"
#include "cu2cl/recorded_calls.h"

using namespace cu2cl::api;
using namespace cu2cl::graph;

std::optional<void*> cu2cl::api::allocateInGraph(runtime::Stream& stream, std::size_t size) {
  std::optional<void*> pointer;
  record(stream, [&](Graph& graph, const Nodes& after) -> Node& {
    Node& node = graph.addAllocation(stream.context(), size, after);
    pointer = std::get<Allocate>(node.operation).block->pointer();
    return node;
  });
  return pointer;
}

bool cu2cl::api::freeInGraph(runtime::Stream& stream, const void* pointer) {
  const std::shared_ptr<Block> block = Block::at(pointer);
  require(block || captureInfoOf(stream).status != cudaStreamCaptureStatusActive);
  if (record(stream, [&](Graph& graph, const Nodes& after) -> Node& { return graph.addFree(pointer, after); }))
    return true;
  if (block) block->takeBack();
  return block != nullptr;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return enter([&] { beginCapture(anyStreamOf(stream), mode, nullptr, {}); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t handle, const cudaGraphNode_t* dependencies,
                                          const cudaGraphEdgeData* /*edges*/, size_t count,
                                          cudaStreamCaptureMode mode) {
  return enter([&] {
    Graph& graph = Graph::at(handle);
    beginCapture(anyStreamOf(stream), mode, &graph, graph.nodesAt(dependencies, count));
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return enter([&] {
    if (graph) *graph = nullptr;
    const Captured captured = endCapture(*anyStreamOf(stream));
    if (graph) *graph = captured.made ? adopt(captured.made) : captured.handle;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                     cudaGraph_t* graph, const cudaGraphNode_t** dependencies,
                                     const cudaGraphEdgeData** edges, size_t* count) {
  return enter([&] {
    const CaptureInfo info = captureInfoOf(*anyStreamOf(stream));
    out(status) = info.status;
    if (id) *id = info.id;
    if (graph) *graph = info.graph;
    if (dependencies) *dependencies = info.dependencies.data();
    if (edges) *edges = info.edges;
    if (count) *count = info.dependencies.size();
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* dependencies,
                                                const cudaGraphEdgeData* /*edges*/, size_t count, unsigned flags) {
  return enter([&] {
    require(flags <= cudaStreamSetCaptureDependencies);
    changeDependencies(*anyStreamOf(stream), dependencies, count, flags == cudaStreamSetCaptureDependencies);
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return enter([&] { *mode = exchangeThreadMode(out(mode)); });
}

cudaError_t cu2clRecordCall(cudaStream_t stream, const char* name, cu2clRecordedFunction function, void* data,
                            cudaHostFn_t release) {
  return enter([&] {
    require(release != nullptr);
    const std::shared_ptr<void> held(data, release);
    require(name && function);
    const auto run = [=](cu2cl::runtime::Stream& replaying) {
      // The launch keeps the stream alive.
      cudaStream_t handle = StreamTable::instance().add({std::shared_ptr<void>(), &replaying});
      const cudaError_t error = function(handle, held.get());
      StreamTable::instance().remove(handle);
      check(error);
    };
    recordOnly(*anyStreamOf(stream), LibraryCall{name, run});
  });
}
