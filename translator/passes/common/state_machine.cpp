#include "passes/common/state_machine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <map>

#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/common/control_flow.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Stmt::Kind;

namespace {

/// Some compilers nest a branch for each case of a switch, and go wrong beyond a depth of 80.
constexpr int kStatesInGroup = 16;

void collectCases(const Block& block, std::vector<const Stmt*>& cases) {
  for (const Stmt* stmt : block) {
    if (stmt->is(Kind::Case)) cases.push_back(stmt);
    if (stmt->is(Kind::Switch)) continue;
    collectCases(stmt->body, cases);
    collectCases(stmt->otherwise, cases);
  }
}

}  // namespace

StateMachine::StateMachine(const Builder& build, const Expr* frame, const Expr* pc)
    : build_(build), frame_(frame), pc_(pc), stepEnd_(build.label("step_end")) {}

const Field& StateMachine::keep(const Variable* variable) {
  Record& record = *frame_->type->record;
  const std::uint64_t alignment = std::max(variable->alignment, variable->type->alignment());
  const std::uint64_t end = record.fields.empty() ? 0 : record.fields.back().offset + record.fields.back().type->size();
  const Field& field = record.fields.emplace_back(Field{variable->name, variable->type, llvm::alignTo(end, alignment),
                                                        Field::Role::Data, variable->isVolatile, variable->alignment});
  record.alignment = std::max(record.alignment, alignment);
  record.size = llvm::alignTo(field.offset + field.type->size(), record.alignment);
  fields_[variable] = &field;
  return field;
}

void StateMachine::add(int state, Block body, std::function<bool(const Stmt&)> isStop,
                       std::function<Stop(Stmt&)> onStop, std::function<Block(Expr*)> onReturn) {
  isStop_ = std::move(isStop);
  onStop_ = std::move(onStop);
  onReturn_ = std::move(onReturn);
  if (!endsInJump(body)) body.push_back(build_.stmt(Kind::Return));
  enter(state);
  split(body, {});
  placeVariables();
}

/// A variable whose value no state takes over from another stays a local one, which costs no memory.
void StateMachine::placeVariables() {
  const llvm::DenseSet<const Variable*> addressed = addressedVariables(cases_);
  llvm::DenseSet<const Variable*> lasting = addressed;
  llvm::DenseSet<const Variable*> defined;
  for (Stmt* stmt : cases_) {
    if (stmt->is(Kind::Case)) defined.clear();
    const Expr* assigned = hoistedResult(*stmt);
    forEachExpr({stmt}, [&](const Expr* expr) {
      if (expr != assigned && !defined.contains(expr->variable)) lasting.insert(expr->variable);
    });
    defined.insert(assigned != nullptr ? assigned->variable : stmt->variable);
  }
  llvm::erase_if(cases_, [&](Stmt* stmt) {
    if (!stmt->is(Kind::Declare)) return false;
    if (showsVariables_ && !addressed.contains(stmt->variable) && !stmt->variable->type->isArray()) {
      show(*stmt);
    } else if (lasting.contains(stmt->variable)) {
      keep(stmt->variable);
    } else {
      locals_.push_back(stmt);
    }
    return true;
  });
}

void StateMachine::show(Stmt& declaration) {
  const Field& field = keep(declaration.variable);
  fields_.erase(declaration.variable);
  declaration.value = inFrame(field);
  locals_.push_back(&declaration);
  saves_.push_back(build_.store(inFrame(field), build_.use(declaration.variable)));
}

Stmt* StateMachine::finish(Expr* isRunning, Block prologue) {
  forEachExpr(cases_, [&](Expr*& expr) {
    if (const Field* field = fields_.lookup(expr->variable)) expr = inFrame(*field);
  });
  llvm::append_range(prologue, locals_);
  if (states_ <= 2 * kStatesInGroup) {
    prologue.push_back(build_.stmt(Kind::Switch, build_.clone(pc_), std::move(cases_)));
  } else {
    prologue.push_back(dispatchByGroups());
    llvm::append_range(prologue, cases_);
  }
  prologue.push_back(build_.mark(stepEnd_));
  llvm::append_range(prologue, saves_);
  return build_.stmt(Kind::While, isRunning, std::move(prologue));
}

/// Turns the cases into labels, and returns a switch of switches that leads to them.
Stmt* StateMachine::dispatchByGroups() {
  std::map<std::int64_t, Block> groups;
  for (Stmt*& stmt : cases_) {
    if (!stmt->is(Kind::Case)) continue;
    Label* start = build_.label("state_" + std::to_string(stmt->value->integer));
    Block& group = groups[stmt->value->integer / kStatesInGroup];
    group.insert(group.end(), {stmt, build_.jump(start)});
    stmt = build_.mark(start);
  }
  Block choices;
  for (auto& [number, group] : groups) {
    choices.push_back(build_.stmt(Kind::Case, build_.integer(number)));
    choices.push_back(build_.stmt(Kind::Switch, build_.clone(pc_), std::move(group)));
    choices.push_back(build_.stmt(Kind::Break));
  }
  Expr* number = build_.binary(Op::Divide, build_.clone(pc_), build_.integer(kStatesInGroup));
  return build_.stmt(Kind::Scope, nullptr,
                     {build_.stmt(Kind::Switch, number, std::move(choices)), build_.jump(stepEnd_)});
}

