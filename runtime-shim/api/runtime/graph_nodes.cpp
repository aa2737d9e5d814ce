// Adding nodes to a graph, and changing them there or in an executable graph.
#include "api/runtime/graphs.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;
using namespace cu2cl::graph;

namespace {

/// Where a new node goes.
class Site {
 public:
  Site(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count)
      : handle_(out(node)), graph_(Graph::at(graph)), dependencies_(graph_.nodesAt(dependencies, count)) {}

  void add(Operation operation) { handle_ = graph_.add(kept(std::move(operation)), dependencies_).handle(); }

  void addAllocation(cudaMemAllocNodeParams& parameters) {
    const cudaMemPoolProps& pool = parameters.poolProps;
    require(pool.allocType == cudaMemAllocationTypePinned && pool.location.type == cudaMemLocationTypeDevice);
    const Node& node = graph_.addAllocation(contextOn(pool.location.id), parameters.bytesize, dependencies_);
    handle_ = node.handle();
    parameters.dptr = std::get<Allocate>(node.operation).block->pointer();
  }

  void addFree(const void* pointer) { handle_ = graph_.addFree(pointer, dependencies_).handle(); }

  void addConditional(cudaConditionalNodeParams& parameters) {
    const unsigned mostBodies[] = {2, 1, UINT_MAX};
    require(static_cast<unsigned>(parameters.type) <= cudaGraphCondTypeSwitch);
    require(parameters.size > 0 && parameters.size <= mostBodies[parameters.type]);
    Conditional conditional{parameters.type, Block::at(pointerTo(parameters.handle))};
    require(conditional.condition != nullptr);
    for (unsigned i = 0; i < parameters.size; ++i)
      conditional.bodyHandles.push_back(conditional.bodies.emplace_back(std::make_shared<Graph>())->handle());
    add(std::move(conditional));
    parameters.phGraph_out = std::get<Conditional>(Node::at(handle_).operation).bodyHandles.data();
  }

