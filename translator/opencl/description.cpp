#include "opencl/description.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include "ir/ptx_forms.h"
#include "ir/queries.h"
#include "ir/thread_state.h"
#include "ir/walk.h"
#include "opencl/memory_use.h"
#include "opencl/stored_pointers.h"

namespace cu2cl::opencl {
namespace {

using namespace ir;
using ParameterKind = module::Parameter::Kind;

module::Parameter describe(const Variable& parameter) {
  module::Parameter result{.name = parameter.name, .size = static_cast<std::uint32_t>(parameter.type->size())};
  if (parameter.standsFor == nullptr) {
    result.kind = parameter.type->isPointer() ? ParameterKind::Pointer : ParameterKind::Value;
    return result;
  }
  switch (parameter.standsFor->storage) {
  case Storage::DynamicShared: result.kind = ParameterKind::DynamicShared; break;
  case Storage::Output: result.kind = ParameterKind::Output; break;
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

bool makesChild(const Expr& expr) {
  return expr.is(Expr::Kind::Call) && (expr.callee->name == "cu_launch" || expr.callee->name == "cu_transfer");
}

std::vector<module::Feature> featuresOf(Function* kernel) {
  std::set<module::Feature> features;
  for (const Function* function : reachableFrom({kernel})) {
    forEachExpr(function->body, [&](Expr* expr) {
      if (expr->type->isFloat() && expr->type->bits == 64) features.insert(module::Feature::Double);
      if (expr->callee != nullptr && expr->callee->name == kDynamicSharedSize)
        features.insert(module::Feature::DynamicSharedSize);
      if (makesChild(*expr)) features.insert({module::Feature::StoredPointers, module::Feature::Children});
    });
    if (mayReadStoredPointer(*function)) features.insert(module::Feature::StoredPointers);
    if (hasNativeOnlyPtx(function->body)) features.insert(module::Feature::InlinePtx);
  }
  return {features.begin(), features.end()};
}

void describePrivateMemory(Function* kernel, module::Kernel& description) {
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

void allowSpecializing(Function& kernel, module::Kernel& description) {
  const std::optional<MemoryUse> use = memoryUseOf(kernel);
  if (!use) return;
  description.maySpecialize = true;
  for (auto [parameter, described] : llvm::zip_equal(kernel.parameters, description.parameters)) {
    const Type& type = *parameter->type;
    described.isInteger = type.isInt() && !parameter->isVolatile;
    described.isReal = type.isFloat() && type.size() >= sizeof(float) && !parameter->isVolatile;
    if (described.kind != ParameterKind::Pointer && described.kind != ParameterKind::Variable) continue;
    described.isWritten = use->written.contains(parameter);
    described.mayBeRestrict = use->allowsRestrict(parameter) && !parameter->isRestrict;
  }
}

}  // namespace

void describe(Function& kernel, module::Kernel& description) {
  description.entry = kernel.name;
  if (const Function* scheduled = kernel.scheduledForm) {
    description.foldingEntry = scheduled->name;
    if (kernel.needs != Threading::WorkGroups) description.scheduledEntry = scheduled->name;
    description.suitsLockstep = kernel.needs == Threading::Warps;
    for (const Variable* added : llvm::drop_begin(scheduled->parameters, kernel.parameters.size()))
      description.scheduledParameters.push_back(describe(*added));
  }
  for (const Variable* parameter : kernel.parameters) description.parameters.push_back(describe(*parameter));
  allowSpecializing(kernel, description);
  description.features = featuresOf(&kernel);
  describePrivateMemory(&kernel, description);
  description.maxThreads = kernel.maxThreads;
  for (const Stmt* stmt : kernel.body) {
    if (stmt->variable == nullptr || stmt->variable->storage != Storage::Shared) continue;
    const Type& type = *stmt->variable->type;
    description.staticSharedBytes = llvm::alignTo(description.staticSharedBytes, type.alignment()) + type.size();
  }
}

std::vector<module::LineOrigin> describeLines(const Source& source) {
  std::vector<module::LineOrigin> lines;
  for (const auto& [line, origin] : source.origins) {
    const bool continues = !lines.empty() && lines.back().file == origin.file && lines.back().sourceLine == origin.line;
    if (!continues) lines.push_back({line, origin.file, origin.line});
  }
  return lines;
}

}  // namespace cu2cl::opencl
