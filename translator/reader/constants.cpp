#include "reader/constants.h"

#include <span>

#include "reader/types.h"

namespace cu2cl::reader {
namespace {

using namespace clang;

/// It follows the initialiser, since Clang gives no value to a whole array in C.
void storeInitializer(const Reading& reading, const Expr& source, const ir::Type& type, std::span<std::uint8_t> bytes) {
  const Expr& expr = *source.IgnoreParens();
  if (isa<ImplicitValueInitExpr>(expr)) return;
  const auto* list = dyn_cast<InitListExpr>(&expr);
  if (list != nullptr && !(type.isRecord() && type.record->isUnion)) {
    for (const auto [position, part] : llvm::enumerate(list->inits())) {
      const ir::Field* field = type.isRecord() ? &type.record->fields[position] : nullptr;
      const ir::Type& partType = field != nullptr ? *field->type : type.isArray() ? *type.element : type;
      storeInitializer(reading, *part, partType,
                       bytes.subspan(field != nullptr ? field->offset : position * partType.size()));
    }
    return;
  }
  Expr::EvalResult result;
  if (!type.isArithmetic() || !expr.EvaluateAsRValue(result, reading.context))
    throw Unsupported("a port's 'constant' variable can hold only numbers, in arrays and structs", expr.getExprLoc());
  const llvm::APInt bits = result.Val.isInt() ? result.Val.getInt() : result.Val.getFloat().bitcastToAPInt();
  llvm::StoreIntToMemory(bits.zext(8 * type.size()), bytes.data(), type.size());
}

}  // namespace

ir::Variable* readConstant(Reading& reading, const VarDecl& decl) {
  const VarDecl* definition = nullptr;
  const Expr* initializer = decl.getAnyInitializer(definition);
  if (initializer == nullptr) throw Unsupported("'" + decl.getName().str() + "' has no value", decl.getLocation());
  if (ir::Variable* known = reading.constants.lookup(definition)) return known;

  std::vector<format::Variable>& described = reading.program.description.variables;
  ir::Variable* variable =
      reading.build.variable(decl.getName().str(), readType(reading, definition->getType(), decl.getLocation()));
  variable->storage = ir::Storage::ReadOnly;
  variable->dataIndex = described.size();
  std::vector<std::uint8_t> bytes(variable->type->size());
  storeInitializer(reading, *initializer, *variable->type, bytes);
  described.push_back({.name = variable->name, .size = bytes.size(), .initialBytes = bytes});
  return reading.constants[definition] = variable;
}

}  // namespace cu2cl::reader