 private:
  cudaGraphNode_t& handle_;
  Graph& graph_;
  Nodes dependencies_;
};

Kernel kernelOf(const cudaKernelNodeParams& parameters) {
  Kernel kernel{parameters.func,
                {parameters.gridDim, parameters.blockDim, parameters.sharedMemBytes},
                parameters.kernelParams,
                currentOrdinal()};
  kernel.keepArguments(parameters.extra);
  return kernel;
}

Child childOf(cudaGraph_t handle) {
  const Graph& graph = Graph::at(handle);
  require(!graph.hasMemoryNodes(), cudaErrorNotSupported);
  return {graph.clone()};
}

/// For the types of node whose parameters can be changed.
Operation operationOf(const cudaGraphNodeParams& parameters) {
  switch (parameters.type) {
  case cudaGraphNodeTypeEmpty: return Empty{};
  case cudaGraphNodeTypeKernel: return kernelOf(parameters.kernel);
  case cudaGraphNodeTypeMemcpy: return boxCopy(&parameters.memcpy.copyParams);
  case cudaGraphNodeTypeMemset: return Fill{parameters.memset};
  case cudaGraphNodeTypeHost: return HostCall{parameters.host};
  case cudaGraphNodeTypeGraph: return childOf(parameters.graph.graph);
  case cudaGraphNodeTypeWaitEvent: return EventWait{parameters.eventWait.event};
  case cudaGraphNodeTypeEventRecord: return EventRecord{parameters.eventRecord.event};
  default: throw Error{parameters.type < cudaGraphNodeTypeCount ? cudaErrorNotSupported : cudaErrorInvalidValue};
  }
}

void set(cudaGraphNode_t handle, Operation operation) {
  Node& node = Node::at(handle);
  require(typeOf(operation) == typeOf(node.operation));
  inheritAttributes(operation, node.operation);
  node.operation = kept(std::move(operation));
}

void set(cudaGraphExec_t executable, cudaGraphNode_t node, Operation operation) {
  executableOf(executable)->set(node, kept(std::move(operation)));
}

}  // namespace

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                             const cudaGraphEdgeData* /*edges*/, size_t count, cudaGraphNodeParams* parameters) {
  return enter([&] {
    Site site(node, graph, dependencies, count);
    switch (out(parameters).type) {
    case cudaGraphNodeTypeMemAlloc: return site.addAllocation(parameters->alloc);
    case cudaGraphNodeTypeMemFree: return site.addFree(parameters->free.dptr);
    case cudaGraphNodeTypeConditional: return site.addConditional(parameters->conditional);
    default: return site.add(operationOf(*parameters));
    }
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                  size_t count) {
  return enter([&] { Site(node, graph, dependencies, count).add(Empty{}); });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaKernelNodeParams* parameters) {
  return enter([&] { Site(node, graph, dependencies, count).add(kernelOf(out(parameters))); });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaMemcpy3DParms* parameters) {
  return enter([&] { Site(node, graph, dependencies, count).add(boxCopy(parameters)); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                     size_t count, void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return enter([&] { Site(node, graph, dependencies, count).add(linearCopy(to, from, size, kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* dependencies, size_t count, const void* symbol,
                                           const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return enter([&] { Site(node, graph, dependencies, count).add(copyToSymbol(symbol, from, size, offset, kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* dependencies, size_t count, void* to,
                                             const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return enter([&] { Site(node, graph, dependencies, count).add(copyFromSymbol(to, symbol, size, offset, kind)); });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                   size_t count, const cudaMemsetParams* parameters) {
  return enter([&] { Site(node, graph, dependencies, count).add(Fill{out(parameters)}); });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                 size_t count, const cudaHostNodeParams* parameters) {
  return enter([&] { Site(node, graph, dependencies, count).add(HostCall{out(parameters)}); });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                        size_t count, cudaEvent_t event) {
  return enter([&] { Site(node, graph, dependencies, count).add(EventRecord{event}); });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                      size_t count, cudaEvent_t event) {
  return enter([&] { Site(node, graph, dependencies, count).add(EventWait{event}); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                       size_t count, cudaGraph_t child) {
  return enter([&] { Site(node, graph, dependencies, count).add(childOf(child)); });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                     size_t count, cudaMemAllocNodeParams* parameters) {
  return enter([&] { Site(node, graph, dependencies, count).addAllocation(out(parameters)); });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                    size_t count, void* pointer) {
  return enter([&] { Site(node, graph, dependencies, count).addFree(pointer); });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph,
                                             unsigned defaultValue, unsigned flags) {
  return enter([&] {
    require(handle && flags <= cudaGraphCondAssignDefault);
    Condition condition{std::make_shared<Block>(currentContext(), Allocation::Kind::Internal, sizeof(unsigned))};
    if (flags == cudaGraphCondAssignDefault) condition.atLaunch = defaultValue;
    Graph::at(graph).conditions.push_back(condition);
    *handle = addressOf(condition.value->pointer());
  });
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* parameters) {
  return enter([&] { set(node, operationOf(out(parameters))); });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* parameters) {
  return enter([&] { set(node, kernelOf(out(parameters))); });
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* parameters) {
  return enter([&] { set(node, boxCopy(parameters)); });
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from, size_t size,
                                           cudaMemcpyKind kind) {
  return enter([&] { set(node, linearCopy(to, from, size, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void* symbol, const void* from,
                                                 size_t size, size_t offset, cudaMemcpyKind kind) {
  return enter([&] { set(node, copyToSymbol(symbol, from, size, offset, kind)); });
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to, const void* symbol, size_t size,
                                                   size_t offset, cudaMemcpyKind kind) {
  return enter([&] { set(node, copyFromSymbol(to, symbol, size, offset, kind)); });
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* parameters) {
  return enter([&] { set(node, Fill{out(parameters)}); });
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* parameters) {
  return enter([&] { set(node, HostCall{out(parameters)}); });
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return enter([&] { set(node, EventRecord{event}); });
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
  return enter([&] { set(node, EventWait{event}); });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       cudaGraphNodeParams* parameters) {
  return enter([&] { set(executable, node, operationOf(out(parameters))); });
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* parameters) {
  return enter([&] { set(executable, node, kernelOf(out(parameters))); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* parameters) {
  return enter([&] { set(executable, node, boxCopy(parameters)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                               const void* from, size_t size, cudaMemcpyKind kind) {
  return enter([&] { set(executable, node, linearCopy(to, from, size, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                     const void* symbol, const void* from, size_t size, size_t offset,
                                                     cudaMemcpyKind kind) {
  return enter([&] { set(executable, node, copyToSymbol(symbol, from, size, offset, kind)); });
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                                       const void* symbol, size_t size, size_t offset,
                                                       cudaMemcpyKind kind) {
  return enter([&] { set(executable, node, copyFromSymbol(to, symbol, size, offset, kind)); });
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemsetParams* parameters) {
  return enter([&] { set(executable, node, Fill{out(parameters)}); });
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const cudaHostNodeParams* parameters) {
  return enter([&] { set(executable, node, HostCall{out(parameters)}); });
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node, cudaEvent_t event) {
  return enter([&] { set(executable, node, EventRecord{event}); });
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node, cudaEvent_t event) {
  return enter([&] { set(executable, node, EventWait{event}); });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraph_t child) {
  return enter([&] { set(executable, node, childOf(child)); });
}
