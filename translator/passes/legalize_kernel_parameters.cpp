#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

bool holdsPointerOrBool(const Type* type) {
  type = type->innermost();
  if (!type->isRecord()) return type->isPointer() || type->isBool();
  return llvm::any_of(type->record->fields, [](const Field& field) { return holdsPointerOrBool(field.type); });
}

class Legalizer {
 public:
  explicit Legalizer(Module& module) : build_(module) {}

  void legalize(Function& kernel) {
    Block prologue;
    for (Variable*& parameter : kernel.parameters) {
      const Type* carrier = carrierFor(parameter->type);
      if (carrier == nullptr) continue;
      Variable* original = std::exchange(parameter, build_.variable(parameter->name + "_bits", carrier));
      parameter->standsFor = std::exchange(original->standsFor, nullptr);
      prologue.push_back(build_.declare(original, unpack(parameter, original->type)));
    }
    kernel.body.insert(kernel.body.begin(), prologue.begin(), prologue.end());
  }

 private:
  /// Null if the type is allowed as it is.
  const Type* carrierFor(const Type* type) {
    if (type->isBool()) return build_.u8();
    if (type->isPointer())
      return type->element->innermost()->isPointer() ? build_.withElement(type, build_.voidType()) : nullptr;
    if (!holdsPointerOrBool(type)) return nullptr;
    const Type*& carrier = carriers_[type];
    if (carrier == nullptr) {
      const Record& record = *type->record;
      const Type* word = build_.intType(8 * std::min<std::uint64_t>(record.alignment, 8), false);
      carrier = build_.recordType(
          build_.module().add(Record{.name = record.name + "_bits",
                                     .fields = {{"words", build_.arrayOf(word, record.size / word->size())}},
                                     .size = record.size,
                                     .alignment = record.alignment}));
    }
    return carrier;
  }

  Expr* unpack(Variable* carrier, const Type* type) const {
    if (!type->isRecord()) return build_.cast(type, build_.use(carrier), true);
    type->record->mayAlias = true;
    return build_.deref(build_.cast(build_.pointerTo(type, Space::Private), build_.addressOf(build_.use(carrier))));
  }

  Builder build_;
  llvm::DenseMap<const Type*, const Type*> carriers_;
};

}  // namespace

void legalizeKernelParameters(Module& module) {
  Legalizer legalizer(module);
  for (Function* kernel : module.kernels) legalizer.legalize(*kernel);
}

}  // namespace cu2cl::passes
