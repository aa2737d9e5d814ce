#include "passes/threads/implicit_waits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Expr::Kind;

namespace {

/// As in `keys[rank[i]] = keys[i]`. With computed subscripts, such a move is mostly a step of a reduction or a sort,
/// which has its barriers and would only be slowed.
bool reordersSharedArray(const Expr& expr) {
  if (!expr.is(Kind::Assign) || expr.op != Op::None) return false;
  const std::array<const Expr*, 2> sides = {expr.operands[0], &uncast(*expr.operands[1])};
  const auto isShared = [](const Expr* side) { return side->is(Kind::Index) && spaceOfPlace(*side) == Space::Shared; };
  const auto arrayOf = [](const Expr* side) { return rootOf(uncast(*side->operands[0])).variable; };
  const auto isLookedUp = [](const Expr* side) {
    return anyExpr(*side->operands[1], [](const Expr& part) { return part.is(Kind::Index); });
  };
  return llvm::all_of(sides, isShared) && arrayOf(sides[0]) == arrayOf(sides[1]) && llvm::any_of(sides, isLookedUp);
}

bool isStoreInStep(const Expr& expr) {
  return isSharedStore(expr) && (isVolatile(*expr.operands[0]) || reordersSharedArray(expr));
}

/// A compare-and-swap that expects what it last saw retries without waiting for anyone, and so does a counter.
bool isPoll(const Expr& expr) {
  if (!expr.is(Kind::Call)) return isVolatile(expr) && spaceOfPlace(expr) != Space::Private;
  const llvm::StringRef name = expr.callee->name;
  if (expr.callee->primitive == Primitive::Effect) return name.contains("threadfence") || name.contains("nanosleep");
  if (expr.callee->primitive != Primitive::Atomic) return false;
  if (name.contains("cmpxchg")) return isInvariant(*expr.operands[1]);
  return name.contains("xchg") || isZero(uncast(*expr.operands[1]));
}

bool holds(const Stmt& loop, llvm::function_ref<bool(const Expr&)> test) {
  bool found = llvm::any_of(std::array{loop.value, loop.step},
                            [&](const Expr* part) { return part != nullptr && anyExpr(*part, test); });
  forEachExpr(loop.body, [&](Expr* expr) { found = found || test(*expr); });
  return found;
}

/// Whether the condition bounds a variable that the loop steps, so that it ends whatever other threads do.
bool isCounted(const Stmt& loop) {
  auto isStepped = [&](const Expr* side) {
    const Variable* variable = uncast(*side).variable;
    return variable != nullptr && holds(loop, [&](const Expr& expr) {
             if (!isWrite(expr) || expr.operands[0]->variable != variable) return false;
             return expr.op != Op::None ||
                    anyExpr(*expr.operands[1], [&](const Expr& part) { return part.variable == variable; });
           });
  };
  if (loop.value == nullptr) return false;
  const Expr& condition = uncast(*loop.value);
  return isStepped(&condition) || (isComparison(condition.op) && llvm::any_of(condition.operands, isStepped));
}

}  // namespace

bool isSharedStore(const Expr& expr) { return isWrite(expr) && spaceOfPlace(*expr.operands[0]) == Space::Shared; }

ImplicitWaits::ImplicitWaits(Module& module) : build_(module), polling_(functionsReaching(module, isPoll)) {}

bool ImplicitWaits::polls(const Expr& expr) const { return isPoll(expr) || polling_.contains(expr.callee); }

bool ImplicitWaits::spins(const Stmt& loop) const {
  if (!loop.isLoop() || (loop.value != nullptr && isZero(uncast(*loop.value)))) return false;
  return holds(loop, [&](const Expr& expr) { return polls(expr); }) && !isCounted(loop);
}

bool ImplicitWaits::occurIn(const Function& function) const {
  bool found = false;
  forEachExpr(function.body, [&](Expr* expr) { found = found || isStoreInStep(*expr); });
  forEachStmt(function.body, [&](const Stmt& stmt) { found = found || spins(stmt); });
  return found;
}

Expr* ImplicitWaits::wait(const char* primitive) const {
  return build_.callPrimitive(primitive, Primitive::Warp, build_.voidType(), {});
}

/// All lanes compute, then all store, then all go on.
Expr* ImplicitWaits::inStep(Expr* write, Block& declarations) const {
  auto temporary = [&](const char* name, const Type* type) {
    return declarations.emplace_back(build_.declare(build_.variable(name, type)))->variable;
  };
  Expr* address = build_.addressOf(write->operands[0]);
  Variable* place = temporary("place", address->type);
  Variable* stored = temporary("stored", write->type);
  Variable* result = temporary("result", write->type);
  write->operands[0] = build_.use(stored);

  std::vector<Expr*> steps = {build_.assign(build_.use(place), address)};
  if (write->op != Op::None) steps.push_back(build_.assign(build_.use(stored), build_.deref(build_.use(place))));
  steps.insert(steps.end(), {build_.assign(build_.use(result), write), wait(kConverge),
                             build_.assign(build_.deref(build_.use(place)), build_.use(stored)), wait(kConverge)});
  Expr* sequence = build_.use(result);
  for (Expr* step : llvm::reverse(steps)) sequence = build_.binary(Op::Comma, step, sequence);
  return sequence;
}

void ImplicitWaits::endEachRoundWith(Stmt& loop, const char* primitive) const {
  if (loop.is(Stmt::Kind::While)) loop.kind = Stmt::Kind::For;
  Expr*& next = loop.is(Stmt::Kind::DoWhile) ? loop.value : loop.step;
  next = next != nullptr ? build_.binary(Op::Comma, wait(primitive), next) : wait(primitive);
}

void ImplicitWaits::makeExplicit(Function& kernel, bool atEverySharedStore) const {
  forEachStmt(kernel.body, [&](Stmt& stmt) {
    if (spins(stmt)) endEachRoundWith(stmt, kYield);
  });
  Block declarations;
  forEachExpr(kernel.body, [&](Expr*& expr) {
    if (atEverySharedStore ? isSharedStore(*expr) : isStoreInStep(*expr)) expr = inStep(expr, declarations);
  });
  kernel.body.insert(kernel.body.begin(), declarations.begin(), declarations.end());
  forEachStmt(kernel.body, [&](Stmt& stmt) {
    auto converges = [](const Expr& expr) { return calls(expr, Role::Converge); };
    if (stmt.isLoop() && holds(stmt, converges)) endEachRoundWith(stmt, kConverge);
  });
}

}  // namespace cu2cl::passes
