#include "passes/common/call_hoisting.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Expr::Kind;

namespace {

/// Turns the loop's own `continue` statements into jumps.
void redirectContinues(const Block& block, Label* label) {
  for (Stmt* stmt : block) {
    if (stmt->is(Stmt::Kind::Continue)) {
      stmt->kind = Stmt::Kind::Goto;
      stmt->label = label;
    } else if (!stmt->isLoop()) {
      redirectContinues(stmt->body, label);
      redirectContinues(stmt->otherwise, label);
    }
  }
}

class Hoister {
 public:
  Hoister(const Builder& build, CalleeTest isChosen) : build_(build), isChosen_(isChosen) {}

  void hoist(Stmt& stmt, Block& out) {
    const std::size_t first = out.size();
    if (stmt.isLoop()) {
      hoistFromLoop(stmt, out);
    } else if (stmt.is(Stmt::Kind::Evaluate)) {
      discard(stmt, out);
    } else {
      forEachRoot(stmt, [&](Expr*& root) { hoist(root, out); });
      out.push_back(&stmt);
    }
    for (Stmt* made : llvm::drop_begin(out, first)) made->location = stmt.location;
  }

 private:
  bool holdsCall(const Expr* expr) const {
    return expr != nullptr &&
           anyExpr(*expr, [&](const Expr& part) { return part.is(Kind::Call) && isChosen_(*part.callee); });
  }

  Block hoisted(Stmt* stmt) {
    Block block;
    hoist(*stmt, block);
    return block;
  }

  void discard(Stmt& stmt, Block& out) {
    Expr* expr = stmt.value;
    if (holdsCall(expr) && expr->is(Kind::Binary, Op::Comma)) {
      for (Expr* side : expr->operands) hoist(*build_.evaluate(side), out);
      return;
    }
    hoistOperands(stmt.value, out);
    out.push_back(&stmt);
  }

  void hoistFromLoop(Stmt& loop, Block& out) {
    if (!loop.setup.empty() && holdsCall(loop.setup[0]->value)) hoist(*std::exchange(loop.setup, {})[0], out);
    Block test;
    Block tail;
    if (holdsCall(loop.value)) {
      Stmt* exit = build_.branch(build_.negate(std::exchange(loop.value, nullptr)), {build_.stmt(Stmt::Kind::Break)});
      (loop.is(Stmt::Kind::DoWhile) ? tail : test) = hoisted(exit);
      loop.kind = Stmt::Kind::For;
    }
    if (holdsCall(loop.step)) tail = hoisted(build_.evaluate(std::exchange(loop.step, nullptr)));
    if (!tail.empty()) {
      Label* next = build_.label("next_round");
      redirectContinues(loop.body, next);
      tail.insert(tail.begin(), build_.mark(next));
    }
    loop.body.insert(loop.body.begin(), test.begin(), test.end());
    llvm::append_range(loop.body, tail);
    out.push_back(&loop);
  }

  Expr* temporary(const Type* type, Expr* value, Block& out) const {
    Variable* variable = build_.variable("value", type);
    out.push_back(build_.declare(variable, value));
    return build_.use(variable);
  }

  /// Evaluates the operand now, before a later call can change it.
  void keep(Expr*& operand, Block& out) const {
    if (operand->type->isArray()) return keepOperandsOf(*operand, out);
    if (!operand->type->isVoid() && !isInvariant(*operand)) operand = temporary(operand->type, operand, out);
  }

  /// An array cannot be copied, so this keeps its initialisers, or what leads to its place.
  void keepOperandsOf(Expr& expr, Block& out) const {
    const bool isInPlace = isPart(expr) && isPlace(*expr.operands[0]);
    if (isInPlace) keepOperandsOf(*expr.operands[0], out);
    for (Expr*& operand : llvm::drop_begin(expr.operands, isInPlace ? 1 : 0)) keep(operand, out);
  }