int StateMachine::stateOf(const void* place) {
  const auto [entry, isNew] = statesOfPlaces_.try_emplace(place);
  if (isNew) entry->second = newState();
  return entry->second;
}

void StateMachine::enter(int state) { cases_.push_back(build_.stmt(Kind::Case, build_.integer(state))); }

Block StateMachine::goTo(int state) const {
  return {build_.store(build_.clone(pc_), build_.integer(state)), build_.jump(stepEnd_)};
}

/// Whether control can come into the statement other than at its start.
bool StateMachine::mustSplit(const Stmt& stmt, bool ownsCases) const {
  if (isStop_(stmt) || stmt.is(Kind::Label) || (stmt.is(Kind::Case) && !ownsCases)) return true;
  // A case in a loop is a second way into it.
  const bool keepsCases = stmt.is(Kind::Switch) || (ownsCases && !stmt.isLoop());
  auto isSplit = [&](const Stmt* child) { return mustSplit(*child, keepsCases); };
  return llvm::any_of(stmt.body, isSplit) || llvm::any_of(stmt.otherwise, isSplit);
}

void StateMachine::split(const Block& block, Targets targets) {
  for (Stmt* stmt : block) {
    if (stmt->is(Kind::Declare)) {
      splitDeclaration(*stmt);
    } else if (mustSplit(*stmt)) {
      split(*stmt, targets);
    } else {
      llvm::append_range(cases_, redirected({stmt}, targets));
    }
  }
}

void StateMachine::splitDeclaration(const Stmt& declaration) {
  Variable* variable = declaration.variable;
  variable->isConst = false;
  cases_.push_back(build_.declare(variable));
  if (declaration.value != nullptr) cases_.push_back(storeInitialValue(build_, declaration));
}

void StateMachine::split(Stmt& stmt, Targets targets) {
  if (stmt.isLoop()) return splitLoop(stmt);
  switch (stmt.kind) {
  case Kind::Scope: return split(stmt.body, targets);
  case Kind::Label: return enter(stateOf(stmt.label));
  case Kind::Case: return enter(stateOf(&stmt));
  case Kind::Switch: return splitSwitch(stmt, targets);
  case Kind::If: {
    const int otherwise = newState();
    cases_.emplace_back(build_.branch(build_.negate(stmt.value), goTo(otherwise)))->location = stmt.location;
    split(stmt.body, targets);
    if (stmt.otherwise.empty()) return enter(otherwise);
    const int end = newState();
    llvm::append_range(cases_, goTo(end));
    enter(otherwise);
    split(stmt.otherwise, targets);
    return enter(end);
  }
  default: {
    const int resumed = newState();
    const Stop stop = onStop_(stmt);
    cases_.emplace_back(build_.store(build_.clone(pc_), build_.integer(resumed)))->location = stmt.location;
    llvm::append_range(cases_, stop.before);
    cases_.push_back(build_.jump(stepEnd_));
    enter(resumed);
    llvm::append_range(cases_, stop.after);
  }
  }
}

void StateMachine::splitLoop(Stmt& loop) {
  const int head = newState();
  const int next = newState();
  const int exit = newState();
  auto test = [&] {
    if (loop.value != nullptr)
      cases_.emplace_back(build_.branch(build_.negate(loop.value), goTo(exit)))->location = loop.location;
  };
  split(loop.setup, {});
  enter(head);
  if (!loop.is(Kind::DoWhile)) test();
  split(loop.body, {exit, next});
  enter(next);
  if (loop.is(Kind::DoWhile)) test();
  if (loop.step != nullptr) cases_.push_back(build_.evaluate(loop.step));
  llvm::append_range(cases_, goTo(head));
  enter(exit);
}

void StateMachine::splitSwitch(Stmt& choice, Targets targets) {
  std::vector<const Stmt*> cases;
  collectCases(choice.body, cases);
  Block jumps;
  for (const Stmt* marker : cases) {
    jumps.push_back(build_.stmt(Kind::Case, marker->value));
    llvm::append_range(jumps, goTo(stateOf(marker)));
  }
  const int exit = newState();
  cases_.emplace_back(build_.stmt(Kind::Switch, choice.value, std::move(jumps)))->location = choice.location;
  llvm::append_range(cases_, goTo(exit));
  split(choice.body, {exit, targets.next});
  enter(exit);
}

/// Keeps the statements whole, but for the jumps that leave them.
Block StateMachine::redirected(const Block& block, Targets targets) {
  Block result;
  for (Stmt* stmt : block) {
    if (stmt->is(Kind::Return)) {
      llvm::append_range(result, onReturn_(stmt->value));
      result.push_back(build_.jump(stepEnd_));
    } else if (stmt->is(Kind::Goto)) {
      llvm::append_range(result, goTo(stateOf(stmt->label)));
    } else if (stmt->is(Kind::Break) && targets.exit) {
      llvm::append_range(result, goTo(*targets.exit));
    } else if (stmt->is(Kind::Continue) && targets.next) {
      llvm::append_range(result, goTo(*targets.next));
    } else {
      const Targets inner = stmt->isLoop()           ? Targets{}
                            : stmt->is(Kind::Switch) ? Targets{std::nullopt, targets.next}
                                                     : targets;
      stmt->body = redirected(stmt->body, inner);
      stmt->otherwise = redirected(stmt->otherwise, inner);
      result.push_back(stmt);
    }
  }
  return result;
}

}  // namespace cu2cl::passes
