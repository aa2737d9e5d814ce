// Questions about a graph's nodes, and the attributes of its kernels.
#include "api/runtime/graphs.h"

using namespace cu2cl::api;
using namespace cu2cl::graph;

namespace {

template <class Kind>
Kind& operationIn(cudaGraphNode_t node) {
  return out(std::get_if<Kind>(&Node::at(node).operation));
}

}  // namespace

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return enter([&] { out(type) = typeOf(Node::at(node).operation); });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* parameters) {
  return enter([&] {
    const Kernel& kernel = operationIn<Kernel>(node);
    out(parameters) = {const_cast<void*>(kernel.stub), kernel.shape.grid, kernel.shape.block,
                       static_cast<unsigned>(kernel.shape.dynamicSharedBytes), kernel.arguments};
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue* value) {
  return enter([&] {
    const Kernel& kernel = operationIn<Kernel>(node);
    require(attribute == cudaLaunchAttributeCooperative || attribute == cudaLaunchAttributePriority);
    out(value) = {};  // There is one priority, 0.
    if (attribute == cudaLaunchAttributeCooperative) value->cooperative = kernel.shape.isCooperative;
  });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue* value) {
  return enter([&] { applyAttribute(operationIn<Kernel>(node), {attribute, out(value)}); });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* parameters) {
  return enter([&] {
    const Copy& copy = operationIn<Copy>(node);
    out(parameters) = copy.withArrays ? *copy.withArrays : copy.box;
  });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* parameters) {
  return enter([&] { out(parameters) = operationIn<Fill>(node).rows; });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* parameters) {
  return enter([&] { out(parameters) = operationIn<HostCall>(node).call; });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* child) {
  return enter([&] { out(child) = operationIn<Child>(node).graph->handle(); });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return enter([&] { out(event) = operationIn<EventRecord>(node).event; });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t* event) {
  return enter([&] { out(event) = operationIn<EventWait>(node).event; });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams* parameters) {
  return enter([&] {
    const Allocate& allocate = operationIn<Allocate>(node);
    out(parameters) = {.bytesize = allocate.size, .dptr = allocate.block->pointer()};
    parameters->poolProps.allocType = cudaMemAllocationTypePinned;
    parameters->poolProps.location = {cudaMemLocationTypeDevice, allocate.ordinal};
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* pointer) {
  return enter([&] { out(static_cast<void**>(pointer)) = operationIn<Free>(node).block->pointer(); });
}
