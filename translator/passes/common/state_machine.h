// Rewrites code so that it can stop at chosen statements, and later go on from there.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <functional>

#include "ir/builder.h"

namespace cu2cl::passes {

/// The result is one `while (running) switch (pc)`, which stays reducible: some drivers crash on a jump into a loop.
/// Only the statements around a stop are taken apart, and only the variables that outlast one move into the frame.
class StateMachine {
 public:
  struct Stop {
    ir::Block before;  ///< Runs once `pc` holds the state to go on from.
    ir::Block after;   ///< Runs first in that state.
  };

  /// `frame` is a place whose record this adds fields to, and `pc` a place of type `int`.
  StateMachine(const ir::Builder& build, const ir::Expr* frame, const ir::Expr* pc);

  /// Moves a variable into the frame, and returns its field.
  const ir::Field& keep(const ir::Variable* variable);

  /// For a debugger, variables stay local where they can. Each step copies them from the frame, and back.
  void showVariables() { showsVariables_ = true; }

  int newState() { return states_++; }

  /// Adds a body that starts in `state`. `onStop` is asked about each statement that `isStop` picks, and `onReturn` is
  /// given the returned value or null. After what either adds, the machine tests its condition again.
  void add(int state, ir::Block body, std::function<bool(const ir::Stmt&)> isStop,
           std::function<Stop(ir::Stmt&)> onStop, std::function<ir::Block(ir::Expr*)> onReturn);

  /// `prologue` runs before each step.
  ir::Stmt* finish(ir::Expr* isRunning, ir::Block prologue = {});

 private:
  /// The states that `break` and `continue` lead to; none where they are still C's own.
  struct Targets {
    std::optional<int> exit;
    std::optional<int> next;
  };

  bool mustSplit(const ir::Stmt& stmt, bool ownsCases = false) const;
  void split(const ir::Block& block, Targets targets);
  void split(ir::Stmt& stmt, Targets targets);
  void splitLoop(ir::Stmt& loop);
  void splitSwitch(ir::Stmt& choice, Targets targets);
  void splitDeclaration(const ir::Stmt& declaration);
  void placeVariables();
  void show(ir::Stmt& declaration);
  ir::Stmt* dispatchByGroups();
  ir::Block redirected(const ir::Block& block, Targets targets);
  void enter(int state);
  ir::Block goTo(int state) const;
  int stateOf(const void* place);
  ir::Expr* inFrame(const ir::Field& field) const { return build_.member(build_.clone(frame_), field); }

  ir::Builder build_;
  const ir::Expr* frame_;
  const ir::Expr* pc_;
  ir::Label* stepEnd_;
  int states_ = 0;
  ir::Block cases_;
  ir::Block locals_;
  bool showsVariables_ = false;
  ir::Block saves_;
  llvm::DenseMap<const ir::Variable*, const ir::Field*> fields_;
  llvm::DenseMap<const void*, int> statesOfPlaces_;  ///< Of labels and cases.
  std::function<bool(const ir::Stmt&)> isStop_;
  std::function<Stop(ir::Stmt&)> onStop_;
  std::function<ir::Block(ir::Expr*)> onReturn_;
};

}  // namespace cu2cl::passes
