#include "passes/threads/implicit_waits.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace ir;

namespace {

Expr* converge(const Builder& build) {
  return build.callPrimitive("cu_converge", Primitive::Warp, build.voidType(), {});
}

bool holdsLanes(const Expr& expr) { return calls(expr, Role::Converge) || calls(expr, Role::Yield); }

/// `steps` run first, and then `last` gives the value.
Expr* sequence(const Builder& build, llvm::ArrayRef<Expr*> steps, Expr* last) {
  for (Expr* step : llvm::reverse(steps)) last = build.binary(Op::Comma, step, last);
  return last;
}

/// A do-while loop tests first, so that lanes which leave it need not wait.
void endEachRoundWith(const Builder& build, Stmt& loop, Expr* wait) {
  if (loop.is(Stmt::Kind::DoWhile)) {
    Expr* goesOn = sequence(build, wait, build.integer(build.boolType(), 1));
    loop.value = build.binary(Op::LogicalAnd, build.convert(build.boolType(), loop.value), goesOn);
    return;
  }
  loop.kind = Stmt::Kind::For;
  loop.step = loop.step != nullptr ? sequence(build, wait, loop.step) : wait;
}

bool endsRoundsWithWait(const Stmt& loop) {
  const Expr* end = loop.is(Stmt::Kind::DoWhile) ? loop.value : loop.step;
  if (end != nullptr && end->op == Op::LogicalAnd) end = end->operands[1];
  if (end != nullptr && end->op == Op::Comma) end = end->operands[0];
  return end != nullptr && holdsLanes(*end) && end->type->isVoid();
}

/// In a loop that only waits, a meeting would look like progress. Returns whether it had any.
bool dropMeetings(const Builder& build, Stmt& loop) {
  bool found = false;
  forEachExpr({&loop}, [&](Expr*& expr) {
    if (!calls(*expr, Role::Converge) || !expr->type->isVoid()) return;
    expr = build.cast(build.voidType(), build.integer(0));
    found = true;
  });
  return found;
}

/// Edits the copy of one function.
class Inserter {
 public:
  explicit Inserter(const Builder& build) : build_(build) {}

  Expr* meetAt(Expr* site, bool beforeRead, bool beforeWrite) {
    steps_.clear();
    if (isWrite(*site)) return meetInAssignment(site, beforeRead, beforeWrite);
    if (site->is(Expr::Kind::Call)) {
      for (Expr*& argument : site->operands) evaluateNow(argument);
    } else if (hasEffects(*site)) {
      locateNow(*site);
    }
    steps_.push_back(converge(build_));
    return sequence(build_, steps_, site);
  }

  /// Returns the statements that replace the loop or the jump.
  Block wait(Stmt& stmt, const analysis::Spin* spin) {
    Block result = {&stmt};
    Expr* call = converge(build_);
    if (spin != nullptr) {
      Expr* rounds = temporary("rounds", build_.u32(), build_.integer(build_.u32(), 0));
      if (stmt.isLoop())
        result.insert(result.begin(), build_.store(build_.clone(rounds), build_.integer(build_.u32(), 0)));
      call = build_.callPrimitive(
          "cu_spin", Primitive::Warp, build_.voidType(),
          {build_.unary(Op::PreIncrement, rounds), build_.integer(build_.boolType(), spin->onlyWaits)});
    }
    if (stmt.isLoop()) {
      endEachRoundWith(build_, stmt, call);
    } else {
      result.insert(result.begin(), build_.evaluate(call));
    }
    return result;
  }

  const Block& declarations() const { return declarations_; }

 private:
  Expr* temporary(const char* name, const Type* type, Expr* value = nullptr) {
    return build_.use(declarations_.emplace_back(build_.declare(build_.variable(name, type), value))->variable);
  }

  /// Leaves an operand that the meeting cannot change, and that may be evaluated twice.
  void evaluateNow(Expr*& operand) {
    const auto isPublic = [](const Expr& part) { return isPlace(part) && spaceOfPlace(part) != Space::Private; };
    if (operand->is(Expr::Kind::AddressOf)) return locateNow(*operand->operands[0]);
    // A check must see what the access does.
    const bool passesPointerOn = operand->is(Expr::Kind::Cast) || calls(*operand, Role::Check);
    if (passesPointerOn && operand->type->isPointer()) return evaluateNow(operand->operands[0]);
    if (!hasEffects(*operand) && !anyExpr(*operand, isPublic)) return;
    Expr* kept = temporary("operand", operand->type);
    steps_.push_back(build_.assign(build_.clone(kept), std::exchange(operand, kept)));
  }

