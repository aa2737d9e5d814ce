#include <llvm/ADT/STLExtras.h>

#include "analysis/uniformity.h"
#include "ir/queries.h"
#include "passes/common/call_hoisting.h"
#include "passes/passes.h"
#include "passes/threads/implicit_waits.h"
#include "passes/threads/thread_scheduling.h"

namespace cu2cl::passes {
namespace {

using namespace analysis;
using namespace ir;

int branchesWithWaits(const Function& kernel) {
  int branches = 0;
  forEachStmt(kernel.body, [&](const Stmt& stmt) {
    if (!stmt.is(Stmt::Kind::If) && !stmt.is(Stmt::Kind::Switch)) return;
    branches += waitsIn(stmt.body).any || waitsIn(stmt.otherwise).any ? 1 : 0;
  });
  return branches;
}

Threading threadingFor(const Function& kernel, const FunctionSet& threadDependent) {
  const Waits waits = waitsIn(kernel.body);
  if (waits.spin || waits.named || waits.exit) return Threading::IndependentThreads;
  const Uniformity uniformity = analyzeUniformity(kernel, threadDependent);
  if (uniformity.barriersAreUniform && !waits.warp && !waits.counting) return Threading::WorkGroups;
  const bool suitsWarps = uniformity.waitsMeetInPlace && (uniformity.barriersAreUniform || !waits.counting);
  return suitsWarps ? Threading::Warps : Threading::IndependentThreads;
}

FunctionSet waitingFunctions(const Module& module, const ImplicitWaits& implicitWaits) {
  FunctionSet waiting;
  for (const Function* function : functionsOf(module)) {
    auto holdsWait = [&](const Function* callee) { return callee->isWait() || waiting.contains(callee); };
    if (llvm::any_of(calleesOf(*function), holdsWait) || implicitWaits.occurIn(*function)) waiting.insert(function);
  }
  return waiting;
}

/// Whether shared memory is only scratch space for each thread, as in `search(stacks[threadIdx.x])`.
bool usesOnlyOwnSlots(const Function& kernel) {
  const auto isShared = [](const Expr& expr) {
    if (!expr.is(Expr::Kind::Variable)) return false;
    return expr.variable->storage == Storage::Shared || (expr.type->isPointer() && expr.type->space == Space::Shared);
  };
  int uses = 0;
  int slots = 0;
  forEachExpr(kernel.body, [&](const Expr* expr) {
    uses += isShared(*expr) ? 1 : 0;
    if (!expr->is(Expr::Kind::Index) || expr->type->isScalar() || !isShared(uncast(*expr->operands[0]))) return;
    const Expr& index = uncast(*expr->operands[1]);
    slots += index.is(Expr::Kind::Call) && index.callee->name == "get_local_id" && isZero(uncast(*index.operands[0]))
                 ? 1
                 : 0;
  });
  return slots > 0 && slots == uses;
}

/// Inlining doubles a kernel with each level of functions that call the next twice.
void limitInlining(const Module& module, const FunctionSet& waiting) {
  constexpr std::size_t kMostStatements = 1'000'000;
  llvm::DenseMap<const Function*, std::size_t> sizes;
  for (const Function* function : functionsOf(module)) {
    if (!waiting.contains(function)) continue;
    std::size_t size = 0;
    forEachStmt(function->body, [&](const Stmt&) { ++size; });
    forEachExpr(function->body, [&](const Expr* expr) { size += sizes.lookup(expr->callee); });
    sizes[function] = std::min(size, kMostStatements + 1);
  }
  for (const Function* kernel : module.kernels) {
    if (sizes.lookup(kernel) <= kMostStatements) continue;
    throw TooLarge(*kernel, *kernel,
                   "has more than " + std::to_string(kMostStatements) +
                       " statements once its functions with barriers or warp operations are inlined");
  }
}

}  // namespace

void addScheduledForms(Module& module) {
  const Builder build(module);
  const ImplicitWaits implicitWaits(module);
  const FunctionSet waiting = waitingFunctions(module, implicitWaits);
  limitInlining(module, waiting);
  // Threads that share memory and never wait count on their warp running in step.
  const FunctionSet storing = functionsReaching(module, isSharedStore);
  limitInlining(module, storing);
  const FunctionSet threadDependent = threadDependentFunctions(module);
  ThreadScheduling scheduling(module);
  for (Function* kernel : module.kernels) {
    const bool neverWaits = !waiting.contains(kernel);
    const FunctionSet& inlined = neverWaits ? storing : waiting;
    if (!inlined.contains(kernel) || (neverWaits && usesOnlyOwnSlots(*kernel))) continue;
    Function* twin = Cloner(module).clone(*kernel);
    inlineCalls(build, twin->body, [&](const Function& callee) { return inlined.contains(&callee); });
    implicitWaits.makeExplicit(*twin, neverWaits);
    hoistCalls(build, twin->body, [](const Function& callee) { return callee.isWait(); });
    kernel->needs = threadingFor(*twin, threadDependent);
    if (kernel->needs == Threading::WorkGroups) kernel->branchesWithBarriers = branchesWithWaits(*twin);
    scheduling.schedule(*twin);
    kernel->scheduledForm = twin;
  }
}

}  // namespace cu2cl::passes
