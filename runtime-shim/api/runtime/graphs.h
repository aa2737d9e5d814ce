// What the families of calls for graphs share.
#pragma once

#include "api/runtime/entry.h"
#include "graph/capture.h"
#include "graph/executable.h"

namespace cu2cl::api {

/// Makes the graph the program's, to be ended by `cudaGraphDestroy`.
cudaGraph_t adopt(std::shared_ptr<graph::Graph> graph);

std::shared_ptr<graph::Executable> executableOf(cudaGraphExec_t handle);

/// Ends what graphs and captures hold of a context that is about to end.
void forgetGraphsOf(runtime::Context& context);

/// In a capturing stream, it adds an allocation node and gives its memory. Otherwise it gives nothing.
std::optional<void*> allocateInGraph(runtime::Stream& stream, std::size_t size);
/// Frees memory that an allocation node gave out, and returns false for any other. In a capturing stream, it adds a
/// node.
bool freeInGraph(runtime::Stream& stream, const void* pointer);

/// Throws for an attribute that cannot be honoured.
void applyAttribute(graph::Kernel& kernel, const cudaLaunchAttribute& attribute);

// The copies that both a stream and a node can be given.
graph::Copy linearCopy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind);
graph::Copy boxCopy(const cudaMemcpy3DParms* parameters);
graph::Copy copyToSymbol(const void* symbol, const void* from, std::size_t size, std::size_t offset,
                         cudaMemcpyKind kind);
graph::Copy copyFromSymbol(void* to, const void* symbol, std::size_t size, std::size_t offset, cudaMemcpyKind kind);

}  // namespace cu2cl::api