  void locateNow(Expr& place) {
    if (isPart(place)) locateNow(*place.operands[0]);
    if (isIndirect(place)) evaluateNow(place.operands[0]);
    if (place.is(Expr::Kind::Index)) evaluateNow(place.operands[1]);
  }

  /// All lanes compute, and then all store.
  Expr* meetInAssignment(Expr* write, bool beforeRead, bool beforeWrite) {
    Expr* place = write->operands[0];
    if (write->is(Expr::Kind::Assign)) {
      Expr* value = temporary("value", write->operands[1]->type);
      steps_.push_back(build_.assign(build_.clone(value), std::exchange(write->operands[1], value)));
    }
    locateNow(*place);
    if (beforeRead || write->op == Op::None) steps_.push_back(converge(build_));
    if (!beforeWrite || write->op == Op::None) return sequence(build_, steps_, write);

    Expr* stored = write->operands[0] = temporary("stored", write->type);
    Expr* result = temporary("result", write->type);
    steps_.insert(steps_.end(),
                  {build_.assign(build_.clone(stored), build_.clone(place)), build_.assign(build_.clone(result), write),
                   converge(build_), build_.assign(place, build_.clone(stored))});
    return sequence(build_, steps_, result);
  }

  const Builder& build_;
  Block declarations_;
  std::vector<Expr*> steps_;
};

}  // namespace

bool ImplicitWaits::occurIn(const Function& function) const {
  bool found = !spins_.in(function).empty();
  forEachExpr(function.body,
              [&](Expr* expr) { found |= meetings_.reads.contains(expr) || meetings_.writes.contains(expr); });
  forEachStmt(function.body, [&](const Stmt& stmt) { found |= meetings_.rounds.contains(&stmt); });
  return found;
}

Function* ImplicitWaits::explicitCopyOf(const Function& function) const {
  Cloner cloner(build_.module());
  Function* copy = cloner.clone(function);
  Inserter inserter(build_);
  forEachExpr(copy->body, [&](Expr*& expr) {
    const bool beforeRead = meetings_.reads.contains(cloner.originalOf(expr));
    const bool beforeWrite = meetings_.writes.contains(cloner.originalOf(expr));
    if (beforeRead || beforeWrite) expr = inserter.meetAt(expr, beforeRead, beforeWrite);
  });

  const std::vector<analysis::Spin> spins = spins_.in(function);
  rewriteStmts(copy->body, [&](Stmt& stmt, Block& out) {
    const Stmt* original = cloner.originalOf(&stmt);
    const auto spin = std::ranges::find(spins, original, &analysis::Spin::stmt);
    if (spin == spins.end() && !meetings_.rounds.contains(original)) return out.push_back(&stmt);
    llvm::append_range(out, inserter.wait(stmt, spin != spins.end() ? &*spin : nullptr));
  });
  copy->body.insert(copy->body.begin(), inserter.declarations().begin(), inserter.declarations().end());
  return copy;
}

void keepRoundsTogether(const Builder& build, Block& body) {
  llvm::DenseSet<const Expr*> innerSpins;
  rewriteStmts(body, [&](Stmt& stmt, Block& out) {
    bool meets = false;
    bool onlyWaits = false;
    const bool repeats = stmt.isLoop() && (stmt.value == nullptr || !isZero(uncast(*stmt.value)));
    forEachExpr(repeats ? Block{&stmt} : Block(), [&](const Expr* expr) {
      meets |= holdsLanes(*expr);
      if (calls(*expr, Role::Yield) && innerSpins.insert(expr).second) onlyWaits = !isZero(*expr->operands[1]);
    });
    if (onlyWaits && dropMeetings(build, stmt)) out.push_back(build.evaluate(converge(build)));
    if (meets && !onlyWaits && !endsRoundsWithWait(stmt)) endEachRoundWith(build, stmt, converge(build));
    out.push_back(&stmt);
  });
}

}  // namespace cu2cl::passes
