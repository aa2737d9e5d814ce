// The state of a thread on the paths through a kernel, which part at branches and join again.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

#include "analysis/lanes/layout.h"
#include "analysis/lanes/trace.h"

namespace cu2cl::analysis::lanes {

/// One leaf of a private variable.
struct Cell {
  const ir::Variable* variable = nullptr;
  const Leaf* leaf = nullptr;
  LoopId declaredIn = 0;
};

/// What each loop was seen to change. A run is right once it has added nothing to this.
struct Experience {
  using Key = std::tuple<const ir::Stmt*, const ir::Variable*, std::int64_t>;
  std::set<Key> changed;
  std::set<Key> rebased;  ///< Pointers that move to another object.

  std::size_t size() const { return changed.size() + rebased.size(); }
};

class Paths {
 public:
  using Action = llvm::function_ref<void()>;
  /// What a jump leads to: a label, a block or a statement's end.
  using Target = const void*;

  Paths(Trace& trace, Experience& experience) : trace_(trace), experience_(experience) {}

  /// Whether any thread comes here.
  bool isLive() const { return path_.isLive; }
  LoopId loop() const { return loop_; }
  ConditionId condition() const { return path_.condition; }
  Point point() const { return {path_.condition, loop_}; }

  /// The cells of the functions that have been entered, innermost last.
  llvm::ArrayRef<Cell> cells() const { return cells_; }
  void push(const ir::Variable* variable, Leaves leaves);
  void popTo(std::size_t count);
  void declare(std::size_t cell);
  /// Null before its first assignment.
  const Polynomial* get(std::size_t cell) const { return path_.values[cell]; }
  void set(std::size_t cell, const Polynomial& value);

  void append(Node node);
  /// A symbol that arises here.
  Polynomial add(Definition definition) { return trace_.symbols.add(std::move(definition), loop_); }
  Polynomial merge(const Polynomial& first, const Polynomial& second, std::vector<Polynomial> selectors);

  void branch(const Polynomial& condition, Action ifTrue, Action ifFalse);
  void jump(Target target);
  /// The path goes on here too, as if `condition` were known only to the target.
  void fork(Target target, const Polynomial& condition);
  void land(Target target);
  bool awaits(Target target) const;
  /// For a statement at whose end all threads meet again, unless they jump out of it.
  void enclose(Action body);
  /// Threads that run to the end of `round` start another.
  void repeat(const ir::Stmt& stmt, Action round);

 private:
  struct Path {
    bool isLive = true;
    std::vector<const Polynomial*> values;
    ConditionId condition = 0;
    NodeId node = 0;
  };
  struct Jump {
    Target target = nullptr;
    Path path;
    unsigned serial = 0;
  };
  struct Carried {
    std::size_t cell = 0;
    Symbol symbol = 0;
    Polynomial kept;  ///< The cell holds the sum of the two.
  };

  void assume(const Polynomial& value, bool holds);
  void join(Path other);
  /// The tests on the way to either condition since they parted. Sets `first` to what they have in common.
  std::vector<Polynomial> selectorsBetween(ConditionId& first, ConditionId second) const;
  Experience::Key keyOf(std::size_t cell) const;
  void expectStep(const ir::Stmt& loop);
  std::vector<Carried> startRound();
  void endRound(const Path& start, llvm::ArrayRef<Carried> carried);

  Trace& trace_;
  Experience& experience_;
  Path path_;
  std::vector<Cell> cells_;
  std::vector<Jump> jumps_;
  std::deque<Polynomial> values_;
  LoopId loop_ = 0;
  unsigned serials_ = 0;
};

}  // namespace cu2cl::analysis::lanes
