#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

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

/// The functions of a kernel that wait or call one that does, callees first.
std::vector<Function*> waitingFunctions(Function& kernel, const ImplicitWaits& implicitWaits) {
  llvm::SetVector<Function*> waiting;
  for (Function* function : reachableFrom({&kernel})) {
    auto holdsWait = [&](Function* callee) { return callee->isWait() || waiting.contains(callee); };
    if (llvm::any_of(calleesOf(*function), holdsWait) || implicitWaits.occurIn(*function)) waiting.insert(function);
  }
  return {waiting.begin(), waiting.end()};
}

/// Inlining doubles a kernel with each level of functions that call the next twice.
void limitInlining(const Function& kernel, llvm::ArrayRef<Function*> waiting) {
  constexpr std::size_t kMostStatements = 1'000'000;
  llvm::DenseMap<const Function*, std::size_t> sizes;
  for (const Function* function : waiting) {
    std::size_t size = 0;
    forEachStmt(function->body, [&](const Stmt&) { ++size; });
    forEachExpr(function->body, [&](const Expr* expr) { size += sizes.lookup(expr->callee); });
    sizes[function] = std::min(size, kMostStatements + 1);
  }
  if (sizes.lookup(&kernel) <= kMostStatements) return;
  throw TooLarge(kernel, kernel,
                 "has more than " + std::to_string(kMostStatements) +
                     " statements once the functions in which its threads wait for each other are inlined");
}

/// A copy of the kernel, which is the last of `waiting`, in whose own body each wait is a statement.
Function* withHoistedWaits(const Builder& build, llvm::ArrayRef<Function*> waiting,
                           const ImplicitWaits& implicitWaits) {
  llvm::DenseMap<const Function*, Function*> copies;
  FunctionSet inlined;
  for (const Function* function : waiting) {
    Function* copy = implicitWaits.explicitCopyOf(*function);
    forEachExpr(copy->body, [&](Expr* expr) {
      if (Function* callee = copies.lookup(expr->callee)) expr->callee = callee;
    });
    copies[function] = copy;
    inlined.insert(copy);
  }
  Function* twin = copies[waiting.back()];
  inlineCalls(build, twin->body, [&](const Function& callee) { return inlined.contains(&callee); });
  keepRoundsTogether(build, twin->body);
  hoistCalls(build, twin->body, [](const Function& callee) { return callee.isWait(); });
  return twin;
}

}  // namespace

void addScheduledForms(Module& module) {
  const Builder build(module);
  const SpinLoops spins(module);
  const FunctionSet threadDependent = threadDependentFunctions(module);
  ThreadScheduling scheduling(module);
  for (Function* kernel : module.kernels) {
    if (kernel->scheduledForm != nullptr) continue;
    LaneAnalysis lanes = analyzeLanes(*kernel);
    kernel->lanes = std::move(lanes.facts);
    const ImplicitWaits implicitWaits(module, spins, std::move(lanes.meetings));
    const std::vector<Function*> waiting = waitingFunctions(*kernel, implicitWaits);
    if (waiting.empty()) continue;
    limitInlining(*kernel, waiting);
    Function* twin = withHoistedWaits(build, waiting, implicitWaits);
    kernel->needs = threadingFor(*twin, threadDependent);
    if (kernel->needs == Threading::WorkGroups) kernel->branchesWithBarriers = branchesWithWaits(*twin);
    scheduling.schedule(*twin);
    kernel->scheduledForm = twin;
  }
}

}  // namespace cu2cl::passes
