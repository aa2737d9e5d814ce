#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/thread_state.h"
#include "passes/common/call_hoisting.h"
#include "passes/common/control_flow.h"
#include "passes/lanes/forward_jumps.h"
#include "passes/lanes/lane_storage.h"
#include "passes/lanes/merge_blocks.h"
#include "passes/lanes/scalars.h"
#include "passes/passes.h"
#include "passes/threads/thread_scheduling.h"

namespace cu2cl::passes {
namespace {

using namespace analysis;
using namespace ir;
using Kind = Stmt::Kind;

/// In nodes of expressions. Vectors for a larger kernel would take the driver too long to build.
constexpr std::size_t kLargestVectorized = 12'000;
/// A wait ends a loop over lanes and a branch may, and each loop adds much to that time.
constexpr std::size_t kSizeOfWait = 150;
constexpr std::size_t kSizeOfBranch = 20;
/// The work of the steps below grows with the nesting of statements.
constexpr int kDeepestNesting = 200;
constexpr int kMostRoundsOfSplitting = 4;

bool isNestedDeeperThan(int levels, const Block& block) {
  return llvm::any_of(block, [&](const Stmt* stmt) {
    return levels == 0 || isNestedDeeperThan(levels - 1, stmt->body) || isNestedDeeperThan(levels - 1, stmt->otherwise);
  });
}

/// A loop may be left with only values that later loops work out again.
void removeIdleLoops(const Builder& build, Block& body) {
  removeUnusedVariables(build, body);
  rewriteStmts(body, [](Stmt& stmt, Block& out) {
    if (!stmt.isOverLanes || !stmt.body.empty()) out.push_back(&stmt);
  });
}

/// A driver may mark each `for` as not to be unrolled, which leaves a thread's small arrays in memory.
void loopByJumps(const Builder& build, Block& body) {
  rewriteStmts(body, [&](Stmt& stmt, Block& out) {
    if (!stmt.is(Kind::For) || stmt.unroll) return out.push_back(&stmt);
    Label* again = build.label("again");
    out.insert(out.end(), {build.mark(again), build.stmt(Kind::Scope, nullptr, stmt.body), build.jump(again)});
  });
}

/// x86 has no vector instruction to divide integers.
void divideAsReals(const Builder& build, const Block& body) {
  forEachExpr(body, [&](Expr*& expr) {
    const bool divides = expr->is(Expr::Kind::Binary, Op::Divide) || expr->is(Expr::Kind::Binary, Op::Remainder);
    if (!divides || !expr->type->isInt() || expr->type->bits != 32) return;
    if (uncast(*expr->operands[1]).is(Expr::Kind::Literal)) return;
    const char* name = expr->op == Op::Divide ? "cu_lane_quotient" : "cu_lane_remainder";
    expr = build.callPrimitive(name, Primitive::Pure, expr->type, expr->operands);
  });
}

class LaneFormMaker {
 public:
  explicit LaneFormMaker(Module& module)
      : build_(module),
        threadIndices_(module, {Role::ThreadIndex, Role::Assert}, "_at", "_in_lanes"),
        threadAndBlockIndices_(module, {Role::ThreadIndex, Role::Assert, Role::BlockIndex}, "_at", "_in_lanes") {
    for (const Function* function : functionsOf(module)) measure(*function);
  }

