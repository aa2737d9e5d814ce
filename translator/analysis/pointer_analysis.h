// Builds each function's pointer graph, callees first. A call takes a fresh copy of the part of its callee's graph that
// callers can see, so one helper can serve several spaces without mixing them.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <map>

#include "analysis/pointer_graph.h"
#include "ir/ir.h"

namespace cu2cl::analysis {

struct PointerFacts {
  using Node = PointerGraph::Node;

  PointerGraph graph;
  llvm::DenseMap<ir::Variable*, Node> variables;
  /// For each expression that is a pointer.
  llvm::DenseMap<const ir::Expr*, Node> exprs;
  /// For an operand of an aggregate: the node that it fills.
  llvm::DenseMap<const ir::Expr*, Node> destinations;
  /// For a call: where the copy of the callee's `summary` starts.
  llvm::DenseMap<const ir::Expr*, Node> calls;
  Node result = PointerGraph::kNone;

  std::vector<Node> visible;  ///< What callers can see; node `i` of `summary` is `visible[i]`.
  PointerGraph summary;
  std::vector<Node> summaryParameters;
  Node summaryResult = PointerGraph::kNone;
};

/// Needs a module whose functions use no variables but their own.
std::map<const ir::Function*, PointerFacts> analyzePointers(const ir::Module& module);

}  // namespace cu2cl::analysis
