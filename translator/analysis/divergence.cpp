#include "analysis/divergence.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::analysis {

using namespace ir;
using Kind = Stmt::Kind;

namespace {

void forEachWritten(Stmt& stmt, llvm::function_ref<void(const Variable*)> visit) {
  const auto visitRoot = [&](const Expr* place) {
    const Variable* variable = rootOf(*place).variable;
    if (variable != nullptr && variable->storage == Storage::Private) visit(variable);
  };
  forEachRoot(stmt, [&](Expr*& root) {
    forEachExpr(root, [&](const Expr* expr) {
      if (isWrite(*expr)) visitRoot(expr->operands[0]);
    });
  });
  if (stmt.is(Kind::Asm)) llvm::for_each(llvm::ArrayRef(stmt.operands).take_front(stmt.assembly->outputs), visitRoot);
}

}  // namespace

bool isCalledOnce(const Function& callee) { return callee.role() == Role::Pause || callee.role() == Role::TrapQuery; }

Divergence::Divergence(const Block& body, const StmtSet& alone) : alone_(alone) {
  number(body);
  for (const Variable* variable : addressedVariables(body)) {
    if (variable->storage == Storage::Private) varying_.insert(variable);
  }
  do {
    hasNews_ = false;
    runByAll_.clear();
    sweep(body, 0);
  } while (hasNews_);
}

bool Divergence::varies(const Expr& expr) const {
  if (expr.is(Expr::Kind::Call) && expr.callee->primitive == Primitive::Barrier) return false;
  if (expr.is(Expr::Kind::Call) && expr.callee->primitive != Primitive::Pure && !isCalledOnce(*expr.callee))
    return true;
  if (varies(expr.variable) || isVolatile(expr)) return true;
  if (isWrite(expr) && spaceOfPlace(*expr.operands[0]) != Space::Private) return true;
  if (isIndirect(expr) && !llvm::is_contained({Space::Global, Space::Shared}, spaceOfPlace(expr))) return true;
  return llvm::any_of(expr.operands, [&](const Expr* operand) { return varies(*operand); });
}

bool Divergence::changesDuringLifeOf(const Variable* input, const Variable* variable) const {
  const Span life = lives_.lookup(variable);
  const auto writes = writes_.find(input);
  if (writes == writes_.end()) return false;
  const auto* next = llvm::lower_bound(writes->second, life.first);
  return next != writes->second.end() && *next <= life.last;
}

void Divergence::number(const Block& block) {
  const unsigned start = position_;
  for (Stmt* stmt : block) {
    const unsigned own = ++position_;
    if (stmt->is(Kind::Label)) labels_[stmt->label] = {start, own};
    if (stmt->is(Kind::Declare)) lives_[stmt->variable] = {own, own};
    forEachWritten(*stmt, [&](const Variable* variable) { writes_[variable].push_back(own); });
    number(stmt->body);
    number(stmt->otherwise);
    spans_[stmt] = {own, position_};
    const auto extendLife = [&](const Expr* expr) {
      const auto life = lives_.find(expr->variable);
      if (life == lives_.end() || life->second.first > own) return;
      life->second.last = std::max(life->second.last, stmt->isLoop() ? position_ : own);
    };
    forEachRoot(*stmt, [&](Expr*& root) { forEachExpr(root, extendLife); });
    if (stmt->isLoop()) forEachExpr(stmt->body, extendLife);
  }
}

/// `armStart` is the innermost statement around the block at which threads part, or 0.
void Divergence::sweep(const Block& block, unsigned armStart) {
  std::vector<Span> waits;
  for (const Stmt* stmt : block) {
    if (stmt->is(Kind::Label) && isAwaited(stmt->label))
      waits.push_back({waitsFrom_[stmt->label], labels_[stmt->label].last});
  }
  llvm::append_range(open_, waits);
  for (Stmt* stmt : block) {
    position_ = spans_[stmt].first;
    const auto isNow = [&](Span wait) { return wait.first <= position_ && position_ < wait.last; };
    if (armStart == 0 && llvm::none_of(open_, isNow)) runByAll_.insert(stmt);
    const bool differs = stmt->is(Kind::Asm) || (stmt->value != nullptr && varies(*stmt->value));
    forEachWritten(*stmt, [&](const Variable* variable) { noteWrite(variable, armStart, differs); });
    if (stmt->is(Kind::Declare) && (differs || stmt->variable->isVolatile) &&
        stmt->variable->storage == Storage::Private)
      hasNews_ |= varying_.insert(stmt->variable).second;
    if (stmt->is(Kind::Goto)) noteJump(*stmt, armStart);

    const bool parts = differs || stmt->is(Kind::Switch) || alone_.contains(stmt);
    if (stmt->isLoop()) loops_.push_back(stmt);
    for (const Block* arm : {&stmt->body, &stmt->otherwise}) sweep(*arm, parts ? spans_[stmt].first : armStart);
    if (stmt->isLoop()) loops_.pop_back();
  }
  open_.resize(open_.size() - waits.size());
}

/// Threads that sit out a write must not see the variable again.
void Divergence::noteWrite(const Variable* variable, unsigned armStart, bool valueVaries) {
  const Span life = lives_.lookup(variable);
  const auto outlives = [&](Span wait) {
    return wait.first <= position_ && position_ < wait.last && wait.last <= life.last;
  };
  if (valueVaries || life.first < armStart || llvm::any_of(open_, outlives))
    hasNews_ |= varying_.insert(variable).second;
}

unsigned Divergence::startOfLoopsLeftFor(const Label* label) const {
  for (const Stmt* loop : loops_) {
    const Span span = spans_.lookup(loop);
    if (span.last < labels_.lookup(label).last) return span.first;
  }
  return position_;
}

/// All may jump together unless some took another arm, or wait at a label on the way.
void Divergence::noteJump(const Stmt& jump, unsigned armStart) {
  const Span label = labels_[jump.label];
  const auto isSkipped = [&](Span wait) {
    return wait.first <= position_ && position_ < wait.last && wait.last < label.last;
  };
  if (armStart <= label.first && llvm::none_of(open_, isSkipped)) return;
  hasNews_ |= partingJumps_.insert(&jump).second;
  const unsigned start = startOfLoopsLeftFor(jump.label);
  unsigned& from = waitsFrom_.try_emplace(jump.label, start).first->second;
  from = std::min(from, start);
}

}  // namespace cu2cl::analysis
