// What one symbolic run through a kernel records, with each call in place and each loop run once.
#pragma once

#include "analysis/lanes/symbols.h"
#include "ir/ir.h"

namespace cu2cl::analysis::lanes {

inline constexpr std::int64_t kWarpSize = 32;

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

/// How control comes to a place.
struct Point {
  ConditionId condition = 0;
  LoopId loop = 0;
};

/// A call that threads make together.
struct Collective {
  const ir::Function* callee = nullptr;
  ir::Location location;
  Point point;
  Polynomial mask;  ///< Of a warp operation.
  NodeId node = 0;  ///< The last before it.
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
  bool isUsed = false;  ///< The result of an atomic.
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
  ConditionId condition = 0;  ///< Under which it is entered.
  LoopId end = 0;             ///< The loops inside it are those from it up to this one.
  Polynomial round;
  NodeId head = 0;
  NodeId after = 0;                   ///< The first node that is not its own.
  std::optional<NodeId> latch;        ///< Where a round ends, if another may follow.
  std::vector<Polynomial> selectors;  ///< They decide whether it does.
  bool pauses = false;                ///< It has a fence or a sleep.
};

struct Trace {
  Symbols symbols;
  std::deque<Node> nodes = {Node()};
  std::deque<Condition> conditions = {{Polynomial(1)}};
  std::deque<Loop> loops = {{.end = UINT_MAX}};
  std::vector<Collective> collectives;
  /// Where the primitives of `wmma` are called or elements of a fragment are written, each with what picks the
  /// fragment.
  std::vector<std::pair<Point, Polynomial>> fragmentUses;
  unsigned axes = 0;  ///< A bit for each axis of `threadIdx` that the kernel reads.
  bool isOpen = false;
  bool synchronizes = false;

  /// A loop encloses itself.
  bool encloses(LoopId outer, LoopId inner) const { return outer <= inner && inner < loops[outer].end; }
};

/// Ends the run through a kernel that is too large or too tangled.
struct Untraceable {};

}  // namespace cu2cl::analysis::lanes
