#include <llvm/ADT/STLExtras.h>

#include "analysis/spin_loops.h"
#include "format/checks.h"
#include "ir/ptx_forms.h"
#include "ir/queries.h"
#include "passes/checks/access_checks.h"
#include "passes/checks/wait_checks.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using namespace format::checks;
using Kind = Expr::Kind;

/// More shared memory than this might not fit on a device once it is padded.
constexpr std::uint64_t kMostPaddedBytes = 24 << 10;

Variable* dynamicSharedOf(const Function& kernel) {
  const auto found = llvm::find_if(kernel.parameters, [](const Variable* parameter) {
    return parameter->standsFor != nullptr && parameter->standsFor->storage == Storage::DynamicShared;
  });
  return found != kernel.parameters.end() ? *found : nullptr;
}

/// Whether it may write shared memory where no check sees it.
bool writesUnseen(const Expr& expr) {
  if (!expr.is(Kind::Call) || !expr.callee->isPrimitive()) return false;
  if (calls(expr, Role::SharedAt)) return true;
  if (expr.callee->primitive == Primitive::Pure) return false;
  return llvm::any_of(llvm::enumerate(expr.operands), [&](const auto& operand) {
    const Type& type = *operand.value()->type;
    const format::Use use = expr.callee->row->useOf(operand.index());
    return type.space == Space::Shared && !type.toConst && (use == format::Use::None || use == format::Use::Any);
  });
}

/// What the checks can follow in the kernel's shared memory without a false alarm.
unsigned watchesFor(Function& kernel, const analysis::SpinLoops& spins) {
  bool hasOtherOrder = false;
  bool hasUnseenWrites = false;
  bool hasAssembly = false;
  bool hasSharedAddresses = false;
  for (const Function* function : reachableFrom({&kernel})) {
    hasOtherOrder |= !spins.in(*function).empty();
    forEachStmt(function->body, [&](const Stmt& stmt) {
      hasAssembly |= stmt.is(Stmt::Kind::Asm);
      if (!portableFormBefore(stmt)) return;
      forEachExpr(stmt.body, [&](const Expr* expr) { hasOtherOrder |= calls(*expr, Role::Barrier); });
    });
    forEachExpr(function->body, [&](const Expr* expr) {
      hasOtherOrder |= calls(*expr, Role::NamedBarrier);
      hasUnseenWrites |= writesUnseen(*expr);
      hasSharedAddresses |= calls(*expr, Role::ToAddress) && expr->operands[0]->type->space == Space::Shared;
    });
  }
  if (hasUnseenWrites || (hasAssembly && hasSharedAddresses)) return 0;
  return kWatchesUnset | (hasOtherOrder ? 0 : kWatchesRaces);
}

/// A pointer that runs off one array must not be in the next at once. Returns the bytes that were added.
std::uint32_t padSharedArrays(const Builder& build, const Function& kernel) {
  const std::vector<Variable*> variables = sharedVariablesOf(kernel);
  std::uint64_t total = 0;
  for (const Variable* variable : variables) total += variable->type->size();
  if (total > kMostPaddedBytes || dynamicSharedOf(kernel) != nullptr) return 0;
  std::uint32_t added = 0;
  for (Variable* variable : variables) {
    if (!variable->type->isArray() || variable->type->count < 2) continue;
    const Type* original = variable->type;
    variable->type = build.arrayOf(original->element, original->count + 1);
    variable->extents.clear();
    added += original->element->size();
    forEachExpr(kernel.body, [&](Expr*& expr) {
      if (expr->variable == variable) expr->type = variable->type;
      if (expr->is(Kind::AddressOf) && expr->operands[0]->variable == variable)
        expr = build.cast(expr->type, build.addressOf(expr->operands[0]));
    });
  }
  return added;
}

/// The place of the thread in its block, or of the block in the grid, as one number.
Expr* rankOf(const Builder& build, const char* index, Primitive kind, const char* size) {
  const auto along = [&](const char* name, Primitive ownKind, int axis) {
    return build.cast(build.u64(), build.callPrimitive(name, ownKind, build.u64(), {build.integer(axis)}));
  };
  Expr* rank = along(index, kind, 2);
  for (const int axis : {1, 0}) {
    Expr* scaled = build.binary(Op::Multiply, rank, along(size, Primitive::Pure, axis));
    rank = build.binary(Op::Add, scaled, along(index, kind, axis));
  }
  return rank;
}

