#include "graph/graph.h"

#include <algorithm>
#include <queue>
#include <unordered_set>

namespace cu2cl::graph {
namespace {

using runtime::require;

/// Looks at the nearest ancestors first.
Free* findSpareAmong(const Nodes& dependencies, const runtime::Context& context, std::size_t size) {
  constexpr std::size_t kMostToVisit = 4096;
  Nodes ancestors = dependencies;
  std::unordered_set<Node*> seen(ancestors.begin(), ancestors.end());
  for (std::size_t i = 0; i < std::min(ancestors.size(), kMostToVisit); ++i) {
    Free* free = std::get_if<Free>(&ancestors[i]->operation);
    if (free && !free->isReused && free->block->suits(context, size)) return free;
    for (Node* next : ancestors[i]->dependencies) {
      if (seen.insert(next).second) ancestors.push_back(next);
    }
  }
  return nullptr;
}

}  // namespace

Nodes Graph::nodesAt(const cudaGraphNode_t* handles, std::size_t count) const {
  require(handles || count == 0);
  Nodes found;
  std::unordered_set<cudaGraphNode_t> seen;
  for (cudaGraphNode_t handle : std::span(handles, count)) {
    found.push_back(&Node::at(handle));
    require(&found.back()->graph == this && seen.insert(handle).second);
  }
  return found;
}

Node* Graph::cloneOf(cudaGraphNode_t original) const {
  const auto found = std::ranges::find(nodes_, original, [](const auto& node) { return node->original; });
  return found == nodes_.end() ? nullptr : found->get();
}

Node& Graph::add(Operation operation, const Nodes& dependencies) {
  Node& node = *nodes_.emplace_back(std::make_unique<Node>(*this, std::move(operation)));
  node.dependencies = dependencies;
  for (Node* dependency : dependencies) dependency->dependents.push_back(&node);
  return node;
}

Node& Graph::addAllocation(runtime::Context& context, std::size_t size, const Nodes& dependencies) {
  require(size > 0);
  Allocate allocate{.size = size, .ordinal = context.ordinal()};
  if (Free* spare = findSpareAmong(dependencies, context, size)) {
    spare->isReused = true;
    allocate.block = spare->block;
  } else {
    allocate.block = std::make_shared<Block>(context, runtime::Allocation::Kind::Device, size);
  }
  return add(allocate, dependencies);
}

Node& Graph::addFree(const void* pointer, const Nodes& dependencies) {
  Free free{Block::at(pointer)};
  require(free.block != nullptr);
  // Another graph's block is that graph's to use again.
  free.isReused = true;
  for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
    const Free* earlier = std::get_if<Free>(&(*node)->operation);
    require(!earlier || earlier->block != free.block);
    const Allocate* allocate = std::get_if<Allocate>(&(*node)->operation);
    if (!allocate || allocate->block != free.block) continue;
    free.isReused = false;
    break;
  }
  return add(free, dependencies);
}

void Graph::remove(Node& node) {
  for (Node* dependency : node.dependencies) std::erase(dependency->dependents, &node);
  for (Node* dependent : node.dependents) std::erase(dependent->dependencies, &node);
  std::erase_if(nodes_, [&](const auto& owned) { return owned.get() == &node; });
}

void Graph::connect(Node& from, Node& to) {
  require(&from != &to && std::ranges::count(to.dependencies, &from) == 0);
  to.dependencies.push_back(&from);
  from.dependents.push_back(&to);
}

void Graph::disconnect(Node& from, Node& to) {
  require(std::erase(to.dependencies, &from) > 0);
  std::erase(from.dependents, &to);
}

std::shared_ptr<Graph> Graph::clone() const {
  auto copy = std::make_shared<Graph>();
  copy->conditions = conditions;
  copy->userObjects = userObjects;
  std::unordered_map<const Node*, Node*> clones;
  for (const auto& node : nodes_) {
    Node& clone = copy->add(node->operation, {});
    clone.original = node->handle();
    // Programs write to the arguments that `cudaGraphKernelNodeGetParams` shows them, so no two nodes share any.
    if (auto* kernel = std::get_if<Kernel>(&clone.operation)) kernel->keepArguments();
    for (std::shared_ptr<Graph>& inner : graphsIn(clone.operation)) inner = inner->clone();
    clones[node.get()] = &clone;
  }
  for (const auto& [node, clone] : clones) {
    for (const Node* dependency : node->dependencies) clone->dependencies.push_back(clones[dependency]);
    for (const Node* dependent : node->dependents) clone->dependents.push_back(clones[dependent]);
  }
  return copy;
}

void Graph::sort() {
  // Of the nodes that are ready, the oldest goes first. A captured graph thus runs in the order of the program's calls.
  struct Place {
    std::size_t index;
    std::size_t waits;
  };
  std::unordered_map<const Node*, Place> places;
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    places[nodes_[i].get()] = {i, nodes_[i]->dependencies.size()};
    if (nodes_[i]->dependencies.empty()) ready.push(i);
    for (const std::shared_ptr<Graph>& inner : graphsIn(nodes_[i]->operation)) inner->sort();
  }
  std::vector<std::size_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const Node* dependent : nodes_[order.back()]->dependents) {
      if (Place& place = places[dependent]; --place.waits == 0) ready.push(place.index);
    }
  }
  require(order.size() == nodes_.size());
  std::vector<std::unique_ptr<Node>> sorted(order.size());
  std::ranges::transform(order, sorted.begin(), [&](std::size_t index) { return std::move(nodes_[index]); });
  nodes_ = std::move(sorted);
}

void Graph::forEachGraph(const std::function<void(Graph&)>& visit) {
  visit(*this);
  for (const auto& node : nodes_) {
    for (const std::shared_ptr<Graph>& inner : graphsIn(node->operation)) inner->forEachGraph(visit);
  }
}

bool Graph::hasMemoryNodes() const {
  return std::ranges::any_of(nodes_, [](const auto& node) {
    return std::holds_alternative<Allocate>(node->operation) || std::holds_alternative<Free>(node->operation);
  });
}

void Graph::run(runtime::Stream& stream) const {
  for (const auto& node : nodes_) {
    if (node->isEnabled) std::visit([&](const auto& operation) { operation.run(stream); }, node->operation);
  }
}

}  // namespace cu2cl::graph
