#include "ir/type.h"

#include <algorithm>
#include <array>
#include <bit>

namespace cu2cl::ir {

std::uint64_t Type::size() const {
  switch (kind) {
  case Kind::Void:
  case Kind::Bool: return 1;
  case Kind::Int:
  case Kind::Float: return bits / 8;
  case Kind::Pointer: return 8;
  case Kind::Array: return count * element->size();
  case Kind::Record: return record->size;
  }
  return 0;
}

std::uint64_t Type::alignment() const {
  const Type* inner = innermost();
  return inner->isRecord() ? inner->record->alignment : inner->size();
}

bool Type::holdsPointers() const {
  const Type* inner = innermost();
  if (!inner->isRecord()) return inner->isPointer();
  return std::ranges::any_of(inner->record->fields, [](const Field& field) { return field.type->holdsPointers(); });
}

std::string scalarName(const Type& type) {
  static constexpr std::array kIntegers = {"char", "short", "int", "long"};
  if (type.isInt()) return (type.isSigned ? "" : "u") + std::string(kIntegers.at(std::countr_zero(type.bits / 8)));
  if (type.isFloat()) return type.bits == 32 ? "float" : "double";
  return type.isBool() ? "bool" : "void";
}

}  // namespace cu2cl::ir
