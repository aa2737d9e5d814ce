// A sorted copy of a graph, which can be launched and given new parameters.
#pragma once

#include "graph/graph.h"

namespace cu2cl::graph {

class Executable {
 public:
  Executable(const Graph& graph, std::uint64_t flags);

  std::uint64_t flags() const { return flags_; }

  /// The copy of a node of the graph that this was made from.
  Node& copyOf(cudaGraphNode_t original);
  /// Changes nothing, and throws, if CUDA would not allow the change.
  void set(cudaGraphNode_t original, const Operation& operation);
  /// Takes the parameters of a graph of the same shape. It changes nothing if the result is a failure.
  cudaGraphExecUpdateResultInfo update(const Graph& graph);

  /// A launch starts after the one before it, whatever their streams.
  void launch(const std::shared_ptr<runtime::Stream>& stream);

 private:
  /// Finds what a launch must do before the first node.
  void survey();
  void reclaimBlocks() const;

  std::uint64_t flags_;
  std::shared_ptr<Graph> graph_;
  std::unordered_map<cudaGraphNode_t, Node*> copies_;
  std::vector<std::shared_ptr<Block>> blocks_;
  std::vector<Condition> conditions_;
  References userObjects_;
  std::mutex mutex_;
  std::weak_ptr<runtime::Stream> latestStream_;
};

}  // namespace cu2cl::graph
