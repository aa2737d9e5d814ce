#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include "analysis/fragments.h"
#include "analysis/reducibility.h"
#include "analysis/uniformity.h"
#include "ir/queries.h"
#include "passes/common/call_hoisting.h"
#include "passes/common/reducible_copies.h"
#include "passes/matrices/matrix_operations.h"
#include "passes/passes.h"
#include "passes/threads/deferred_returns.h"
#include "passes/threads/implicit_waits.h"
#include "passes/threads/joined_barriers.h"
#include "passes/threads/thread_scheduling.h"
#include "passes/threads/uniform_barriers.h"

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

/// Where the analysis of lanes could not follow the kernel, this judges by the statements of its twin.
Threading threadingFor(const Function& twin, const FunctionSet& threadDependent, LaneFacts& facts) {
  const Waits waits = waitsIn(twin.body);
  const Uniformity uniformity = analyzeUniformity(twin, threadDependent);
  facts.spins = waits.spin;
  facts.barriersAreUniform |= uniformity.barriersAreUniform;
  const bool isIrregular = waits.spin || waits.named;
  const bool meetsInPlace = !isIrregular && uniformity.waitsMeetInPlace;
  if (meetsInPlace && uniformity.barriersAreUniform) {
    if (facts.blockObstacle && facts.blockObstacle->kind == LockstepObstacle::WaitsApart) facts.blockObstacle.reset();
  } else if (facts.verdict == format::LaneRaces::Unknown) {
    facts.blockObstacle = {LockstepObstacle::Untraced, twin.location};
  }
  if (!isIrregular && uniformity.barriersAreUniform && !waits.warp && !waits.counting) {
    facts.lockstepObstacle.reset();
    return Threading::WorkGroups;
  }
  if (meetsInPlace) {
    facts.lockstepObstacle.reset();
  } else if (facts.verdict == format::LaneRaces::Unknown) {
    facts.lockstepObstacle = {LockstepObstacle::Untraced, twin.location};
  }
  return facts.lockstepObstacle ? Threading::IndependentThreads : Threading::Warps;
}

/// The functions of a kernel that pass the test or call one that does, callees first.
std::vector<Function*> functionsLeadingTo(Function& kernel, llvm::function_ref<bool(const Function&)> test) {
  llvm::SetVector<Function*> found;
  for (Function* function : reachableFrom({&kernel})) {
    const auto isFound = [&](Function* callee) { return found.contains(callee); };
    if (llvm::any_of(calleesOf(*function), isFound) || test(*function)) found.insert(function);
  }
  return {found.begin(), found.end()};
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

/// A copy of the kernel, which is the last of `functions`, that calls copies of the others. All their waits are calls.
Function* withExplicitWaits(llvm::ArrayRef<Function*> functions, const ImplicitWaits& implicitWaits,
                            FunctionSet& made) {
  llvm::DenseMap<const Function*, Function*> copies;
  for (const Function* function : functions) {
    Function* copy = implicitWaits.explicitCopyOf(*function);
    forEachExpr(copy->body, [&](Expr* expr) {
      if (Function* callee = copies.lookup(expr->callee)) expr->callee = callee;
    });
    copies[function] = copy;
    made.insert(copy);
  }
  return copies[functions.back()];
}

/// A copy in whose own body each wait is a statement.
Function* withHoistedWaits(const Builder& build, llvm::ArrayRef<Function*> waiting,
                           const ImplicitWaits& implicitWaits) {
  FunctionSet copies;
  Function* twin = withExplicitWaits(waiting, implicitWaits, copies);
  inlineCalls(build, twin->body, [&](const Function& callee) { return copies.contains(&callee); });
  keepRoundsTogether(build, twin->body);
  expandMatrixOperations(build, twin->body);
  hoistCalls(build, twin->body, [](const Function& callee) { return callee.isWait(); });
  return twin;
}

/// The same for `makeLaneForms`. It has fragments of `wmma` in a layout of its own, if the kernel cannot tell.
Function* startLaneForm(const Builder& build, Function& kernel, const ImplicitWaits& implicitWaits) {
  const auto needsOthers = [](const Function* callee) { return callee->isWait() || callee->role() == Role::Fragment; };
  const std::vector<Function*> waiting = functionsLeadingTo(kernel, [&](const Function& function) {
    return llvm::any_of(calleesOf(function), needsOthers) || implicitWaits.occurIn(function);
  });
  FunctionSet copies;
  Function* twin = withExplicitWaits(waiting, implicitWaits, copies);
  for (Function* function : reachableFrom({twin})) {
    if (!copies.contains(function)) continue;
    forEachStmt(function->body, [&](Stmt& stmt) {
      if (stmt.is(Stmt::Kind::If) && calls(uncast(*stmt.value), Role::HasOwnFragments))
        stmt = {.kind = Stmt::Kind::Scope, .body = kernel.lanes.hidesFragments ? stmt.body : stmt.otherwise};
    });
  }
  inlineCalls(build, twin->body, [&](const Function& callee) { return copies.contains(&callee); });
  widenMatrixOperations(build, twin->body);
  hoistCalls(build, twin->body, [](const Function& callee) { return callee.isWait(); });
  return twin;
}

Function* lockstepFormOf(Module& module, Function& kernel, const ImplicitWaits& implicitWaits) {
  const DeferredReturns returns(module, kernel);
  FunctionSet copies;
  const bool races = kernel.lanes.verdict != format::LaneRaces::None;
  const auto meets = [&](const Function& function) {
    return (races && implicitWaits.occurIn(function)) || returns.areNeededIn(function);
  };
  const std::vector<Function*> meeting = functionsLeadingTo(kernel, meets);
  if (meeting.empty()) return nullptr;
  Function* twin = withExplicitWaits(meeting, implicitWaits, copies);
  const DeferredReturns returnsOfTwin(module, *twin);
  for (Function* function : reachableFrom({twin})) {
    if (!copies.contains(function)) continue;
    returnsOfTwin.addTo(*function);
    function->name += "_in_step";
    function->remarks = {};
  }
  return twin;
}

/// Sub-groups can do as warps, but OpenCL's barriers are stricter than those of a GPU's own language.
Function* subGroupFormOf(const Builder& build, Function& kernel, llvm::ArrayRef<Function*> waiting,
                         const ImplicitWaits& implicitWaits, bool barriersCount) {
  if (!llvm::all_of(waiting, [](const Function* function) { return isReducible(*function); })) return nullptr;
  if (kernel.lanes.barriersAreUniform && !barriersCount)
    return kernel.lockstepForm != nullptr ? kernel.lockstepForm : &kernel;
  if (kernel.lanes.blockObstacle) return nullptr;
  FunctionSet copies;
  Function* twin = withExplicitWaits(waiting, implicitWaits, copies);
  const auto isBarrier = [](const Function& callee) { return callee.primitive == Primitive::Barrier; };
  const std::vector<Function*> withBarriers = functionsLeadingTo(*twin, [&](const Function& function) {
    return llvm::any_of(calleesOf(function), [&](const Function* callee) { return isBarrier(*callee); });
  });
  inlineCalls(build, twin->body, [&](const Function& callee) { return llvm::is_contained(withBarriers, &callee); });
  hoistCalls(build, twin->body, isBarrier);
  twin->name += "_in_sub_groups";
  twin->remarks = {};
  return makeBarriersUniform(build, *twin) ? twin : nullptr;
}

/// Changes a kernel only if that may spare it the scheduled form.
LaneAnalysis analyzeWithJoinedBarriers(const Builder& build, Function& kernel, const SpinLoops& spins) {
  LaneAnalysis lanes = analyzeLanes(kernel, spins);
  const format::Forms& forms = build.module().forms;
  const auto& obstacle = lanes.facts.lockstepObstacle;
  const bool waitsApart = obstacle && obstacle->kind == LockstepObstacle::WaitsApart;
  if (!waitsApart || !(forms.inStep || forms.lanes) || !joinBarriers(build, kernel)) return lanes;
  return analyzeLanes(kernel, spins);
}

}  // namespace

