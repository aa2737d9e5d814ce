// All that a stream can be given. Each operation is described once, and is then either run or kept in a graph's node.
#pragma once

#include <span>
#include <variant>

#include "context/transfer.h"
#include "cu2cl/graph_types.h"
#include "graph/block.h"
#include "launch/kernel_arguments.h"
#include "launch/launch.h"
#include "streams/event.h"

namespace cu2cl::graph {

class Graph;

struct Empty {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeEmpty;

  void run(runtime::Stream& /*stream*/) const {}
};

struct Kernel {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeKernel;
  const void* stub = nullptr;
  runtime::LaunchShape shape;
  void** arguments = nullptr;
  int ordinal = 0;                                   ///< Of its device.
  std::shared_ptr<runtime::KernelArguments> values;  ///< What `arguments` points into, once they are not the caller's.

  /// Copies the arguments, which are in the driver API's `extra` buffer if that is given.
  void keepArguments(void** extra = nullptr);
  /// Builds it, so that a program that times a graph's first launch does not time the driver.
  void prepare() const;
  void run(runtime::Stream& stream) const;
};

struct Copy {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeMemcpy;
  cudaMemcpy3DParms box{};  ///< With no arrays.
  runtime::Call call = runtime::Call::Asynchronous;
  std::shared_ptr<const cudaMemcpy3DParms> withArrays;  ///< As the program gave it, if that differs.

  /// An asynchronous copy reads pageable memory at once. This makes it wait for earlier work, which may yet write
  /// there.
  void readInStreamOrder();
  void run(runtime::Stream& stream) const { runtime::copy(stream, box, call); }
};

struct Fill {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeMemset;
  cudaMemsetParams rows{};

  void run(runtime::Stream& stream) const;
};

struct HostCall {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeHost;
  cudaHostNodeParams call{};

  void run(runtime::Stream& stream) const;
};

struct EventRecord {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeEventRecord;
  cudaEvent_t event = nullptr;

  void run(runtime::Stream& stream) const;
};

struct EventWait {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeWaitEvent;
  cudaEvent_t event = nullptr;

  void run(runtime::Stream& stream) const;
};

struct Allocate {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeMemAlloc;
  std::shared_ptr<Block> block;
  std::size_t size = 0;
  int ordinal = 0;

  void run(runtime::Stream& /*stream*/) const { block->lend(); }
};

struct Free {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeMemFree;
  std::shared_ptr<Block> block;
  bool isReused = false;  ///< A later node of the graph allocates the same block.

  void run(runtime::Stream& /*stream*/) const { block->takeBack(); }
};

struct Child {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeGraph;
  std::shared_ptr<Graph> graph;

  void run(runtime::Stream& stream) const;
};

struct Conditional {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeConditional;
  cudaGraphConditionalNodeType type = cudaGraphCondTypeIf;
  std::shared_ptr<Block> condition;
  std::vector<std::shared_ptr<Graph>> bodies;
  std::vector<cudaGraph_t> bodyHandles;

  /// The host waits for the stream, and reads the condition.
  void run(runtime::Stream& stream) const;
};

/// Work that a library submits with its own OpenCL calls. In a graph it stands where CUDA's would have kernels.
struct LibraryCall {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeKernel;
  const char* name = nullptr;
  std::function<void(runtime::Stream&)> run;
};

using Operation = std::variant<Empty, Kernel, Copy, Fill, HostCall, EventRecord, EventWait, Allocate, Free, Child,
                               Conditional, LibraryCall>;

/// A capture makes no node for a transfer of nothing.
inline bool isVoid(const auto& /*operation*/) { return false; }
inline bool isVoid(const Copy& copy) {
  return !copy.box.extent.width || !copy.box.extent.height || !copy.box.extent.depth;
}
inline bool isVoid(const Fill& fill) { return !fill.rows.width || !fill.rows.height; }

cudaGraphNodeType typeOf(const Operation& operation);
/// The graphs that it holds.
std::span<std::shared_ptr<Graph>> graphsIn(Operation& operation);

/// New parameters leave a kernel's attributes as they were.
void inheritAttributes(Operation& fresh, const Operation& old);

/// Readies an operation to be run later, any number of times. It throws what running it now would.
Operation kept(Operation operation);

}  // namespace cu2cl::graph