  /// Returns null if the kernel cannot have the form, or would not gain by it.
  Function* make(Function& kernel, Function& form) {
    const bool waits = kernel.scheduledForm != nullptr;
    if (!hasOnlyForwardJumps(form.body)) return nullptr;
    keepLiveArms(form.body);
    const bool wantsVectors = inlinedSizeOf(form) <= kLargestVectorized;
    if (!wantsVectors && !waits) return nullptr;
    inlineCalls(build_, form.body,
                [&](const Function& callee) { return wantsVectors && inlinable_.contains(&callee); });
    if (isNestedDeeperThan(kDeepestNesting, form.body)) return nullptr;
    const bool mergesBlocks = !waits && mergeBlocks(build_, form);
    Block prologue = takeSharedDeclarations(form);
    prepare(kernel, form);
    if (waitsInSwitch(form.body)) return nullptr;
    simplify(form.body);

    const bool spins = waitsIn(form.body).spin;
    const LanePlan plan = planLanes(form.body, wantsVectors);
    const Divergence divergence(form.body, plan.whole);
    const TraitFinder traits(form.body, divergence, plan.keptByThread);
    const SpinWatch watch = spins ? watchFor(kernel, form) : SpinWatch();
    const LaneLoops loops = buildLaneLoops(build_, form.body, plan, divergence, traits, wantsVectors, watch);
    if (loops.vectorized.empty() && !waits) return nullptr;
    storeByLane(build_, form.body, loops, divergence, traits);
    removeIdleLoops(build_, form.body);
    for (const Stmt* loop : loops.vectorized) divideAsReals(build_, loop->body);

    if (wantsVectors) loopByJumps(build_, form.body);

    const Type* thread = build_.module().libraryType("cu_place");
    (spins ? threadAndBlockIndices_ : threadIndices_)
        .redirect(form.body, *build_.callPrimitive("cu_own_place", Primitive::Effect, thread, {}));
    reachByPointers(prologue, form.body);
    addMargins(prologue, form);
    prologue.push_back(perform("CU2CL_DECLARE_LANES"));
    if (spins) prologue.push_back(perform("cu_enter_lanes", {outputOf(form)}));
    form.body.insert(form.body.begin(), prologue.begin(), prologue.end());
    if (spins) form.body.push_back(perform("cu_leave_lanes", {outputOf(form)}));
    form.name += "_in_lanes";
    form.remarks = {};
    kernel.lanes.mergesBlocks = mergesBlocks;
    return &form;
  }

 private:
  std::size_t inlinedSizeOf(const Function& function) const {
    std::size_t size = 0;
    forEachStmt(function.body,
                [&](const Stmt& stmt) { size += stmt.is(Kind::If) || stmt.isLoop() ? kSizeOfBranch : 0; });
    forEachExpr(function.body, [&](const Expr* expr) {
      size += expr->callee != nullptr && expr->callee->isWait() ? kSizeOfWait : 1 + sizes_.lookup(expr->callee);
    });
    return std::min(size, kLargestVectorized + 1);
  }

  void measure(const Function& function) {
    bool recurses = false;
    forEachStmt(function.body, [&](const Stmt& stmt) { recurses |= stmt.variable && isCallStack(*stmt.variable); });
    if (function.inlining == Inlining::Never || recurses || !hasOnlyForwardJumps(function.body)) return;
    inlinable_.insert(&function);
    const std::size_t size = inlinedSizeOf(function);
    sizes_[&function] = size;
  }

  void prepare(const Function& kernel, Function& form) const {
    if (kernel.scheduledForm != nullptr) {
      for (const Variable* added : llvm::drop_begin(kernel.scheduledForm->parameters, form.parameters.size()))
        form.parameters.push_back(build_.module().add(*added));
    }
    forwardCopies(build_, form.body);
    keepLiveArms(form.body);
    rewriteStmts(form.body, [&](Stmt& stmt, Block& out) { separateFromWait(stmt, out); });
    reduceToForwardJumps(build_, form.body);
    forwardAndTidy(form.body);
    copyChangeableParameters(build_, form);
    forEachStmt(form.body, [](const Stmt& stmt) {
      if (stmt.variable != nullptr) stmt.variable->isConst = false;
    });
  }

  /// Leaves a wait only operands that have no effects.
  void separateFromWait(Stmt& stmt, Block& out) const {
    Expr* wait = hoistedCall(stmt);
    if (wait == nullptr || !wait->callee->isWait()) return out.push_back(&stmt);
    if (calls(*wait, Role::Yield)) wait->operands = {wait->operands.back()};
    if (llvm::any_of(wait->operands, [](const Expr* operand) { return hasEffects(*operand); })) {
      for (Expr*& operand : wait->operands) {
        Variable* kept = build_.variable("operand", operand->type);
        out.push_back(build_.declare(kept, std::exchange(operand, build_.use(kept))));
      }
    }
    out.push_back(&stmt);
  }

