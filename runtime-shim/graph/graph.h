// Operations, and the order between them. As in CUDA, one thread at a time may use a graph.
#pragma once

#include <map>

#include "graph/named.h"
#include "graph/operation.h"

namespace cu2cl::graph {

struct Node;
using Nodes = std::vector<Node*>;

struct Node : Named<cudaGraphNode_t, Node> {
  Node(Graph& owner, Operation work) : graph(owner), operation(std::move(work)) {}

  Graph& graph;
  Operation operation;
  Nodes dependencies;
  Nodes dependents;
  cudaGraphNode_t original = nullptr;  ///< The node that it is a clone of.
  bool isEnabled = true;
};

/// The program's own resource, which ends with the last reference to it.
struct UserObject : Named<cudaUserObject_t, UserObject>, std::enable_shared_from_this<UserObject> {
  explicit UserObject(cudaHostNodeParams destructor) : destroy(destructor) {}
  ~UserObject() { destroy.fn(destroy.userData); }

  cudaHostNodeParams destroy;
};

/// How many references to each user object something holds.
using References = std::map<std::shared_ptr<UserObject>, std::uint64_t>;

/// The value behind a conditional handle.
struct Condition {
  std::shared_ptr<Block> value;
  std::optional<unsigned> atLaunch;
};

class Graph : public Named<cudaGraph_t, Graph> {
 public:
  Graph() = default;

  const std::vector<std::unique_ptr<Node>>& nodes() const { return nodes_; }
  /// Throws unless each is a different node of this graph.
  Nodes nodesAt(const cudaGraphNode_t* handles, std::size_t count) const;
  Node* cloneOf(cudaGraphNode_t original) const;

  Node& add(Operation operation, const Nodes& dependencies);
  /// It takes over a block that one of its ancestors frees, if one is large enough.
  Node& addAllocation(runtime::Context& context, std::size_t size, const Nodes& dependencies);
  Node& addFree(const void* pointer, const Nodes& dependencies);
  void remove(Node& node);
  static void connect(Node& from, Node& to);
  static void disconnect(Node& from, Node& to);

  std::shared_ptr<Graph> clone() const;
  /// Puts each node after its dependencies, in the graphs within too. Throws if there is a cycle.
  void sort();
  /// Calls `visit` with this graph, and then with each one within it.
  void forEachGraph(const std::function<void(Graph&)>& visit);
  bool hasMemoryNodes() const;

  /// Submits the nodes one after another. They must be sorted.
  void run(runtime::Stream& stream) const;

  std::vector<Condition> conditions;
  References userObjects;

 private:
  std::vector<std::unique_ptr<Node>> nodes_;
};

/// The graph in Graphviz's language.
std::string toDot(const Graph& graph, bool withParameters);

}  // namespace cu2cl::graph
