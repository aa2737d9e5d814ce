// What one symbolic run through a kernel records, with each call in place and each loop run once.
#pragma once

#include "analysis/lanes/symbols.h"
#include "ir/ir.h"

namespace cu2cl::analysis::lanes {

/// Nodes are numbered in the order of the program, so that all edges but a loop's own lead forward.
using NodeId = unsigned;
/// The first condition is always true.
using ConditionId = unsigned;

/// One outcome of a branch, which adds to those that led to it.
struct Condition {
  Polynomial value;
  bool holds = true;
  ConditionId parent = 0;
};

/// An access to shared or global memory.
struct Access {
  const ir::Expr* site = nullptr;  ///< The place that is read, the assignment or the call.
  ir::Location location;
  Polynomial address;
  std::int64_t size = 0;
  ir::Space space = ir::Space::Unknown;
  bool writes = false;
  bool isOrdered = false;  ///< Compilers keep it in order with others of its kind.
  bool storesPointer = false;
  const ir::Function* atomic = nullptr;
  std::optional<Polynomial> stored;
  NodeId firstInput = 0;  ///< A write's value comes from the reads between this node and its own.
  ConditionId condition = 0;
  LoopId loop = 0;
};

struct Node {
  llvm::SmallVector<NodeId, 2> predecessors;
  std::optional<Access> access;
  bool isBarrier = false;
};

struct Loop {
  const ir::Stmt* stmt = nullptr;
  LoopId parent = 0;
  LoopId end = 0;  ///< The loops inside it are those from it up to this one.
  Polynomial round;
  NodeId head = 0;
  NodeId after = 0;                   ///< The first node that is not its own.
  std::optional<NodeId> latch;        ///< Where a round ends, if another may follow.
  std::vector<Polynomial> selectors;  ///< They decide whether it does.
};

struct Trace {
  Symbols symbols;
  std::deque<Node> nodes = {Node()};
  std::deque<Condition> conditions = {{Polynomial(1)}};
  std::deque<Loop> loops = {{.end = UINT_MAX}};
  unsigned axes = 0;  ///< A bit for each axis of `threadIdx` that the kernel reads.
  bool isOpen = false;
  bool synchronizes = false;

  /// A loop encloses itself.
  bool encloses(LoopId outer, LoopId inner) const { return outer <= inner && inner < loops[outer].end; }
};

/// Ends the run through a kernel that is too large or too tangled.
struct Untraceable {};

}  // namespace cu2cl::analysis::lanes
