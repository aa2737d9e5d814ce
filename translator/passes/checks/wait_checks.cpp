#include "passes/checks/wait_checks.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Expr::Kind;

namespace {

bool isWait(const Expr& expr) { return expr.is(Kind::Call) && expr.callee->isWait(); }

}  // namespace

WaitChecks::WaitChecks(Checker& checker)
    : checker_(checker), build_(checker.build()), waiting_(functionsReaching(build_.module(), isWait)) {}

void WaitChecks::add() {
  Function& function = checker_.function();
  checker_.forEachRoot([&](Expr*& root) {
    forEachExpr(root, [&](Expr*& expr) {
      if (calls(*expr, Role::Barrier)) return checkBarrier(expr);
      const std::optional<std::size_t> place = expr->is(Kind::Call) ? placeOfMask(*expr->callee) : std::nullopt;
      if (!place) return;
      if (!function.isLibrary) return checkMask(expr->operands[*place]);
      const auto parameter = llvm::find(function.parameters, uncast(*expr->operands[*place]).variable);
      if (parameter != function.parameters.end()) maskParameters_[&function] = parameter - function.parameters.begin();
    });
  });
  if (function.isKernel && !function.isLibrary && waits(function)) markEndOfWaits(function.body);
}

/// The check must come after all that the thread does before the barrier.
void WaitChecks::checkBarrier(Expr*& call) {
  Expr* predicate = call->operands.empty() ? build_.integer(0) : call->operands[0];
  Expr* check = checker_.check("cu_check_barrier", predicate->type, {predicate});
  if (call->operands.empty()) {
    call = build_.binary(Op::Comma, check, call);
  } else {
    call->operands[0] = check;
  }
}

std::optional<std::size_t> WaitChecks::placeOfMask(const Function& callee) const {
  if (callee.role() == Role::WarpBarrier || callee.role() == Role::WarpExchange) return 0;
  const auto found = maskParameters_.find(&callee);
  return found != maskParameters_.end() ? std::optional(found->second) : std::nullopt;
}

/// A vote among the mask's lanes shows which of them have come, and with that mask.
void WaitChecks::checkMask(Expr*& mask) {
  if (hasEffects(*mask)) return;
  const Type* word = build_.u32();
  const auto own = [&] {
    return checker_.check("cu_check_own_lane", word, {build_.convert(word, build_.clone(mask))});
  };
  Expr* came = uncast(*mask).is(Kind::Literal)
                   ? build_.callPrimitive("cu_ballot", Primitive::Warp, word, {own(), build_.integer(1)})
                   : build_.callPrimitive("cu_match_any", Primitive::Warp, word,
                                          {own(), build_.convert(build_.u64(), build_.clone(mask))});
  mask = build_.convert(mask->type, checker_.check("cu_check_mask", word, {own(), came}));
}

bool WaitChecks::waits(const Block& block) const {
  bool found = false;
  forEachExpr(block, [&](const Expr* expr) { found |= isWait(*expr) || waiting_.contains(expr->callee); });
  return found;
}

/// A thread may leave others waiting if it ends. It is at fault if it goes on to the work that follows the last wait.
void WaitChecks::markEndOfWaits(Block& block) {
  const auto rest = llvm::find_if(llvm::reverse(block), [&](Stmt* stmt) { return waits(Block{stmt}); }).base();
  bool hasWork = false;
  forEachExpr(Block(rest, block.end()), [&](const Expr* expr) { hasWork |= hasEffects(*expr); });
  if (hasWork) {
    block.insert(rest, checker_.perform("cu_check_past_waits"));
  } else if (rest != block.begin() && (rest[-1]->is(Stmt::Kind::If) || rest[-1]->is(Stmt::Kind::Scope))) {
    for (Block* arm : {&rest[-1]->body, &rest[-1]->otherwise}) {
      if (!endsInJump(*arm)) markEndOfWaits(*arm);
    }
  }
}

}  // namespace cu2cl::passes
