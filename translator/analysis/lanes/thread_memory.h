// Memory as one thread sees it. Its private variables are followed, and its other accesses go into the trace.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "analysis/lanes/paths.h"

namespace cu2cl::analysis::lanes {

class ThreadMemory {
 public:
  ThreadMemory(Trace& trace, Paths& paths) : trace_(trace), paths_(paths) {}

  Leaves leavesOf(const ir::Type* type) { return layouts_.of(type); }

  /// Runs `body` with cells for the function's variables.
  void withFrame(const ir::Function& function, Paths::Action body);
  /// With no leaves in `value`, the variable has none yet.
  void declare(const ir::Variable& variable, const Value& value);

  Polynomial addressOf(const ir::Variable& variable);
  /// What a launch passes for it. Each pointer in it leads to an object of its own.
  Value argumentFor(const ir::Variable& parameter);

  /// `access` needs no more than its site, location, address and space, and what is special about it.
  Value read(Access access, Leaves leaves);
  void write(Access access, Leaves leaves, const Value& value);
  /// For a primitive that may change any part of the object.
  void disturb(const Access& access);

  /// The part of a value at an offset.
  Value partOf(const Value& whole, Leaves wholeLeaves, const Polynomial& offset, Leaves leaves);
  /// The one leaf that stands for all of these.
  Polynomial summaryOf(std::vector<Polynomial> values, std::vector<Polynomial> selectors = {});
  Value unknown(Leaves leaves);

 private:
  /// A place in a private variable.
  struct Slot {
    std::size_t firstCell = 0;
    Leaves leaves;
    Polynomial offset;
  };

  Polynomial object(const ir::Variable& variable, std::int64_t offset, ir::Space space);
  std::optional<Slot> slotAt(const Polynomial& address);
  /// Where the object lies, if it is known.
  ir::Space spaceAt(const Polynomial& address) const;
  Polynomial element(std::vector<Polynomial> values, const Polynomial& offset, const Leaf& leaf);
  void writeCells(const Slot& slot, const Leaf& leaf, const Polynomial& value);
  void forgetAddressed(Leaves stored);
  void record(Access access, Leaves leaves);

  Trace& trace_;
  Paths& paths_;
  Layouts layouts_;
  llvm::DenseMap<const ir::Variable*, std::size_t> firstCells_;
  std::map<const ir::Function*, std::vector<const ir::Variable*>> frames_;
  std::set<const ir::Variable*> addressed_;
};

}  // namespace cu2cl::analysis::lanes
