#include "ir/type.h"

#include <algorithm>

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

}  // namespace cu2cl::ir