void addScheduledForms(Module& module) {
  const Builder build(module);
  const SpinLoops spins(module);
  const FunctionSet threadDependent = threadDependentFunctions(module);
  ThreadScheduling scheduling(module);
  ReducibleCopies reducible(module);
  for (Function* kernel : module.kernels) {
    if (kernel->scheduledForm != nullptr) continue;
    LaneAnalysis lanes = analyzeWithJoinedBarriers(build, *kernel, spins);
    kernel->lanes = std::move(lanes.facts);
    kernel->lanes.hidesFragments = hidesFragments(*kernel);
    const ImplicitWaits implicitWaits(module, spins, std::move(lanes.meetings));
    const std::vector<Function*> waiting = functionsLeadingTo(*kernel, [&](const Function& function) {
      return llvm::any_of(calleesOf(function), std::mem_fn(&Function::isWait)) || implicitWaits.occurIn(function);
    });
    if (waiting.empty()) continue;
    limitInlining(*kernel, waiting);
    kernel->waits = true;
    Function* twin = withHoistedWaits(build, waiting, implicitWaits);
    kernel->needs = threadingFor(*twin, threadDependent, kernel->lanes);
    if (kernel->needs == Threading::WorkGroups) kernel->branchesWithBarriers = branchesWithWaits(*twin);
    if (kernel->needs == Threading::Warps && module.forms.inStep) {
      kernel->lockstepForm = lockstepFormOf(module, *kernel, implicitWaits);
      Function* inSubGroups = subGroupFormOf(build, *kernel, waiting, implicitWaits, waitsIn(twin->body).counting);
      if (inSubGroups != nullptr) kernel->subGroupForm = reducible.of(*inSubGroups);
    }
    if (!module.forms.scheduled) continue;
    if (module.forms.lanes && !kernel->lanes.blockObstacle)
      kernel->laneForm = startLaneForm(build, *kernel, implicitWaits);
    scheduling.schedule(*twin);
    reducible.redirect(twin->body);
    kernel->scheduledForm = twin;
  }
}

}  // namespace cu2cl::passes
