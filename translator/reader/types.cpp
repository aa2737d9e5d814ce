#include "reader/types.h"

#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include "ir/thread_state.h"

namespace cu2cl::reader {
namespace {

using namespace clang;

bool mayAlias(QualType type) {
  for (const auto* alias = type->getAs<TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<TypedefType>()) {
    if (alias->getDecl()->hasAttr<MayAliasAttr>()) return true;
  }
  return false;
}

std::string nameOfRecord(const RecordDecl& record) {
  const TypedefNameDecl* alias = record.getTypedefNameForAnonDecl();
  if (alias != nullptr) return alias->getName().str();
  return record.getName().empty() ? "unnamed" : record.getName().str();
}

std::uint64_t stricterAlignment(const Decl& decl, std::uint64_t natural) {
  const std::uint64_t asked = decl.getMaxAlignment() / 8;
  return asked > natural ? asked : 0;
}

class TypeReader {
 public:
  TypeReader(Reading& reading, SourceLocation place) : reading_(reading), place_(place) {}

  const ir::Type* read(QualType written) {
    const ir::Type* type = readPlain(written);
    if (!mayAlias(written)) return type;
    if (type->isRecord()) type->record->mayAlias = true;
    if (type->isArithmetic()) reading_.aliasing.scalars.insert(type);
    reading_.aliasing.pointers |= type->isPointer();
    return type;
  }

 private:
  const ir::Type* readPlain(QualType type) {
    if (type->isVoidType()) return build_.voidType();
    if (type->isBooleanType()) return build_.boolType();
    if (type->isIntegerType() && context_.getTypeSize(type) <= 64)
      return build_.intType(context_.getTypeSize(type), type->isSignedIntegerType());
    if (type->isRealFloatingType() && !type->isHalfType()) return build_.floatType(context_.getTypeSize(type));
    if (type->isPointerType()) return pointerTo(type->getPointeeType());
    if (const ConstantArrayType* array = context_.getAsConstantArrayType(type))
      return build_.arrayOf(read(array->getElementType()), array->getZExtSize());
    if (const RecordDecl* record = type->getAsRecordDecl()) return readRecord(*record);
    if (const auto* vector = type->getAs<ExtVectorType>()) return readVector(*vector);
    throw Unsupported("a port cannot use the type '" + type.getUnqualifiedType().getAsString() + "'", place_);
  }

  const ir::Type* pointerTo(QualType pointee) {
    const QualType element = context_.getBaseElementType(pointee);
    const LangAS space = element.getAddressSpace();
    const bool isGlobal = space == LangAS::opencl_global || space == LangAS::opencl_constant;
    const ir::Space narrow = space == LangAS::opencl_local ? ir::Space::Shared : ir::Space::Private;
    return build_.module().intern({.kind = ir::Type::Kind::Pointer,
                                   .element = read(pointee),
                                   .space = isGlobal ? ir::Space::Global : narrow,
                                   .toConst = element.isConstQualified() || space == LangAS::opencl_constant,
                                   .toVolatile = element.isVolatileQualified()});
  }

  const ir::Type* readVector(const ExtVectorType& vector) {
    const ir::Type* element = read(vector.getElementType());
    if (vector.getNumElements() > 4 || element == build_.floatType(64))
      throw Unsupported("a port can use only vectors of up to four integers or floats", place_);
    const ir::Type* type =
        build_.module().libraryType(ir::scalarName(*element) + std::to_string(vector.getNumElements()));
    ir::Record& record = *type->record;
    record.size = record.alignment = context_.getTypeSizeInChars(&vector).getQuantity();
    for (std::size_t i = record.fields.size(); i < vector.getNumElements(); ++i)
      record.fields.push_back({std::string(1, "xyzw"[i]), element, i * element->size()});
    return type;
  }

  const ir::Type* readRecord(const RecordDecl& declared) {
    if (reading_.notes.isLibrary(declared.getLocation())) return build_.module().libraryType(nameOfRecord(declared));
    const RecordDecl* source = declared.getDefinition();
    if (source == nullptr) throw Unsupported("'" + nameOfRecord(declared) + "' is never defined", place_);
    if (ir::Record* known = reading_.records.lookup(source)) return build_.recordType(known);
    const ASTRecordLayout& layout = context_.getASTRecordLayout(source);
    ir::Record* record = reading_.records[source] =
        build_.module().add(ir::Record{.name = nameOfRecord(*source),
                                       .size = static_cast<std::uint64_t>(layout.getSize().getQuantity()),
                                       .alignment = static_cast<std::uint64_t>(layout.getAlignment().getQuantity()),
                                       .isUnion = source->isUnion(),
                                       .isPacked = source->hasAttr<PackedAttr>(),
                                       .mayAlias = source->hasAttr<MayAliasAttr>()});
    for (const FieldDecl* member : source->fields()) record->fields.push_back(readField(*member));
    return build_.recordType(record);
  }

  ir::Field readField(const FieldDecl& member) {
    if (member.hasAttr<PackedAttr>()) throw Unsupported("a port can pack only a whole struct", member.getLocation());
    return {.name = member.getName().empty() ? "unnamed" : member.getName().str(),
            .type = TypeReader(reading_, member.getLocation()).read(member.getType()),
            .offset = context_.getFieldOffset(&member) / 8,
            .isVolatile = context_.getBaseElementType(member.getType()).isVolatileQualified(),
            .alignment = member.getMaxAlignment() / 8};
  }

  Reading& reading_;
  SourceLocation place_;
  ASTContext& context_ = reading_.context;
  const ir::Builder& build_ = reading_.build;
};

/// Null unless the variable is a stack for recursion.
const ChooseExpr* stackFramesOf(const VarDecl& decl) {
  const auto array = decl.getTypeSourceInfo()->getTypeLoc().getAsAdjusted<ArrayTypeLoc>();
  const Expr* length = array ? array.getSizeExpr() : nullptr;
  return length != nullptr ? dyn_cast<ChooseExpr>(length->IgnoreImplicit()) : nullptr;
}

}  // namespace

ir::Expr* readStackFrames(Reading& reading, const ChooseExpr& choice) {
  const auto number = [&](const Expr* expr) {
    return reading.build.integer(expr->EvaluateKnownConstInt(reading.context).getExtValue());
  };
  return reading.build.callPrimitive(ir::kStackFrames, ir::Primitive::Pure, reading.build.i32(),
                                     {number(choice.getLHS()), number(choice.getRHS())});
}

const ir::Type* readType(Reading& reading, QualType type, SourceLocation place) {
  return TypeReader(reading, place).read(type);
}

ir::Variable* readVariable(Reading& reading, const VarDecl& decl) {
  const QualType element = reading.context.getBaseElementType(decl.getType());
  ir::Variable* variable = reading.build.variable(decl.getName().empty() ? "unnamed" : decl.getName().str(),
                                                  readType(reading, decl.getType(), decl.getLocation()));
  if (element.getAddressSpace() == LangAS::opencl_local) variable->storage = ir::Storage::Shared;
  variable->alignment = stricterAlignment(decl, variable->type->alignment());
  variable->isConst = element.isConstQualified() && variable->type->isScalar();
  variable->isVolatile = element.isVolatileQualified();
  variable->isRestrict = decl.getType().isRestrictQualified();
  if (const ChooseExpr* frames = stackFramesOf(decl)) variable->extents = {readStackFrames(reading, *frames)};
  return reading.variables[&decl] = variable;
}

}  // namespace cu2cl::reader
