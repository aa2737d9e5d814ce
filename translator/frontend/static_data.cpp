#include "frontend/static_data.h"

#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>
#include <llvm/ADT/ScopeExit.h>

#include "frontend/module_lowering.h"
#include "frontend/names.h"
#include "frontend/unsupported.h"
#include "host/keys.h"
#include "parse/annotations.h"
#include "parse/walk.h"

namespace cu2cl::frontend {

using namespace clang;
using parse::hasQualifier;
using parse::Qualifier;

namespace {

/// Zero bits are left out, so a large array with no initialiser takes no room in the description.
void encodeBits(format::Variable& data, std::uint64_t firstBit, const llvm::APInt& bits) {
  for (unsigned i = 0; i < bits.getActiveBits(); ++i) {
    const std::uint64_t byte = (firstBit + i) / 8;
    if (data.initialBytes.size() <= byte) data.initialBytes.resize(byte + 1);
    if (bits[i]) data.initialBytes[byte] |= 1U << ((firstBit + i) % 8);
  }
}

void encodeWord(format::Variable& data, std::uint64_t offset, std::uint64_t word) {
  encodeBits(data, offset * 8, llvm::APInt(64, word));
}

}  // namespace

StaticData::StaticData(ModuleLowering& owner) : owner_(owner), build_(owner.module()) {}

ir::Variable* StaticData::variableFor(const ValueDecl& decl) {
  if (ir::Variable* known = variables_.lookup(decl.getCanonicalDecl())) return known;
  if (const auto* argument = dyn_cast<TemplateParamObjectDecl>(&decl)) {
    ir::Variable* variable = create(decl.getCanonicalDecl(), "template_argument", decl.getType(), true);
    encode(data_[variable->dataIndex], 0, argument->getValue(), decl.getType());
    return variable;
  }
  const auto* variable = dyn_cast<VarDecl>(&decl);
  if (variable == nullptr) throw Unsupported("'" + displayName(decl) + "' cannot be used in device code");
  return hasQualifier(decl, Qualifier::Shared) ? createShared(*variable) : createOwned(*variable);
}

ir::Variable* StaticData::variableFor(const StringLiteral& literal) {
  ir::Variable*& variable = strings_[literal.getType().getAsString() + literal.getBytes().str()];
  if (variable == nullptr) {
    variable = create(&literal, "text", literal.getType(), true);
    llvm::append_range(data_[variable->dataIndex].initialBytes, literal.getBytes());
  }
  return variable;
}

ir::Variable* StaticData::variableFor(APValue::LValueBase base) {
  if (const auto* decl = base.dyn_cast<const ValueDecl*>()) return variableFor(*decl);
  const auto* expr = base.dyn_cast<const Expr*>();
  if (const auto* literal = dyn_cast_or_null<StringLiteral>(expr)) return variableFor(*literal);
  const auto* temporary = dyn_cast_or_null<MaterializeTemporaryExpr>(expr);
  if (temporary == nullptr) throw Unsupported("this address cannot be part of a device variable's initial value");
  if (ir::Variable* known = variables_.lookup(temporary)) return known;
  ir::Variable* variable = create(temporary, "temporary", temporary->getType(), true);
  encode(data_[variable->dataIndex], 0, *temporary->getOrCreateValue(false), temporary->getType());
  return variable;
}

ir::Variable* StaticData::variableNamed(llvm::StringRef symbol) {
  ASTNameGenerator mangler(owner_.context());
  const VarDecl* found = nullptr;
  parse::forEachDecl(*owner_.context().getTranslationUnitDecl(), [&](const Decl& decl) {
    const auto* variable = dyn_cast<VarDecl>(&decl);
    if (variable == nullptr || !variable->isFileVarDecl() || variable->isTemplated() ||
        !symbol.contains(variable->getName()))
      return;
    const bool isOnDevice = parse::isDeviceVariable(decl) || parse::hasQualifier(decl, parse::Qualifier::Shared);
    // nvcc does not mangle a static variable of the global namespace.
    const bool isPlain = variable->getName() == symbol && variable->getDeclContext()->isTranslationUnit();
    if (isOnDevice && (isPlain || mangler.getName(variable) == symbol)) found = variable;
  });
  return found != nullptr ? variableFor(*found) : nullptr;
}

ir::Variable* StaticData::createShared(const VarDecl& decl) {
  ir::Variable* variable = owner_.makeVariable(decl);
  variable->storage =
      decl.hasExternalStorage() && decl.getDefinition() == nullptr ? ir::Storage::DynamicShared : ir::Storage::Shared;
  variable->isConst = false;
  owner_.symbols().name(*variable, decl);
  return variables_[decl.getCanonicalDecl()] = variable;
}

ir::Variable* StaticData::createOwned(const VarDecl& decl) {
  const ASTContext& context = owner_.context();
  const bool isOnDevice = parse::isDeviceVariable(decl) || decl.isStaticLocal();
  const bool isConst = decl.getType().isConstant(context) || decl.isConstexpr();
  const std::string name = "'" + displayName(decl) + "'";
  const VarDecl* definition = decl.getDefinition();
  if (decl.getAnyInitializer() != nullptr) decl.getAnyInitializer(definition);

  const Expr* initializer = definition != nullptr ? definition->getInit() : nullptr;
  const APValue* value = initializer != nullptr ? definition->evaluateValue() : nullptr;
  if (!isOnDevice && (!isConst || value == nullptr))
    throw Unsupported("the host variable " + name + " is used in device code");
  if (definition == nullptr && !owner_.symbols().canImport(decl))
    throw Unsupported("the device variable " + name + " is not defined in this file");
  if (initializer != nullptr && value == nullptr) {
    const auto* construction = dyn_cast<CXXConstructExpr>(initializer->IgnoreImplicit());
    if (construction == nullptr ||
        !owner_.source().sema.CUDA().isEmptyConstructor(decl.getLocation(), construction->getConstructor())) {
      throw Unsupported("the initial value of the device variable " + name + " is not a constant",
                        initializer->getExprLoc());
    }
  }

  const QualType type = (definition != nullptr ? definition : decl.getMostRecentDecl())->getType();
  ir::Variable* variable = create(decl.getCanonicalDecl(), plainName(decl, "variable"), type,
                                  isConst || hasQualifier(decl, Qualifier::Constant));
  variable->isVolatile = context.getBaseElementType(decl.getType()).isVolatileQualified();
  if (definition == nullptr) {
    owner_.symbols().name(*variable, decl);
    return variable;
  }
  format::Variable& data = data_[variable->dataIndex];
  data.alignment = context.getDeclAlign(definition).getQuantity();
  data.managed = hasQualifier(decl, Qualifier::Managed);
  // If the value cannot be encoded, the next use must fail as this one does.
  auto forget = llvm::make_scope_exit([&] { variables_.erase(decl.getCanonicalDecl()); });
  if (value != nullptr) encode(data, 0, *value, type);
  forget.release();
  owner_.symbols().name(*variable, decl);
  if (isOnDevice) data.key = host::variableKey(owner_.source(), *definition);
  return variable;
}

ir::Variable* StaticData::create(const void* source, const std::string& name, QualType type, bool isReadOnly) {
  ir::Variable* variable = build_.variable(name, owner_.types().lower(type));
  variable->storage = isReadOnly ? ir::Storage::ReadOnly : ir::Storage::Device;
  variable->dataIndex = data_.size();
  data_.push_back({.name = name,
                   .size = variable->type->size(),
                   .alignment = static_cast<std::uint32_t>(variable->type->alignment())});
  return variables_[source] = variable;
}

void StaticData::encode(format::Variable& data, std::uint64_t offset, const APValue& value, QualType type) {
  const ASTContext& context = owner_.context();
  switch (value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate: return;
  case APValue::Int: return encodeBits(data, offset * 8, value.getInt());
  case APValue::Float:
    if (context.getTypeSize(type) > 64) throw Unsupported("a device variable cannot hold a 'long double'");
    return encodeBits(data, offset * 8, value.getFloat().bitcastToAPInt());
  case APValue::LValue: return encodeAddress(data, offset, value);
  case APValue::MemberPointer: return encodeMemberPointer(data, offset, value, type);
  case APValue::Union:
    if (value.getUnionField() != nullptr) encodeField(data, offset, value.getUnionValue(), *value.getUnionField());
    return;
  case APValue::Struct:
    for (const Dispatch::TypeTag tag : owner_.dispatch().tagsOf(*type->getAsCXXRecordDecl(), {})) {
      encodeWord(data, offset + tag.offset, tag.number);
    }
    return encodeRecord(data, offset, value, *type->getAsCXXRecordDecl());
  case APValue::Array: {
    const QualType element = context.getAsArrayType(type)->getElementType();
    const std::uint64_t stride = context.getTypeSizeInChars(element).getQuantity();
    for (unsigned i = 0; i < value.getArraySize(); ++i) {
      const bool isFiller = i >= value.getArrayInitializedElts();
      encode(data, offset + i * stride, isFiller ? value.getArrayFiller() : value.getArrayInitializedElt(i), element);
      const bool isBlank = data.initialBytes.size() <= offset + i * stride &&
                           (data.relocations.empty() || data.relocations.back().offset < offset + i * stride);
      if (isFiller && isBlank) break;
    }
    return;
  }
  default: throw Unsupported("a device variable cannot hold a '" + type.getAsString() + "'");
  }
}

void StaticData::encodeRecord(format::Variable& data, std::uint64_t offset, const APValue& value,
                              const CXXRecordDecl& record) {
  const ASTRecordLayout& layout = owner_.context().getASTRecordLayout(&record);
  for (const auto& [index, specifier] : llvm::enumerate(record.bases())) {
    const CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
    const APValue& part = value.getStructBase(index);
    if (part.isStruct()) encodeRecord(data, offset + layout.getBaseClassOffset(base).getQuantity(), part, *base);
  }
  for (const FieldDecl* field : record.fields())
    encodeField(data, offset, value.getStructField(field->getFieldIndex()), *field);
}

void StaticData::encodeField(format::Variable& data, std::uint64_t offset, const APValue& value,
                             const FieldDecl& field) {
  const std::uint64_t bit = offset * 8 + owner_.context().getFieldOffset(&field);
  if (!field.isBitField()) return encode(data, bit / 8, value, field.getType());
  if (value.isInt()) encodeBits(data, bit, value.getInt().zextOrTrunc(field.getBitWidthValue(owner_.context())));
}

void StaticData::encodeAddress(format::Variable& data, std::uint64_t offset, const APValue& value) {
  const std::int64_t addend = value.getLValueOffset().getQuantity();
  if (!value.getLValueBase()) return encodeWord(data, offset, addend);
  if (const auto* function = dyn_cast_or_null<FunctionDecl>(value.getLValueBase().dyn_cast<const ValueDecl*>())) {
    return encodeWord(data, offset, owner_.dispatch().numberOf(*function));
  }
  const ir::Variable* target = variableFor(value.getLValueBase());
  if (target->storage != ir::Storage::Device && target->storage != ir::Storage::ReadOnly) {
    throw Unsupported("the address of a shared variable cannot be part of an initial value");
  }
  data.relocations.push_back({offset, target->dataIndex, addend});
}

void StaticData::encodeMemberPointer(format::Variable& data, std::uint64_t offset, const APValue& value,
                                     QualType type) {
  const ValueDecl* member = value.getMemberPointerDecl();
  if (member == nullptr) return encodeWord(data, offset, type->isMemberDataPointerType() ? ~std::uint64_t{0} : 0);
  const std::int64_t adjustment = owner_.context().getMemberPointerPathAdjustment(value).getQuantity();
  if (const auto* method = dyn_cast<CXXMethodDecl>(member)) {
    encodeWord(data, offset, owner_.dispatch().numberOf(*method));
    return encodeWord(data, offset + 8, adjustment);
  }
  encodeWord(data, offset, owner_.context().getFieldOffset(member) / 8 + adjustment);
}

}  // namespace cu2cl::frontend