  void hoist(Expr*& expr, Block& out) {
    hoistOperands(expr, out);
    if (!expr->is(Kind::Call) || !isChosen_(*expr->callee)) return;
    Expr* result = temporary(expr->type, nullptr, out);
    out.push_back(build_.store(build_.clone(result), std::exchange(expr, result)));
  }

  void hoistOperands(Expr*& expr, Block& out) {
    std::vector<Expr*>& operands = expr->operands;
    const auto last = llvm::find_if(llvm::reverse(operands), [&](const Expr* operand) { return holdsCall(operand); });
    if (last == operands.rend()) return;
    const bool isConditional = (expr->is(Kind::Select) || isLogical(expr->op)) && *last != operands[0];
    if (isConditional) return hoistConditional(expr, out);
    if (expr->is(Kind::Binary, Op::Comma)) {
      hoist(*build_.evaluate(operands[0]), out);
      expr = operands[1];
      return hoist(expr, out);
    }
    if (expr->is(Kind::Assign)) {
      hoist(operands[1], out);
      if (holdsCall(operands[0])) keep(operands[1], out);
      return hoist(operands[0], out);
    }
    for (Expr*& operand : llvm::make_range(operands.begin(), last.base())) {
      hoist(operand, out);
      if (&operand != &*last) keep(operand, out);
    }
  }

  void hoistConditional(Expr*& expr, Block& out) {
    std::vector<Expr*>& operands = expr->operands;
    hoist(operands[0], out);
    Expr* result = temporary(expr->type, expr->is(Kind::Select) ? nullptr : operands[0], out);
    auto arm = [&](Expr* value) { return hoisted(build_.store(build_.clone(result), value)); };
    if (expr->is(Kind::Select)) {
      out.push_back(build_.branch(operands[0], arm(operands[1]), arm(operands[2])));
    } else {
      Expr* test = build_.clone(result);
      out.push_back(build_.branch(expr->op == Op::LogicalAnd ? test : build_.negate(test), arm(operands[1])));
    }
    expr = result;
  }

  const Builder& build_;
  CalleeTest isChosen_;
};

Block inlined(const Builder& build, const Expr& call, const Expr* result) {
  const Function& callee = *Cloner(build.module()).clone(*call.callee);
  Block body = callee.body;
  const Stmt* last = body.empty() ? nullptr : body.back();
  Label* end = nullptr;
  rewriteStmts(body, [&](Stmt& stmt, Block& out) {
    if (!stmt.is(Stmt::Kind::Return)) return out.push_back(&stmt);
    if (stmt.value != nullptr)
      out.push_back(result != nullptr ? build.store(build.clone(result), stmt.value) : build.evaluate(stmt.value));
    if (&stmt == last) return;
    if (end == nullptr) end = build.label(callee.name + "_end");
    out.push_back(build.jump(end));
  });
  Block block;
  for (const auto [parameter, argument] : llvm::zip_equal(callee.parameters, call.operands))
    block.push_back(build.declare(parameter, argument));
  llvm::append_range(block, body);
  if (end != nullptr) block.push_back(build.mark(end));
  return block;
}

}  // namespace

void hoistCalls(const Builder& build, Block& block, CalleeTest isChosen) {
  Hoister hoister(build, isChosen);
  rewriteStmts(block, [&](Stmt& stmt, Block& out) { hoister.hoist(stmt, out); });
}

void inlineCalls(const Builder& build, Block& block, CalleeTest isChosen) {
  hoistCalls(build, block, isChosen);
  rewriteStmts(block, [&](Stmt& stmt, Block& out) {
    const Expr* call = hoistedCall(stmt);
    if (call == nullptr || !isChosen(*call->callee)) return out.push_back(&stmt);
    Stmt* scope = out.emplace_back(build.stmt(Stmt::Kind::Scope, nullptr, inlined(build, *call, hoistedResult(stmt))));
    scope->location = stmt.location;
    inlineCalls(build, scope->body, isChosen);
  });
}

}  // namespace cu2cl::passes
