// Stream capture: which streams add to a graph what they are given, and what may not be done meanwhile.
#pragma once

#include <atomic>

#include "graph/graph.h"

namespace cu2cl::graph {

/// While it is 0, which it nearly always is, nothing else here need be asked.
inline std::atomic<unsigned> capturesUnderWay = 0;

/// Adds a node that depends on the given ones.
using AddNode = std::function<Node&(Graph&, const Nodes&)>;

/// Returns false, and does nothing, unless the stream is capturing. A failure spoils the capture.
bool record(runtime::Stream& stream, const AddNode& add);

/// For an operation that means nothing outside a capture.
void recordOnly(runtime::Stream& stream, const Operation& operation);

/// Runs the operation in the stream, or records it if the stream is capturing.
template <class Kind>
void perform(runtime::Stream& stream, const Kind& operation) {
  const auto add = [&](Graph& graph, const Nodes& after) -> Node& { return graph.add(kept(operation), after); };
  if (capturesUnderWay == 0 || isVoid(operation) || !record(stream, add)) operation.run(stream);
}

// In a capture, an ordinary record and wait make edges and no nodes. These return false if no capture is involved.
bool recordFork(runtime::Stream& stream, const std::shared_ptr<runtime::Event>& event);
bool recordJoin(const std::shared_ptr<runtime::Stream>& stream, const std::shared_ptr<runtime::Event>& event);

// Each of these throws CUDA's error, and spoils the captures in its way.

/// For a use of the stream that cannot be recorded.
void forbidInCapture(runtime::Stream& stream);
/// For a wait on the whole context.
void forbidInCapture(const runtime::Context& context);
/// For a question about an event.
void forbidInCapture(const std::shared_ptr<runtime::Event>& event);
/// For a call such as `cudaMalloc`, which a replay would not repeat. The modes of the thread and the captures decide.
void forbidUnsafeCall();

/// With no `target`, the capture makes a graph of its own.
void beginCapture(const std::shared_ptr<runtime::Stream>& stream, cudaStreamCaptureMode mode, Graph* target,
                  const Nodes& dependencies);

struct Captured {
  cudaGraph_t handle = nullptr;
  std::shared_ptr<Graph> made;  ///< Null if the capture was into a given graph.
};
Captured endCapture(runtime::Stream& stream);

struct CaptureInfo {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  std::uint64_t id = 0;
  cudaGraph_t graph = nullptr;
  /// These last until the stream is next used.
  std::span<const cudaGraphNode_t> dependencies;
  const cudaGraphEdgeData* edges = nullptr;
};
CaptureInfo captureInfoOf(runtime::Stream& stream);

void changeDependencies(runtime::Stream& stream, const cudaGraphNode_t* handles, std::size_t count, bool replaces);
cudaStreamCaptureMode exchangeThreadMode(cudaStreamCaptureMode mode);

/// For a stream that is destroyed, or whose context is. A capture that it began ends with it.
void abandonCapture(const runtime::Stream& stream);

}  // namespace cu2cl::graph
