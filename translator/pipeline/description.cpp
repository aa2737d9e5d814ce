#include "pipeline/description.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include "analysis/stored_pointers.h"
#include "analysis/unrolled_bounds.h"
#include "ir/ptx_forms.h"
#include "ir/queries.h"
#include "ir/thread_state.h"
#include "ir/walk.h"

namespace cu2cl::pipeline {
namespace {

using namespace ir;
using ParameterKind = format::Parameter::Kind;

format::Parameter describe(const Variable& parameter) {
  format::Parameter result{.name = parameter.name, .size = static_cast<std::uint32_t>(parameter.type->size())};
  if (parameter.standsFor == nullptr) {
    result.kind = parameter.type->isPointer() ? ParameterKind::Pointer : ParameterKind::Value;
    return result;
  }
  switch (parameter.standsFor->storage) {
  case Storage::DynamicShared: result.kind = ParameterKind::DynamicShared; break;
  case Storage::Output: result.kind = ParameterKind::Output; break;
  case Storage::Checks: result.kind = ParameterKind::Checks; break;
  case Storage::Heap: result.kind = ParameterKind::Heap; break;
  default: result.kind = ParameterKind::Variable; result.variable = parameter.standsFor->dataIndex;
  }
  return result;
}

bool hasNativeOnlyPtx(const Block& block) {
  return llvm::any_of(block, [](const Stmt* stmt) {
    if (nativeFormSince(*stmt)) return false;
    return stmt->is(Stmt::Kind::Asm) || hasNativeOnlyPtx(stmt->body) || hasNativeOnlyPtx(stmt->otherwise);
  });
}

std::vector<format::Feature> featuresOf(Function* kernel) {
  std::set<format::Feature> features;
  for (const Function* function : reachableFrom({kernel})) {
    forEachExpr(function->body, [&](Expr* expr) {
      if (expr->type->isFloat() && expr->type->bits == 64) features.insert(format::Feature::Double);
      if (expr->callee != nullptr && expr->callee->isPrimitive() && expr->callee->row->needs)
        features.insert(*expr->callee->row->needs);
    });
    if (analysis::mayReadStoredPointer(*function)) features.insert(format::Feature::StoredPointers);
    if (hasNativeOnlyPtx(function->body)) features.insert(format::Feature::InlinePtx);
  }
  // A child's arguments travel through memory.
  if (features.contains(format::Feature::Children)) features.insert(format::Feature::StoredPointers);
  return {features.begin(), features.end()};
}

void describePrivateMemory(Function* kernel, format::Kernel& description) {
  struct Need {
    std::uint64_t bytes = 0;
    std::uint32_t callStacks = 0;
  };
  llvm::DenseMap<const Function*, Need> needs;
  for (const Function* function : reachableFrom({kernel})) {
    Need need;
    for (const Function* callee : calleesOf(*function)) {
      need.bytes = std::max(need.bytes, needs.lookup(callee).bytes);
      need.callStacks = std::max(need.callStacks, needs.lookup(callee).callStacks);
    }
    forEachStmt(function->body, [&](const Stmt& stmt) {
      if (!stmt.is(Stmt::Kind::Declare) || stmt.variable->storage != Storage::Private) return;
      need.bytes += stmt.variable->type->size();
      need.callStacks += isCallStack(*stmt.variable) ? 1 : 0;
    });
    needs[function] = need;
  }
  description.privateBytes = needs[kernel].bytes;
  description.callStacks = needs[kernel].callStacks;
}

void describeLaneForm(const Function& form, format::Kernel& description) {
  description.laneEntry = form.name;
  forEachStmt(form.body, [&](const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Declare) && isStoredByLane(*stmt.variable))
      description.laneBytes += stmt.variable->type->size();
  });
}

void describeSoftDoubleForms(Function& kernel, format::Kernel& description) {
  std::vector<Function*> forms = kernel.twins();
  forms.push_back(&kernel);
  for (const Function* form : forms) {
    if (form->softDoubleForm != nullptr)
      description.softDoubleForms.push_back({form->name, form->softDoubleForm->name});
  }
}

std::string placeIn(const format::Kernel& kernel, const std::vector<std::string>& files, Location location) {
  if (location.file >= files.size() || location.line == 0) return kernel.location;
  return files[location.file] + ':' + std::to_string(location.line);
}

void allowSpecializing(Function& kernel, format::Kernel& description) {
  const std::optional<MemoryUse>& use = kernel.lanes.memory;
  if (!use) return;
  description.maySpecialize = true;
  for (auto [parameter, described] : llvm::zip_equal(kernel.parameters, description.parameters)) {
    const Type& type = *parameter->type;
    described.isInteger = type.isInt() && !parameter->isVolatile;
    described.boundsUnrolling = described.isInteger && analysis::mayBoundUnrolledLoop(kernel, *parameter);
    described.isReal = type.isFloat() && type.size() >= sizeof(float) && !parameter->isVolatile;
    if (described.kind != ParameterKind::Pointer && described.kind != ParameterKind::Variable) continue;
    described.isConstant = parameter->standsFor != nullptr && parameter->standsFor->storage == Storage::ReadOnly;
    described.isWritten = use->written.contains(parameter);
    const bool mayCarryMessages = use->isOpen || (use->synchronizes && described.isWritten);
    described.mayBeRestrict = !mayCarryMessages && !parameter->isRestrict;
  }
}