  static bool waitsInSwitch(const Block& body) {
    bool found = false;
    forEachStmt(body, [&](const Stmt& stmt) { found |= stmt.is(Kind::Switch) && waitsIn(stmt.body).any; });
    return found;
  }

  bool forwardAndTidy(Block& body) const {
    const bool hasForwarded = forwardAddresses(build_, body);
    return removeUnusedVariables(build_, body) || hasForwarded;
  }

  /// Each step uncovers work for the others: a lambda holds the address of a struct that holds a reference.
  void simplify(Block& body) const {
    bool hasChanged = true;
    for (int round = 0; hasChanged && round < kMostRoundsOfSplitting; ++round) {
      hasChanged = splitRecords(build_, body);
      hasChanged |= splitLiveRanges(build_, body);
      forwardCopies(build_, body);
      hasChanged |= forwardAndTidy(body);
    }
    separateOffsets(build_, body);
  }

  /// Keeps the addresses of shared variables from being constants; see `cu_at_run_time`.
  void reachByPointers(Block& declarations, const Block& body) const {
    llvm::DenseMap<const Variable*, Variable*> pointers;
    for (Stmt* declaration : Block(declarations)) {
      const Variable* shared = declaration->variable;
      declaration->variable = build_.module().add(*shared);
      declaration->variable->name += "_storage";
      Expr* address = build_.addressOf(build_.use(declaration->variable));
      Variable* pointer = pointers[shared] = build_.variable(shared->name, address->type);
      Expr* hidden = build_.callPrimitive("cu_at_run_time", Primitive::Pure, address->type, {address});
      declarations.push_back(build_.declare(pointer, hidden));
    }
    forEachExpr(body, [&](Expr*& expr) {
      if (Variable* pointer = pointers.lookup(expr->variable)) expr = build_.deref(build_.use(pointer));
    });
  }

  /// The runtime gives dynamic shared memory the margin before it.
  void addMargins(Block& declarations, const Function& form) const {
    const auto isShared = [](const Variable* parameter) { return parameter->type->space == Space::Shared; };
    const bool hasStatic = !declarations.empty();
    if (hasStatic) declarations.insert(declarations.begin(), perform("CU2CL_SHARED_MARGIN", {build_.integer(0)}));
    if (hasStatic || llvm::any_of(form.parameters, isShared))
      declarations.push_back(perform("CU2CL_SHARED_MARGIN", {build_.integer(1)}));
  }

  Stmt* perform(const char* name, std::vector<Expr*> arguments = {}) const {
    return build_.evaluate(build_.callPrimitive(name, Primitive::Effect, build_.voidType(), std::move(arguments)));
  }

  Expr* outputOf(const Function& form) const {
    const Variable* output = build_.module().service(Storage::Output);
    return build_.use(*std::ranges::find(form.parameters, output, &Variable::standsFor));
  }

  SpinWatch watchFor(const Function& kernel, const Function& form) const {
    const auto poll = [&](Expr* onlyWaits) {
      Expr* failure = build_.string(waitsForLaterBlock(kernel));
      Expr* givesUp = build_.callPrimitive("cu_poll_in_lanes", Primitive::Effect, build_.boolType(),
                                           {onlyWaits, outputOf(form), failure});
      return build_.branch(givesUp, {build_.stmt(Kind::Return)});
    };
    return {poll, [&] { return perform("cu_resume_lanes", {outputOf(form)}); }};
  }

  Builder build_;
  IndexPassing threadIndices_;
  IndexPassing threadAndBlockIndices_;
  FunctionSet inlinable_;
  llvm::DenseMap<const Function*, std::size_t> sizes_;
};

}  // namespace

void makeLaneForms(Module& module) {
  if (!module.forms.lanes) return;
  LaneFormMaker maker(module);
  for (Function* kernel : module.kernels) {
    const bool waits = kernel->scheduledForm != nullptr;
    if (!waits) kernel->laneForm = Cloner(module).clone(*kernel);
    if (kernel->laneForm == nullptr) continue;
    kernel->laneForm = maker.make(*kernel, *kernel->laneForm);
    if (kernel->laneForm == nullptr && waits)
      kernel->lanes.blockObstacle = {LockstepObstacle::Untraced, kernel->location};
  }
}

}  // namespace cu2cl::passes
