#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

/// A driver may align a struct argument no further, whatever its type asks.
constexpr std::uint64_t kArgumentAlignment = 8;

/// OpenCL forbids pointers and `bool` in an argument, and a driver may misread a field that is not aligned.
bool isUnfitForArgument(const Type* type) {
  type = type->innermost();
  if (!type->isRecord()) return type->isPointer() || type->isBool();
  return type->record->isPacked ||
         llvm::any_of(type->record->fields, [](const Field& field) { return isUnfitForArgument(field.type); });
}

class Legalizer {
 public:
  explicit Legalizer(Module& module) : build_(module) {}

  void legalize(Function& kernel) {
    // A driver may give all work-items the same copy of a struct argument.
    const llvm::DenseSet<const Variable*> changeable = changeableVariables(kernel.body);
    Block prologue;
    for (Variable*& parameter : kernel.parameters) {
      const Type* carrier = carrierFor(parameter->type, changeable.contains(parameter));
      if (carrier == nullptr) continue;
      Variable* original = std::exchange(parameter, build_.variable(parameter->name + "_bits", carrier));
      parameter->standsFor = std::exchange(original->standsFor, nullptr);
      if (kernel.lanes.memory && kernel.lanes.memory->written.contains(original))
        kernel.lanes.memory->written.insert(parameter);
      unpack(parameter, original, prologue);
    }
    kernel.body.insert(kernel.body.begin(), prologue.begin(), prologue.end());
  }

 private:
  /// Null if the type is allowed as it is.
  const Type* carrierFor(const Type* type, bool mayChange) {
    if (type->isBool()) return build_.u8();
    if (type->isPointer())
      return type->element->innermost()->isPointer() ? build_.withElement(type, build_.voidType()) : nullptr;
    const bool needsCopy = mayChange || isUnfitForArgument(type) || type->alignment() > kArgumentAlignment;
    if (!type->isRecord() || !needsCopy) return nullptr;
    const Type*& carrier = carriers_[type];
    if (carrier == nullptr) {
      const Record& record = *type->record;
      const Type* word = build_.intType(8 * std::min(record.alignment, kArgumentAlignment), false);
      carrier = build_.recordType(
          build_.module().add(Record{.name = record.name + "_bits",
                                     .fields = {{"words", build_.arrayOf(word, record.size / word->size())}},
                                     .size = record.size,
                                     .alignment = word->size()}));
    }
    return carrier;
  }

  void unpack(Variable* carrier, Variable* original, Block& out) const {
    const Type* type = original->type;
    out.push_back(build_.declare(original, type->isRecord() ? nullptr : build_.cast(type, build_.use(carrier), true)));
    if (!type->isRecord()) return;
    out.push_back(build_.evaluate(
        build_.copyBytes(build_.addressOf(build_.use(original)), build_.addressOf(build_.use(carrier)), type->size())));
  }

  Builder build_;
  llvm::DenseMap<const Type*, const Type*> carriers_;
};

}  // namespace

void legalizeKernelParameters(Module& module) {
  Legalizer legalizer(module);
  for (Function* function : functionsOf(module)) {
    if (function->isKernel) legalizer.legalize(*function);
  }
}

}  // namespace cu2cl::passes
