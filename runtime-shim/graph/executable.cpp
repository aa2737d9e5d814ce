#include "graph/executable.h"

#include <algorithm>

namespace cu2cl::graph {
namespace {

using runtime::require;
using Outcome = cudaGraphExecUpdateResultInfo;

bool failed(const Outcome& outcome) { return outcome.result != cudaGraphExecUpdateSuccess; }

std::shared_ptr<Graph> sortedCopyOf(const Graph& graph) {
  std::shared_ptr<Graph> copy = graph.clone();
  copy->sort();
  return copy;
}

Outcome compare(const Graph& old, const Graph& fresh);

Outcome compare(Operation& old, Operation& fresh, cudaGraphNode_t blamed) {
  if (typeOf(old) != typeOf(fresh)) return {cudaGraphExecUpdateErrorNodeTypeChanged, blamed};
  const auto oldGraphs = graphsIn(old);
  const auto freshGraphs = graphsIn(fresh);
  if (oldGraphs.size() != freshGraphs.size()) return {cudaGraphExecUpdateErrorParametersChanged, blamed};
  for (std::size_t i = 0; i < oldGraphs.size(); ++i) {
    if (const Outcome inner = compare(*oldGraphs[i], *freshGraphs[i]); failed(inner)) return inner;
  }
  return {};
}

/// Nodes are paired by their places, which are the same if the graphs were made in the same way.
Outcome compare(const Graph& old, const Graph& fresh) {
  if (old.nodes().size() != fresh.nodes().size()) return {cudaGraphExecUpdateErrorTopologyChanged};
  std::unordered_map<const Node*, const Node*> partners;
  for (std::size_t i = 0; i < old.nodes().size(); ++i) {
    Node& before = *old.nodes()[i];
    Node& after = *fresh.nodes()[i];
    partners[&after] = &before;
    if (before.dependencies.size() != after.dependencies.size())
      return {cudaGraphExecUpdateErrorTopologyChanged, after.original};
    for (std::size_t d = 0; d < after.dependencies.size(); ++d) {
      if (partners[after.dependencies[d]] != before.dependencies[d])
        return {cudaGraphExecUpdateErrorTopologyChanged, after.original, after.dependencies[d]->original};
    }
    if (const Outcome outcome = compare(before.operation, after.operation, after.original); failed(outcome))
      return outcome;
  }
  return {};
}

void assign(Graph& old, const Graph& fresh);

/// The nodes within stay, since they know their originals and whether they are enabled.
void assign(Operation& old, Operation fresh) {
  const auto oldGraphs = graphsIn(old);
  const auto freshGraphs = graphsIn(fresh);
  for (std::size_t i = 0; i < oldGraphs.size(); ++i) {
    assign(*oldGraphs[i], *freshGraphs[i]);
    freshGraphs[i] = oldGraphs[i];
  }
  old = std::move(fresh);
}

void assign(Graph& old, const Graph& fresh) {
  for (std::size_t i = 0; i < old.nodes().size(); ++i) assign(old.nodes()[i]->operation, fresh.nodes()[i]->operation);
  old.conditions = fresh.conditions;
  old.userObjects = fresh.userObjects;
}

}  // namespace

Executable::Executable(const Graph& graph, std::uint64_t flags) : flags_(flags), graph_(sortedCopyOf(graph)) {
  graph_->forEachGraph([&](const Graph& part) {
    for (const auto& node : part.nodes()) copies_[node->original] = node.get();
  });
  survey();
}

void Executable::survey() {
  blocks_.clear();
  conditions_.clear();
  userObjects_.clear();
  graph_->forEachGraph([&](const Graph& part) {
    conditions_.insert(conditions_.end(), part.conditions.begin(), part.conditions.end());
    userObjects_.insert(part.userObjects.begin(), part.userObjects.end());
    for (const auto& node : part.nodes()) {
      if (const auto* allocate = std::get_if<Allocate>(&node->operation)) blocks_.push_back(allocate->block);
      if (const auto* kernel = std::get_if<Kernel>(&node->operation)) kernel->prepare();
    }
  });
}

Node& Executable::copyOf(cudaGraphNode_t original) {
  const auto found = copies_.find(original);
  require(found != copies_.end());
  return *found->second;
}

void Executable::set(cudaGraphNode_t original, const Operation& operation) {
  const std::lock_guard lock(mutex_);
  Operation& old = copyOf(original).operation;
  Operation fresh = operation;
  for (const std::shared_ptr<Graph>& inner : graphsIn(fresh)) inner->sort();
  require(typeOf(old) == typeOf(fresh));
  require(!failed(compare(old, fresh, original)), cudaErrorGraphExecUpdateFailure);
  inheritAttributes(fresh, old);
  assign(old, std::move(fresh));
  if (!graphsIn(old).empty()) survey();
}

Outcome Executable::update(const Graph& graph) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Graph> fresh = sortedCopyOf(graph);
  const Outcome outcome = compare(*graph_, *fresh);
  if (failed(outcome)) return outcome;
  assign(*graph_, *fresh);
  survey();
  return outcome;
}

void Executable::reclaimBlocks() const {
  for (const std::shared_ptr<Block>& block : blocks_) {
    if (!block->isLent()) continue;
    require((flags_ & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0);
    block->takeBack();
  }
}

void Executable::launch(const std::shared_ptr<runtime::Stream>& stream) {
  const std::lock_guard lock(mutex_);
  reclaimBlocks();
  if (const std::shared_ptr<runtime::Stream> latest = latestStream_.lock(); latest && latest != stream) {
    &latest->context() == &stream->context() ? stream->waitFor(latest->mark()) : latest->finish();
  }
  latestStream_ = stream;
  for (const auto& [value, atLaunch] : conditions_) {
    if (atLaunch) Fill{{value->pointer(), 0, *atLaunch, sizeof(unsigned), 1, 1}}.run(*stream);
  }
  graph_->run(*stream);
  // They must outlive the launch, though the executable may not.
  if (!userObjects_.empty()) stream->callOnHost([held = userObjects_] {});
}

}  // namespace cu2cl::graph