/// One thread finds a record for the block and lists its shared memory there, while the others wait.
Block startOfBlock(Checker& checker, const Function& kernel, unsigned watches) {
  const Builder& build = checker.build();
  Block first = {checker.perform("cu_check_open_block", {checker.word(watches)})};
  const auto list = [&](Expr* start, std::uint64_t size) {
    first.push_back(checker.perform("cu_check_add_shared", {start, checker.word(size)}));
  };
  for (Variable* variable : sharedVariablesOf(kernel))
    list(build.addressOf(build.use(variable)), variable->type->size());
  if (Variable* dynamic = dynamicSharedOf(kernel)) list(build.use(dynamic), kDynamicSize);
  Expr* rank = rankOf(build, "get_local_id", Primitive::ThreadIndex, "get_local_size");
  return {build.branch(build.binary(Op::Equal, rank, build.zero(rank->type)), std::move(first)),
          build.evaluate(build.callPrimitive("cu_syncthreads", Primitive::Barrier, build.voidType(), {})),
          checker.perform("cu_check_join_block")};
}

void leaveBlockAtEachEnd(Checker& checker, Function& kernel) {
  rewriteStmts(kernel.body, [&](Stmt& stmt, Block& out) {
    if (stmt.is(Stmt::Kind::Return)) out.push_back(checker.perform("cu_check_leave_block"));
    out.push_back(&stmt);
  });
  kernel.body.push_back(checker.perform("cu_check_leave_block"));
}

void addPrologue(Checker& checker, Function& kernel, unsigned watches, bool waits) {
  const Builder& build = checker.build();
  const Type* launch = build.module().libraryType("cu_checks");
  Variable* parameter =
      kernel.parameters.emplace_back(build.variable("checks", build.pointerTo(launch, Space::Global)));
  parameter->standsFor = build.module().add(Variable{.name = "checks", .type = launch, .storage = Storage::Checks});
  Block prologue = {checker.perform(
      "cu_check_start", {build.use(parameter), rankOf(build, "get_local_id", Primitive::ThreadIndex, "get_local_size"),
                         rankOf(build, "get_group_id", Primitive::Pure, "get_num_groups")})};
  if (waits || !sharedVariablesOf(kernel).empty() || dynamicSharedOf(kernel) != nullptr) {
    leaveBlockAtEachEnd(checker, kernel);
    llvm::append_range(prologue, startOfBlock(checker, kernel, watches));
  }
  const auto isShared = [](const Stmt* stmt) { return stmt->variable && stmt->variable->storage == Storage::Shared; };
  Block body;
  llvm::copy_if(kernel.body, std::back_inserter(body), isShared);
  llvm::append_range(body, prologue);
  std::ranges::remove_copy_if(kernel.body, std::back_inserter(body), isShared);
  kernel.body = std::move(body);
}

/// A check hides what its result points into, such as a union.
void allowAllPunning(const Builder& build, Function& kernel) {
  kernel.aliasing.pointers = true;
  kernel.aliasing.scalars.insert({build.boolType(), build.floatType(32), build.floatType(64)});
  for (const unsigned bits : {16, 32, 64})
    kernel.aliasing.scalars.insert({build.intType(bits, true), build.intType(bits, false)});
}

}  // namespace

void addChecks(Module& module) {
  if (!module.forms.checks) return;
  const analysis::SpinLoops spins(module);
  llvm::DenseMap<const Function*, unsigned> watches;
  for (Function* kernel : module.kernels) watches[kernel] = watchesFor(*kernel, spins);

  Checker checker(module);
  AccessChecks accesses(checker);
  WaitChecks waits(checker);
  for (Function* function : functionsOf(module)) {
    checker.enter(*function);
    waits.add();
    accesses.add();
    if (function->isKernel) addPrologue(checker, *function, watches[function], waits.waits(*function));
    checker.leave();
  }
  for (Function* kernel : module.kernels) {
    allowAllPunning(checker.build(), *kernel);
    kernel->checks = {.sites = checker.sites(),
                      .sharedGranule = watches[kernel] != 0 ? accesses.sharedGranule() : 0,
                      .sharedPadding = padSharedArrays(checker.build(), *kernel)};
  }
}

}  // namespace cu2cl::passes
