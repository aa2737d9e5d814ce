#include "frontend/types.h"

#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include <numeric>

#include "frontend/int128.h"
#include "frontend/names.h"
#include "frontend/unsupported.h"

namespace cu2cl::frontend {

using namespace clang;
using Role = ir::Field::Role;

struct Types::Part {
  const Decl* source = nullptr;
  ir::Field field;
  bool isEmpty = false;
  std::size_t order = 0;
};

const ir::Type* Types::lower(QualType type) {
  type = type.getCanonicalType();
  if (const auto* builtin = type->getAs<BuiltinType>()) return lowerBuiltin(*builtin);
  if (type->isPointerType() || type->isReferenceType()) return pointerTo(type->getPointeeType());
  if (const auto* enumeration = type->getAs<EnumType>()) return lower(enumeration->getDecl()->getIntegerType());
  if (const RecordDecl* record = type->getAsRecordDecl()) return lower(*record);
  if (type->isMemberPointerType()) return type->isMemberFunctionPointerType() ? methodPointer() : build_.i64();
  if (const auto* complex = type->getAs<ComplexType>(); complex != nullptr && context_.getTypeSize(type) <= 128)
    return complexOf(complex->getElementType());
  if (type->isVariableArrayType()) throw Unsupported("device code cannot have variable-length arrays");
  if (const ArrayType* array = context_.getAsArrayType(type)) {
    const auto* sized = dyn_cast<ConstantArrayType>(array);
    return build_.arrayOf(lower(array->getElementType()), sized != nullptr ? sized->getZExtSize() : 0);
  }
  throw Unsupported("the type '" + type.getAsString() + "' cannot be translated");
}

const ir::Type* Types::lowerBuiltin(const BuiltinType& type) {
  if (type.isVoidType()) return build_.voidType();
  if (type.isBooleanType()) return build_.boolType();
  if (type.isNullPtrType()) return build_.pointerTo(build_.voidType());
  if (type.getKind() == BuiltinType::Float) return build_.floatType(32);
  // As under nvcc, the device computes with a long double as with a double.
  if (type.getKind() == BuiltinType::Double || type.getKind() == BuiltinType::LongDouble) return build_.floatType(64);
  if (type.isInteger()) {
    const std::uint64_t bits = context_.getTypeSize(&type);
    return bits == 128 ? int128::type(build_, type.isSignedInteger()) : build_.intType(bits, type.isSignedInteger());
  }
  throw Unsupported("the type '" + QualType(&type, 0).getAsString() + "' cannot be translated");
}

const ir::Type* Types::pointerTo(QualType pointee) {
  if (pointee->isFunctionType()) return build_.u64();
  const QualType element = context_.getBaseElementType(pointee);
  const CXXRecordDecl* record = element->getAsCXXRecordDecl();
  const bool isMutable = record != nullptr && record->hasDefinition() && record->hasMutableFields();
  return build_.module().intern({.kind = ir::Type::Kind::Pointer,
                                 .element = storageFor(pointee),
                                 .toConst = element.isConstQualified() && !isMutable,
                                 .toVolatile = element.isVolatileQualified()});
}

/// A type that the device cannot compute with may still lie in a struct or behind a pointer, as mere bytes.
const ir::Type* Types::storageFor(QualType type) {
  const QualType element = context_.getBaseElementType(type);
  const auto* complex = element->getAs<ComplexType>();
  const QualType number = complex != nullptr ? complex->getElementType() : element;
  const bool isInteger = element->isIntegerType() && !element->isBitIntType();
  const bool hasOddWidth = (!isInteger && number->isArithmeticType() && context_.getTypeSize(number) > 64) ||
                           (number->isRealFloatingType() && context_.getTypeSize(number) < 32);
  if (!hasOddWidth && !element->isVectorType() && !element->isAtomicType()) return lower(type);
  return build_.arrayOf(build_.u8(), context_.getTypeSizeInChars(type).getQuantity());
}

const ir::Type* Types::lower(const RecordDecl& record) {
  if (ir::Record* known = records_.lookup(record.getCanonicalDecl())) return build_.recordType(known);
  // CUDA's vector types would otherwise take the names of OpenCL's.
  const bool isOurs =
      notes_.isLibrary(record.getLocation()) && record.getDeclContext()->getRedeclContext()->isTranslationUnit();
  ir::Record* result = build_.module().add(ir::Record{.name = (isOurs ? "cuda_" : "") + nameOf(record)});
  records_[record.getCanonicalDecl()] = result;
  result->isOpaque = record.getDefinition() == nullptr;
  if (!result->isOpaque) layOut(*record.getDefinition(), *result);
  if (llvm::all_of(result->fields, [](const ir::Field& field) { return field.role == Role::Overlaid; })) {
    result->fields.push_back({"unused", build_.arrayOf(build_.u8(), result->size), 0, Role::Padding});
  }
  return build_.recordType(result);
}

std::vector<Types::Part> Types::partsOf(const RecordDecl& record) {
  const ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
  std::vector<Part> parts;
  llvm::DenseMap<const FieldDecl*, std::string> captureNames;
  auto addBase = [&](const CXXRecordDecl* base, CharUnits offset, Role role) {
    const ir::Type* type = lower(*base);
    type->record->isBase = true;
    const std::string name = cast<CXXRecordDecl>(record).getNumBases() == 1 ? "base" : plainName(*base, "base");
    parts.push_back({base->getCanonicalDecl(),
                     {name, type, static_cast<std::uint64_t>(offset.getQuantity()), role},
                     base->isEmpty()});
  };
  if (const auto* cxx = dyn_cast<CXXRecordDecl>(&record)) {
    if (layout.hasOwnVFPtr()) parts.push_back({nullptr, {"dynamic_type", build_.u64()}});
    for (const CXXBaseSpecifier& specifier : cxx->bases()) {
      const CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
      if (specifier.isVirtual()) continue;
      addBase(base, layout.getBaseClassOffset(base),
              base->isEmpty() || base->getNumVBases() > 0 ? Role::Overlaid : Role::Base);
    }
    for (const CXXBaseSpecifier& specifier : cxx->vbases()) {
      const CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
      addBase(base, layout.getVBaseClassOffset(base), Role::Overlaid);
    }
    if (cxx->isLambda()) {
      for (auto [field, capture] : llvm::zip(cxx->fields(), cxx->captures())) {
        captureNames[field] = capture.capturesVariable() ? plainName(*capture.getCapturedVar(), "capture") : "outer";
      }
    }
  }
  for (const FieldDecl* member : record.fields()) {
    if (member->isBitField()) continue;
    const bool takesNoRoom = member->isZeroSize(context_);
    const std::string name = captureNames.contains(member) ? captureNames[member] : plainName(*member, "unnamed");
    parts.push_back({member,
                     {name, storageFor(member->getType()), layout.getFieldOffset(member->getFieldIndex()) / 8,
                      takesNoRoom ? Role::Overlaid : Role::Data,
                      context_.getBaseElementType(member->getType()).isVolatileQualified()},
                     takesNoRoom});
  }
  for (auto [order, part] : llvm::enumerate(parts)) part.order = order;
  llvm::sort(parts, [](const Part& a, const Part& b) {
    return std::pair(a.field.offset, a.order) < std::pair(b.field.offset, b.order);
  });
  return parts;
}

void Types::layOut(const RecordDecl& source, ir::Record& record) {
  const ASTRecordLayout& layout = context_.getASTRecordLayout(&source);
  record.size = layout.getSize().getQuantity();
  record.alignment = layout.getAlignment().getQuantity();
  record.isUnion = source.isUnion();
  std::vector<Part> parts = partsOf(source);

  // C++ puts later members into the tail padding of a base, which C cannot say.
  bool isIrregular = llvm::any_of(source.fields(), [](const FieldDecl* member) { return member->isBitField(); });
  std::uint64_t limit = record.size;
  for (Part& part : llvm::reverse(parts)) {
    ir::Field& field = part.field;
    if (field.offset + field.type->size() > limit) field.role = Role::Overlaid;
    if (!part.isEmpty && !record.isUnion) limit = field.offset;
    const bool isMisaligned = field.offset % field.type->alignment() != 0 || field.type->alignment() > record.alignment;
    record.isPacked |= field.role != Role::Overlaid && isMisaligned;
    isIrregular |= field.role == Role::Overlaid && !part.isEmpty;
  }
  if (isIrregular) irregular_.insert(&record);

  // No hole is left to C. A driver may lose bytes when it copies a record with holes, or a union of such.
  std::uint64_t end = 0;
  auto padTo = [&](std::uint64_t offset) {
    if (end >= offset) return;
    const std::uint64_t start = record.isUnion ? 0 : end;
    const std::uint64_t unit = isIrregular || record.isPacked
                                   ? 1
                                   : std::gcd(std::gcd(start, offset), std::min<std::uint64_t>(record.alignment, 4));
    record.fields.push_back({isIrregular ? "bytes" : "padding",
                             build_.arrayOf(build_.intType(8 * unit, false), (offset - start) / unit), start,
                             Role::Padding});
  };
  for (const Part& part : parts) {
    if (part.field.role != Role::Overlaid) {
      padTo(part.field.offset);
      end = std::max(end, part.field.offset + part.field.type->size());
    }
    fields_[{&record, part.source}] = &record.fields.emplace_back(part.field);
    if (part.source != nullptr && (isa<CXXRecordDecl>(part.source) || part.source->hasAttr<NoUniqueAddressAttr>()))
      overlappable_.insert(&record.fields.back());
  }
  padTo(record.size);
}

const ir::Field* Types::fieldOf(const FieldDecl& member) {
  const ir::Record* owner = lower(*member.getParent())->record;
  return fields_.lookup({owner, &member});
}

const ir::Field* Types::fieldOf(const CXXRecordDecl& derived, const CXXRecordDecl& base) {
  const ir::Record* owner = lower(derived)->record;
  return fields_.lookup({owner, base.getCanonicalDecl()});
}

bool Types::isPlain(const RecordDecl& record) {
  const ir::Record* lowered = lower(record)->record;
  return !irregular_.contains(lowered);
}

bool Types::isTailShared(const CXXRecordDecl& record) {
  if (!overlappableTypes_) {
    auto& found = overlappableTypes_.emplace();
    for (const Type* type : context_.getTypes()) {
      const CXXRecordDecl* owner = isa<RecordType>(type) ? type->getAsCXXRecordDecl() : nullptr;
      if (owner == nullptr || !owner->hasDefinition()) continue;
      for (const CXXBaseSpecifier& base : owner->bases()) found.insert(base.getType()->getAsCXXRecordDecl());
      for (const FieldDecl* member : owner->fields()) {
        if (member->hasAttr<NoUniqueAddressAttr>()) found.insert(member->getType()->getAsCXXRecordDecl());
      }
    }
  }
  return overlappableTypes_->contains(record.getDefinition());
}

bool Types::isBytes(const ir::Type* storage, QualType type) const {
  return storage->isArray() && storage->element == build_.u8() &&
         context_.getTypeSize(context_.getBaseElementType(type)) != 8;
}

void Types::refuseBytes(const ir::Type* storage, QualType type) const {
  if (!isBytes(storage, type)) return;
  throw Unsupported("device code cannot use a '" +
                    context_.getBaseElementType(type).getUnqualifiedType().getAsString() +
                    "' in a struct, in an array, or behind a pointer or reference");
}

const ir::Type* Types::methodPointer() {
  if (methodPointer_ == nullptr) {
    methodPointer_ = build_.recordType(
        build_.module().add(ir::Record{.name = "method_pointer",
                                       .fields = {{"function", build_.u64(), 0}, {"offset", build_.i64(), 8}},
                                       .size = 16,
                                       .alignment = 8}));
  }
  return methodPointer_;
}

const ir::Type* Types::complexOf(QualType element) {
  const ir::Type* part = lower(element);
  const ir::Type*& type = complexes_[part];
  if (type == nullptr) {
    type = build_.recordType(build_.module().add(ir::Record{.name = nameOf(element) + "_parts",
                                                            .fields = {{"real", part, 0}, {"imag", part, part->size()}},
                                                            .size = 2 * part->size(),
                                                            .alignment = part->size()}));
  }
  return type;
}

const ir::Type* Types::anyObject() {
  if (anyObject_ == nullptr) {
    anyObject_ = build_.recordType(build_.module().add(
        ir::Record{.name = "object", .fields = {{"unused", build_.u8(), 0, Role::Padding}}, .isBase = true}));
  }
  return anyObject_;
}

bool Types::passesByAddress(QualType type) {
  const RecordDecl* record = type->getAsRecordDecl();
  return record != nullptr && record->getDefinition() != nullptr && !record->getDefinition()->canPassInRegisters();
}

bool Types::isEmpty(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->isEmpty();
}

}  // namespace cu2cl::frontend