/// Its threads must have nothing to do with each other. Only its own body may ask which block this is, and must.
bool mayShareGroup(Function& kernel, const format::Kernel& description) {
  if (!description.maySpecialize || !description.foldingEntry.empty() || kernel.lanes.spins) return false;
  if (description.staticSharedBytes != 0) return false;
  const auto isPlain = [](const format::Parameter& parameter) { return parameter.kind <= ParameterKind::Variable; };
  if (!llvm::all_of(description.parameters, isPlain)) return false;
  return llvm::none_of(reachableFrom({&kernel}), [&](const Function* function) {
    bool asks = false;
    forEachExpr(function->body, [&](const Expr* expr) { asks |= calls(*expr, Role::BlockIndex); });
    bool hasPtx = false;
    forEachStmt(function->body, [&](const Stmt& stmt) { hasPtx |= stmt.is(Stmt::Kind::Asm); });
    return hasPtx || asks != (function == &kernel);
  });
}

}  // namespace

std::vector<format::Parameter> describeOwnParameters(const Function& kernel) {
  std::vector<format::Parameter> described;
  for (const Variable* parameter : kernel.parameters) {
    if (parameter->standsFor != nullptr) break;
    const Type& type = *parameter->type;
    described.push_back(describe(*parameter));
    if (type.alignment() != type.size()) described.back().alignment = type.alignment();
  }
  return described;
}

void describe(Function& kernel, format::Kernel& description) {
  description.entry = kernel.name;
  if (kernel.waits) description.foldingEntry = format::kOmittedEntry;
  if (const Function* scheduled = kernel.scheduledForm) {
    description.foldingEntry = scheduled->name;
    for (const Variable* added : llvm::drop_begin(scheduled->parameters, kernel.parameters.size()))
      description.scheduledParameters.push_back(describe(*added));
  }
  if (kernel.needs != Threading::WorkGroups) description.scheduledEntry = description.foldingEntry;
  description.suitsLockstep = kernel.needs == Threading::Warps;
  if (kernel.subGroupForm != nullptr) description.subGroupEntry = kernel.subGroupForm->name;
  describeSoftDoubleForms(kernel, description);
  description.confinesPointers = llvm::none_of(
      reachableFrom({&kernel}), [](const Function* function) { return analysis::mayStorePointer(*function); });
  for (const Variable* parameter : kernel.parameters) description.parameters.push_back(describe(*parameter));
  allowSpecializing(kernel, description);
  description.features = featuresOf(&kernel);
  describePrivateMemory(&kernel, description);
  description.branchesWithBarriers = kernel.branchesWithBarriers;
  description.maxThreads = kernel.maxThreads;
  description.minBlocks = kernel.minBlocks;
  for (const Stmt* stmt : kernel.body) {
    if (stmt->variable == nullptr || stmt->variable->storage != Storage::Shared) continue;
    const Type& type = *stmt->variable->type;
    description.staticSharedBytes = llvm::alignTo(description.staticSharedBytes, type.alignment()) + type.size();
  }
  description.mayShareGroup = mayShareGroup(kernel, description);
}

void describeLanes(const Function& kernel, const std::vector<std::string>& files, format::Kernel& description) {
  // In the order of `LockstepObstacle::Kind`.
  static constexpr std::array kObstacles = {
      "a named barrier",
      "threads that may wait for each other on different paths",
      "a loop that may wait for a thread beside it",
      "waits in code that is too large or too tangled to analyse",
      "threads that pass by a wait, and may then do what it waits for",
  };
  const auto textOf = [&](Location location) { return placeIn(description, files, location); };
  const LaneFacts& facts = kernel.lanes;
  description.laneRaces = facts.verdict;
  for (const LaneRace& race : facts.races) description.racingLines.push_back(textOf(race.later));
  const auto explain = [&](const std::optional<LockstepObstacle>& obstacle) {
    return obstacle ? kObstacles.at(obstacle->kind) + (" at " + textOf(obstacle->location)) : "";
  };
  description.lockstepObstacle = explain(facts.lockstepObstacle);
  description.laneObstacle = explain(facts.blockObstacle);
  if (kernel.laneForm != nullptr) describeLaneForm(*kernel.laneForm, description);
  if (kernel.lockstepForm != nullptr) description.lockstepEntry = kernel.lockstepForm->name;
  description.spins = facts.spins;
  description.multipliesInUnison = facts.multipliesInUnison;
  description.mergesBlocks = facts.mergesBlocks;
  description.hidesFragments = facts.hidesFragments;
}

void describeChecks(const Function& kernel, const std::vector<std::string>& files, format::Kernel& description) {
  if (kernel.checks.sites.empty()) return;
  for (const Location site : kernel.checks.sites) description.checkedLines.push_back(placeIn(description, files, site));
  description.checkedGranule = kernel.checks.sharedGranule;
  description.staticSharedBytes -= kernel.checks.sharedPadding;
}

std::string signatureOf(const Function& kernel) {
  std::string signature;
  for (const Variable* parameter : kernel.parameters) {
    if (parameter->standsFor != nullptr) break;
    const Type& type = *parameter->type;
    signature += (type.isPointer() ? 'p' : type.isFloat() ? 'f' : 'b') + std::to_string(type.size()) + ' ';
  }
  return signature;
}

std::vector<format::LineOrigin> describeLines(const opencl::Source& source) {
  std::vector<format::LineOrigin> lines;
  for (const auto& [line, origin] : source.origins) {
    const bool continues = !lines.empty() && lines.back().file == origin.file && lines.back().sourceLine == origin.line;
    if (!continues) lines.push_back({line, origin.file, origin.line});
  }
  return lines;
}

}  // namespace cu2cl::pipeline
