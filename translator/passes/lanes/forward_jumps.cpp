#include "passes/lanes/forward_jumps.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/common/control_flow.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Stmt::Kind;

namespace {

bool loopsOrWaits(const Block& block) {
  bool found = false;
  forEachStmt(block, [&](const Stmt& stmt) {
    const Expr* call = hoistedCall(stmt);
    found |= stmt.isLoop() || (call != nullptr && call->callee->isWait());
  });
  return found;
}

std::optional<std::int64_t> constantOf(const Expr* expr) {
  const bool isConstant = expr != nullptr && uncast(*expr).is(Expr::Kind::Literal) && uncast(*expr).type->isInt();
  return isConstant ? std::optional(uncast(*expr).integer) : std::nullopt;
}

/// For a loop such as `for (int i = 0; i < 4; ++i)`.
std::optional<unsigned> roundsOf(const Stmt& loop) {
  if (loop.setup.empty() || loop.value == nullptr || loop.step == nullptr) return std::nullopt;
  const Stmt& setup = *loop.setup[0];
  const Expr* set = hoistedResult(setup);
  const Variable* counter = set != nullptr ? set->variable : setup.variable;
  const Expr& test = uncast(*loop.value);
  const bool counts = loop.step->op == Op::PreIncrement || loop.step->op == Op::PostIncrement;
  if (counter == nullptr || !counts || loop.step->operands[0]->variable != counter) return std::nullopt;
  if ((test.op != Op::Less && test.op != Op::LessEqual) || uncast(*test.operands[0]).variable != counter)
    return std::nullopt;
  const std::optional<std::int64_t> first = constantOf(set != nullptr ? setup.value->operands[1] : setup.value);
  const std::optional<std::int64_t> bound = constantOf(test.operands[1]);
  if (!first || !bound || !llvm::isInt<16>(*first) || !llvm::isInt<16>(*bound) || *bound <= *first) return std::nullopt;
  if (changeableVariables(loop.body).contains(counter)) return std::nullopt;
  return *bound - *first + (test.op == Op::LessEqual ? 1 : 0);
}

/// The same, only where that is certain, and at most 1.
std::optional<unsigned> fewRoundsOf(Stmt& loop) {
  if (loop.setup.empty() || loop.value == nullptr || !loop.value->is(Expr::Kind::Binary, Op::Less)) return std::nullopt;
  const Stmt& setup = *loop.setup[0];
  const Expr& counter = *loop.value->operands[0];
  const Expr& bound = *loop.value->operands[1];
  if (setup.variable == nullptr || counter.variable != setup.variable || setup.value == nullptr) return std::nullopt;
  if (!setup.value->is(Expr::Kind::Literal) || !bound.is(Expr::Kind::Literal) || hasNestedCase({&loop}))
    return std::nullopt;
  if (counter.type->isInt() && setup.value->integer == bound.integer) return 0;
  return roundsOf(loop) == 1U ? std::optional(1U) : std::nullopt;
}

class Reducer {
 public:
  explicit Reducer(const Builder& build) : build_(build), end_(build.label("end")) {}

  void run(Block& body) {
    Block result;
    append(body, {}, result);
    land(end_, result);
    body = std::move(result);
  }

 private:
  /// Null where the statement is to stay as it is.
  struct Targets {
    Label* ofBreak = nullptr;
    Label* ofContinue = nullptr;
  };

  Stmt* jump(Label* label) {
    used_.insert(label);
    return build_.jump(label);
  }

  void land(Label* label, Block& out) const {
    if (used_.contains(label)) out.push_back(build_.mark(label));
  }

  void append(const Block& block, Targets targets, Block& out) {
    for (Stmt* stmt : block) append(*stmt, targets, out);
  }

  Block reduced(const Block& block, Targets targets) {
    Block result;
    append(block, targets, result);
    return result;
  }

