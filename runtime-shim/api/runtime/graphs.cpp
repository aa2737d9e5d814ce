// Graphs, their edges and their memory.
#include "api/runtime/graphs.h"

#include <algorithm>
#include <fstream>

using namespace cu2cl::api;
using namespace cu2cl::graph;

namespace {

/// The graphs that the program owns.
struct Owned {
  std::mutex mutex;
  std::map<cudaGraph_t, std::shared_ptr<Graph>> graphs;
};

Owned& owned() {
  static Owned& instance = *new Owned;
  return instance;
}

/// With no array, it gives the count. Otherwise it fills the array, with nulls at the end, and gives the number used.
void list(const Nodes& nodes, cudaGraphNode_t* handles, size_t capacity, size_t* count) {
  out(count) = handles ? std::min(capacity, nodes.size()) : nodes.size();
  for (std::size_t i = 0; handles && i < capacity; ++i) handles[i] = i < nodes.size() ? nodes[i]->handle() : nullptr;
}

/// An edge that lets a kernel start early is kept as an ordinary one.
void listEdges(const Nodes& nodes, cudaGraphNode_t* handles, cudaGraphEdgeData* edges, size_t* count) {
  require(handles || !edges);
  if (edges) std::fill_n(edges, out(count), cudaGraphEdgeData{});
  list(nodes, handles, out(count), count);
}

cudaError_t listNodes(cudaGraph_t graph, bool onlyRoots, cudaGraphNode_t* handles, size_t* count) {
  return enter([&] {
    Nodes nodes;
    for (const auto& node : Graph::at(graph).nodes()) {
      if (!onlyRoots || node->dependencies.empty()) nodes.push_back(node.get());
    }
    list(nodes, handles, out(count), count);
  });
}

void forEachPair(const Graph& graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count,
                 void (*change)(Node&, Node&)) {
  require(count == 0 || (from && to));
  for (std::size_t i = 0; i < count; ++i) change(*graph.nodesAt(from + i, 1)[0], *graph.nodesAt(to + i, 1)[0]);
}

bool isWatermark(cudaGraphMemAttributeType attribute) {
  require(static_cast<unsigned>(attribute) <= cudaGraphMemAttrReservedMemHigh);
  return attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
}

}  // namespace

cudaGraph_t cu2cl::api::adopt(std::shared_ptr<Graph> graph) {
  cudaGraph_t handle = graph->handle();
  const std::lock_guard lock(owned().mutex);
  owned().graphs.emplace(handle, std::move(graph));
  return handle;
}

void cu2cl::api::forgetGraphsOf(runtime::Context& context) {
  for (const std::shared_ptr<runtime::Stream>& stream : context.streams().all()) abandonCapture(*stream);
  Block::forgetAllOf(context);
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return enter([&] {
    require(graph && flags == 0);
    *graph = adopt(std::make_shared<Graph>());
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return enterToRelease([&] {
    std::unique_lock lock(owned().mutex);
    const auto removed = owned().graphs.extract(graph);
    lock.unlock();
    require(!removed.empty());
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t handle) {
  return enter([&] {
    const Graph& graph = Graph::at(handle);
    require(clone != nullptr);
    require(!graph.hasMemoryNodes(), cudaErrorNotSupported);
    *clone = adopt(graph.clone());
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t original, cudaGraph_t clone) {
  return enter([&] { out(found) = out(Graph::at(clone).cloneOf(Node::at(original).handle())).handle(); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return listNodes(graph, false, nodes, count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return listNodes(graph, true, nodes, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, cudaGraphEdgeData* edges,
                              size_t* count) {
  return enter([&] {
    require((from == nullptr) == (to == nullptr));
    Nodes starts;
    Nodes ends;
    for (const auto& node : Graph::at(graph).nodes()) {
      starts.insert(starts.end(), node->dependencies.begin(), node->dependencies.end());
      ends.resize(starts.size(), node.get());
    }
    const size_t capacity = out(count);
    listEdges(starts, from, edges, count);
    list(ends, to, capacity, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                         size_t* count) {
  return enter([&] { listEdges(Node::at(node).dependencies, nodes, edges, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                           size_t* count) {
  return enter([&] { listEdges(Node::at(node).dependents, nodes, edges, count); });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData* /*edges*/, size_t count) {
  return enter([&] { forEachPair(Graph::at(graph), from, to, count, Graph::connect); });
}

// A graph's allocations may share memory because of the order between them, so CUDA lets no edge of it be removed.

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t handle, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*edges*/, size_t count) {
  return enter([&] {
    const Graph& graph = Graph::at(handle);
    require(!graph.hasMemoryNodes(), cudaErrorNotSupported);
    forEachPair(graph, from, to, count, Graph::disconnect);
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle) {
  return enterToRelease([&] {
    Node& node = Node::at(handle);
    require(!node.graph.hasMemoryNodes(), cudaErrorNotSupported);
    node.graph.remove(node);
  });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned flags) {
  return enter([&] {
    const std::string text = toDot(Graph::at(graph), flags != 0);
    require(path != nullptr);
    std::ofstream file(path);
    require(!(file << text).flush().fail(), cudaErrorOperatingSystem);
  });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return enter([&] {
    cu2cl::runtime::deviceAt(device);
    const Footprint footprint = footprintOn(device);
    out(static_cast<std::uint64_t*>(value)) = isWatermark(attribute) ? footprint.mostBytes : footprint.bytes;
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
  return enter([&] {
    cu2cl::runtime::deviceAt(device);
    require(isWatermark(attribute) && out(static_cast<std::uint64_t*>(value)) == 0);
    forgetMostBytesOn(device);
  });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return enter([&] { cu2cl::runtime::deviceAt(device).context().memory().trim(0); });
}
