// Making, updating and launching executable graphs.
#include "api/runtime/graphs.h"

using namespace cu2cl::api;
using namespace cu2cl::graph;

namespace {

using ExecutableTable = HandleTable<cudaGraphExec_t, Executable, cudaErrorInvalidValue>;

Node& switchableCopyOf(Executable& executable, cudaGraphNode_t original) {
  Node& node = executable.copyOf(original);
  const cudaGraphNodeType type = typeOf(node.operation);
  require(type == cudaGraphNodeTypeKernel || type == cudaGraphNodeTypeMemcpy || type == cudaGraphNodeTypeMemset);
  return node;
}

}  // namespace

std::shared_ptr<Executable> cu2cl::api::executableOf(cudaGraphExec_t handle) {
  return ExecutableTable::instance().at(handle);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return enter([&] {
    require(executable && flags < 2ULL * cudaGraphInstantiateFlagUseNodePriority);
    require(!(flags & cudaGraphInstantiateFlagUpload));
    require(!(flags & cudaGraphInstantiateFlagDeviceLaunch), cudaErrorNotSupported);
    *executable = ExecutableTable::instance().add(std::make_shared<Executable>(Graph::at(graph), flags));
  });
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
  return enter([&] {
    const unsigned long long flags = out(parameters).flags & ~std::uint64_t{cudaGraphInstantiateFlagUpload};
    const cudaError_t error = cudaGraphInstantiateWithFlags(executable, graph, flags);
    parameters->errNode_out = nullptr;
    parameters->result_out = error == cudaSuccess ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
    return error;
  });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long* flags) {
  return enter([&] { out(flags) = executableOf(executable)->flags(); });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* result) {
  return enter([&] {
    out(result) = {cudaGraphExecUpdateError};
    *result = executableOf(executable)->update(Graph::at(graph));
    require(result->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned isEnabled) {
  return enter([&] { switchableCopyOf(*executableOf(executable), node).isEnabled = isEnabled != 0; });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* isEnabled) {
  return enter([&] { out(isEnabled) = switchableCopyOf(*executableOf(executable), node).isEnabled; });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  // It only does early what a launch would, and instantiation has done all of that.
  return enter([&] {
    executableOf(executable);
    streamOf(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return enter([&] { executableOf(executable)->launch(streamOf(stream)); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t handle) {
  return enterToRelease([&] {
    const std::shared_ptr<Executable> executable = executableOf(handle);  // It ends outside the table's lock.
    ExecutableTable::instance().remove(handle);
  });
}