  void append(Stmt& stmt, Targets targets, Block& out) {
    stmt.remarks = {};
    switch (stmt.kind) {
    case Kind::Scope: return appendScope(reduced(stmt.body, targets), out);
    case Kind::Evaluate: return appendEffects(stmt.value, stmt.location, out);
    case Kind::For:
    case Kind::While:
    case Kind::DoWhile: return appendLoop(stmt, out);
    case Kind::Switch: return appendSwitch(stmt, targets, out);
    case Kind::Break: return out.push_back(targets.ofBreak != nullptr ? jump(targets.ofBreak) : &stmt);
    case Kind::Continue: return out.push_back(jump(targets.ofContinue));
    case Kind::Return: return out.push_back(jump(end_));
    default:
      stmt.body = reduced(stmt.body, targets);
      stmt.otherwise = reduced(stmt.otherwise, targets);
      out.push_back(&stmt);
    }
  }

  void appendScope(Block body, Block& out) const {
    const auto isMarker = [](const Stmt* stmt) { return stmt->is(Kind::Label) || stmt->is(Kind::Case); };
    if (llvm::any_of(body, isMarker)) return out.push_back(build_.stmt(Kind::Scope, nullptr, std::move(body)));
    llvm::append_range(out, body);
  }

  void appendEffects(Expr* expr, Location location, Block& out) const {
    if (expr->is(Expr::Kind::Binary, Op::Comma) || (expr->is(Expr::Kind::Cast) && expr->type->isVoid())) {
      for (Expr* operand : expr->operands) appendEffects(operand, location, out);
    } else if (hasEffects(*expr) || anyExpr(*expr, isVolatile)) {
      out.emplace_back(build_.evaluate(expr))->location = location;
    }
  }

  void appendLoop(Stmt& loop, Block& out) {
    const Targets targets = {build_.label("loop_end"), build_.label("next_round")};
    const std::optional<unsigned> fewRounds = fewRoundsOf(loop);
    if (fewRounds == 0U) return;
    const bool repeats = !fewRounds && (!loop.is(Kind::DoWhile) || !isZero(uncast(*loop.value)));
    Stmt* endless = build_.stmt(Kind::For);
    endless->location = loop.location;
    endless->unroll = roundsOf(loop);
    Block& round = endless->body;
    const auto test = [&] {
      if (loop.value == nullptr || !repeats || uncast(*loop.value).integer != 0) return;
      round.emplace_back(build_.branch(build_.negate(loop.value), {jump(targets.ofBreak)}))->location = loop.location;
    };
    if (!loop.is(Kind::DoWhile)) test();
    Block body = reduced(loop.body, targets);
    land(targets.ofContinue, body);
    appendScope(std::move(body), round);
    if (loop.step != nullptr) appendEffects(loop.step, loop.location, round);
    if (loop.is(Kind::DoWhile)) test();

    Block whole = reduced(loop.setup, {});
    llvm::append_range(whole, repeats ? Block{endless} : round);
    land(targets.ofBreak, whole);
    appendScope(std::move(whole), out);
  }

  void appendSwitch(Stmt& choice, Targets targets, Block& out) {
    if (!loopsOrWaits(choice.body) || hasNestedCase(choice.body)) {
      choice.body = reduced(choice.body, {.ofContinue = targets.ofContinue});
      return out.push_back(&choice);
    }
    targets.ofBreak = build_.label("switch_end");
    Variable* chosen = build_.variable("chosen", choice.value->type);
    Block whole = {build_.declare(chosen, choice.value)};
    Label* otherwise = targets.ofBreak;
    for (Stmt* stmt : choice.body) {
      if (!stmt->is(Kind::Case)) continue;
      Expr* value = stmt->value;
      *stmt = {.kind = Kind::Label, .label = build_.label("choice")};
      if (value == nullptr) {
        otherwise = stmt->label;
      } else {
        Expr* matches = build_.binary(Op::Equal, build_.use(chosen), build_.convert(chosen->type, value));
        whole.push_back(build_.branch(matches, {jump(stmt->label)}));
      }
    }
    whole.push_back(jump(otherwise));
    append(choice.body, targets, whole);
    land(targets.ofBreak, whole);
    appendScope(std::move(whole), out);
  }

  const Builder& build_;
  Label* end_;
  llvm::DenseSet<const Label*> used_;
};

}  // namespace

void reduceToForwardJumps(const Builder& build, Block& body) { Reducer(build).run(body); }

}  // namespace cu2cl::passes
