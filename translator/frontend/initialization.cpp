#include "frontend/initialization.h"

#include <clang/AST/ComparisonCategories.h>
#include <clang/AST/RecordLayout.h>
#include <llvm/Support/SaveAndRestore.h>

#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/places.h"
#include "frontend/values.h"
#include "ir/queries.h"

namespace cu2cl::frontend {

using namespace clang;

namespace {

/// A braced list, a parenthesised one or a lambda's captures.
struct PartList {
  llvm::SmallVector<const Expr*> parts;
  const Expr* filler = nullptr;  ///< For an array's remaining elements.
  const FieldDecl* unionField = nullptr;
};

std::optional<PartList> partsOf(const Expr& expr) {
  if (const auto* list = dyn_cast<InitListExpr>(&expr)) {
    return PartList{
        {list->inits().begin(), list->inits().end()}, list->getArrayFiller(), list->getInitializedFieldInUnion()};
  }
  if (const auto* list = dyn_cast<CXXParenListInitExpr>(&expr)) {
    return PartList{{list->getInitExprs().begin(), list->getInitExprs().end()},
                    list->getArrayFiller(),
                    list->getInitializedFieldInUnion()};
  }
  if (const auto* lambda = dyn_cast<LambdaExpr>(&expr))
    return PartList{{lambda->capture_init_begin(), lambda->capture_init_end()}};
  return std::nullopt;
}

/// A base or a member, with its initialiser.
struct RecordPart {
  const CXXRecordDecl* base;
  const FieldDecl* field;
  const Expr* initializer;
};

std::vector<RecordPart> recordPartsOf(const CXXRecordDecl& record, const PartList& list) {
  if (record.isUnion()) {
    if (list.unionField == nullptr || list.parts.empty()) return {};
    return {{nullptr, list.unionField, list.parts[0]}};
  }
  std::vector<RecordPart> result;
  for (const CXXBaseSpecifier& base : record.bases()) result.push_back({base.getType()->getAsCXXRecordDecl()});
  for (const FieldDecl* field : record.fields()) {
    if (!field->isUnnamedBitField()) result.push_back({nullptr, field});
  }
  result.resize(std::min(result.size(), list.parts.size()));
  for (auto [part, initializer] : llvm::zip(result, list.parts)) part.initializer = initializer;
  return result;
}

bool isTrivialCopy(const CXXConstructExpr& expr) {
  const CXXConstructorDecl& constructor = *expr.getConstructor();
  return constructor.isCopyOrMoveConstructor() &&
         (constructor.isTrivial() || (constructor.isDefaulted() && constructor.getParent()->isUnion()));
}

bool isZeroInitializer(const Expr& expr) {
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&expr)) {
    return construction->getConstructor()->isTrivial() && construction->getNumArgs() == 0 &&
           construction->requiresZeroInitialization();
  }
  const std::optional<PartList> list = isa<LambdaExpr>(expr) ? std::nullopt : partsOf(expr);
  if (!list)
    return isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(expr) && !expr.getType()->isMemberDataPointerType();
  return llvm::all_of(list->parts, [](const Expr* part) { return isZeroInitializer(*part); }) &&
         (list->filler == nullptr || isZeroInitializer(*list->filler));
}

bool usesThis(const Stmt* stmt) {
  return stmt != nullptr && (isa<CXXThisExpr>(stmt) || llvm::any_of(stmt->children(), usesThis));
}

}  // namespace

/// Whether one C expression gives the object's value. Other objects are built in place.
bool ObjectLowering::isDirect(const Expr& source) {
  if (const auto* member = dyn_cast<CXXDefaultInitExpr>(&source); member != nullptr && usesThis(member->getExpr()))
    return false;
  const Expr& expr = values_.strip(source);
  const QualType type = expr.getType();
  if (isa<StringLiteral>(expr) || (!type->isRecordType() && !type->isArrayType()) || expr.isGLValue()) return true;
  if (Types::passesByAddress(context_.getBaseElementType(type))) return false;
  if (isZeroInitializer(expr)) return true;
  if (const std::optional<PartList> list = partsOf(expr)) {
    return (type->isArrayType() || types_.isPlain(*type->getAsRecordDecl())) &&
           (list->filler == nullptr || isZeroInitializer(*list->filler)) &&
           llvm::all_of(list->parts, [&](const Expr* part) { return isDirect(*part); });
  }
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&expr)) return isTrivialCopy(*construction);
  if (const auto* conditional = dyn_cast<ConditionalOperator>(&expr))
    return isDirect(*conditional->getTrueExpr()) && isDirect(*conditional->getFalseExpr());
  if (const auto* binary = dyn_cast<BinaryOperator>(&expr)) return binary->getOpcode() == BO_Cmp;
  return isa<CallExpr, CastExpr, StmtExpr, OpaqueValueExpr>(expr);
}

ir::Expr* ObjectLowering::objectValue(const Expr& expr) {
  if (!isDirect(expr)) return places_.materialize(expr, false);
  if (isZeroInitializer(expr)) return conversions_.zero(expr.getType());
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&expr)) return objectCopy(*construction->getArg(0));
  if (const auto* conditional = dyn_cast<ConditionalOperator>(&expr)) return places_.load(*conditional);
  if (const auto* call = dyn_cast<CallExpr>(&expr)) return calls_.lowerCall(*call);
  if (const auto* conversion = dyn_cast<CastExpr>(&expr)) return conversions_.castValue(*conversion);
  if (const auto* block = dyn_cast<StmtExpr>(&expr)) return values_.statementExpression(*block);
  if (const auto* opaque = dyn_cast<OpaqueValueExpr>(&expr)) return build_.clone(frame_.opaqueValues.lookup(opaque));
  if (const auto* comparison = dyn_cast<BinaryOperator>(&expr)) return threeWayComparison(*comparison);
  return aggregateValue(expr);
}

ir::Expr* ObjectLowering::threeWayComparison(const BinaryOperator& expr) {
  const ir::Expr* left = sequencer_.spill(values_.value(*expr.getLHS()), "left");
  const ir::Expr* right = sequencer_.spill(values_.value(*expr.getRHS()), "right");
  const ComparisonCategoryInfo& category = context_.CompCategories.getInfoForType(expr.getType());
  const ir::Type* type = typeOf(expr);
  auto outcome = [&](const ComparisonCategoryInfo::ValueInfo* info) {
    return build_.integer(type->record->fields[0].type, info->getIntValue().getExtValue());
  };
  ir::Expr* result = outcome(category.isPartial() ? category.getUnordered() : category.getEqualOrEquiv());
  for (const auto& [op, info] : {std::pair{ir::Op::Equal, category.getEqualOrEquiv()},
                                 {ir::Op::Greater, category.getGreater()},
                                 {ir::Op::Less, category.getLess()}}) {
    result = build_.select(build_.binary(op, build_.clone(left), build_.clone(right)), outcome(info), result);
  }
  return build_.aggregate(type, {result});
}

ir::Expr* ObjectLowering::aggregateValue(const Expr& expr) {
  const ir::Type* type = typeOf(expr);
  if (const auto* text = dyn_cast<StringLiteral>(&expr)) {
    std::vector<ir::Expr*> units;
    for (std::size_t i = 0; i < std::min<std::size_t>(text->getLength(), type->count); ++i)
      units.push_back(build_.integer(type->element, text->getCodeUnit(i)));
    return build_.aggregate(type, std::move(units));
  }
  const PartList list = partsOf(expr).value_or(PartList{});
  std::vector<Operand> operands;
  if (type->isArray()) {
    for (const Expr* part : list.parts) operands.emplace_back([=, this] { return initialValue(*part, type->element); });
    return build_.aggregate(type, sequencer_.inOrder(operands, Order::LeftToRight));
  }

  const CXXRecordDecl& record = *expr.getType()->getAsCXXRecordDecl();
  std::vector<const ir::Field*> filled;
  for (const RecordPart& part : recordPartsOf(record, list)) {
    const ir::Field* field = part.base != nullptr ? types_.fieldOf(record, *part.base) : types_.fieldOf(*part.field);
    if (field->role == ir::Field::Role::Overlaid) {
      values_.discard(*part.initializer);
      continue;
    }
    filled.push_back(field);
    operands.emplace_back([=, this] { return initialValue(*part.initializer, field->type); });
  }
  const std::vector<ir::Expr*> values = sequencer_.inOrder(operands, Order::LeftToRight);
  if (record.isUnion()) return build_.aggregate(type, values, filled.empty() ? nullptr : filled[0]);
  std::vector<ir::Expr*> parts;
  for (const ir::Field* field : ir::storedFields(*type->record)) {
    const auto found = llvm::find(filled, field);
    parts.push_back(found != filled.end() ? values[found - filled.begin()] : build_.zero(field->type));
  }
  auto isFiller = [](const ir::Expr* part) { return part->is(ir::Expr::Kind::Aggregate) && part->operands.empty(); };
  while (!parts.empty() && isFiller(parts.back())) parts.pop_back();
  return build_.aggregate(type, std::move(parts));
}

/// What a variable or a part of the type starts with: for a reference, an address.
ir::Expr* ObjectLowering::initialValue(const Expr& expr, const ir::Type* type) {
  if (type->isArray() && isa<StringLiteral>(values_.strip(expr))) {
    ir::Expr* text = aggregateValue(values_.strip(expr));
    text->type = type;
    return text;
  }
  if (types_.isBytes(type, expr.getType()) && isZeroInitializer(values_.strip(expr))) return build_.zero(type);
  types_.refuseBytes(type, expr.getType());
  return conversions_.convert(type, values_.valueOrAddress(expr));
}

void ObjectLowering::initialize(ir::Expr* destination, const Expr& source, Placement placement) {
  const Expr& expr = values_.strip(source);
  const QualType type = expr.getType();
  if (isa<CXXThrowExpr>(expr)) return values_.discard(expr);
  if (isa<NoInitExpr>(expr)) return;
  if (isa<StringLiteral>(expr) && destination->type->isArray()) {
    ir::Expr* text = sequencer_.spill(initialValue(expr, destination->type), "text");
    return copyObject(destination, text, type);
  }
  if (isZeroInitializer(expr)) return zeroObject(destination, type);
  types_.refuseBytes(destination->type, type);
  if (!destination->type->isRecord() && !destination->type->isArray()) {
    sequencer_.emit(build_.store(build_.clone(destination), initialValue(expr, destination->type)));
    return;
  }
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&expr))
    return construct(destination, *construction, placement);
  if (!type->isArrayType() && isDirect(expr)) return copyObject(destination, values_.value(expr), type);
  if (partsOf(expr)) {
    if (!type->isArrayType()) return initializeRecord(destination, expr);
    return initializeArray(destination, expr, build_.integer(static_cast<std::int64_t>(destination->type->count)));
  }
  if (const auto* call = dyn_cast<CallExpr>(&expr)) return sequencer_.emitEffects(calls_.lowerCall(*call, destination));
  if (const auto* conditional = dyn_cast<AbstractConditionalOperator>(&expr)) {
    return values_.branch(
        values_.conditionOf(*conditional), [&] { initialize(destination, *conditional->getTrueExpr()); },
        [&] { initialize(destination, *conditional->getFalseExpr()); });
  }
  if (const auto* comma = dyn_cast<BinaryOperator>(&expr); comma != nullptr && comma->isCommaOp()) {
    values_.discard(*comma->getLHS());
    return initialize(destination, *comma->getRHS());
  }
  if (const auto* literal = dyn_cast<CompoundLiteralExpr>(&expr))
    return initialize(destination, *literal->getInitializer());
  if (const auto* loop = dyn_cast<ArrayInitLoopExpr>(&expr)) {
    values_.bind(*loop->getCommonExpr());
    return sequencer_.repeat(build_.integer(loop->getArraySize().getSExtValue()), [&](ir::Expr* index) {
      const llvm::SaveAndRestore current(frame_.arrayIndex, index);
      initialize(build_.index(build_.clone(destination), build_.clone(index)), *loop->getSubExpr());
    });
  }
  if (const auto* inherited = dyn_cast<CXXInheritedCtorInitExpr>(&expr)) {
    std::vector<ir::Expr*> arguments = {build_.addressOf(build_.clone(destination))};
    for (ir::Variable* parameter : llvm::drop_begin(frame_.function.parameters))
      arguments.push_back(build_.use(parameter));
    return sequencer_.emitEffects(calls_.callFunction(*inherited->getConstructor(), arguments, placement));
  }
  if (const auto* list = dyn_cast<CXXStdInitializerListExpr>(&expr)) {
    ir::Expr* elements = places_.place(*list->getSubExpr());
    ir::Expr* count = build_.integer(build_.u64(), static_cast<std::int64_t>(elements->type->count));
    return copyObject(destination, build_.aggregate(destination->type, {build_.firstElement(elements), count}), type);
  }
  throw Unsupported(std::string("this initialiser (") + expr.getStmtClassName() + ") cannot be translated");
}

void ObjectLowering::initializeField(ir::Expr* object, const FieldDecl& field, const Expr& expr) {
  if (field.isBitField())
    return sequencer_.emitEffects(
        owner_.bitFields().write(field, build_.addressOf(build_.clone(object)), values_.value(expr)));
  initialize(places_.subobject(build_.clone(object), *types_.fieldOf(field)), expr);
}

void ObjectLowering::initializeRecord(ir::Expr* destination, const Expr& list) {
  const CXXRecordDecl& record = *list.getType()->getAsCXXRecordDecl();
  if (!types_.isPlain(record) || record.isUnion()) zeroObject(destination, list.getType());
  for (const RecordPart& part : recordPartsOf(record, partsOf(list).value_or(PartList{}))) {
    const llvm::SaveAndRestore object(frame_.thisObject, isa<CXXDefaultInitExpr>(part.initializer)
                                                             ? build_.addressOf(build_.clone(destination))
                                                             : frame_.thisObject);
    if (part.base != nullptr) {
      initialize(places_.subobject(build_.clone(destination), *types_.fieldOf(record, *part.base)), *part.initializer);
    } else {
      initializeField(destination, *part.field, *part.initializer);
    }
  }
}

/// `destination` is an array, or points to the first of `count` elements.
void ObjectLowering::initializeArray(ir::Expr* destination, const Expr& source, ir::Expr* count) {
  const PartList list = partsOf(source).value_or(PartList{.filler = &source});
  auto element = [&](ir::Expr* index) { return build_.index(build_.clone(destination), index); };
  for (const auto& [index, part] : llvm::enumerate(list.parts))
    initialize(element(build_.integer(static_cast<std::int64_t>(index))), *part);
  if (list.filler == nullptr) return;
  sequencer_.repeat(count, [&](ir::Expr* index) { initialize(element(index), *list.filler); }, std::ssize(list.parts));
}

void ObjectLowering::construct(ir::Expr* destination, const CXXConstructExpr& expr, Placement placement) {
  const CXXConstructorDecl& constructor = *expr.getConstructor();
  if (destination->type->isArray()) {
    return sequencer_.repeat(build_.integer(static_cast<std::int64_t>(destination->type->count)), [&](ir::Expr* index) {
      construct(build_.index(build_.clone(destination), index), expr, {});
    });
  }
  const QualType type = context_.getRecordType(constructor.getParent());
  if (expr.isElidable() && expr.getArg(0)->isTemporaryObject(context_, constructor.getParent())) {
    if (const auto* made = dyn_cast<MaterializeTemporaryExpr>(expr.getArg(0)->IgnoreParens()))
      return initialize(destination, *made->getSubExpr());
  }
  if (isTrivialCopy(expr)) return copyObject(destination, objectCopy(*expr.getArg(0)), type);
  if (expr.requiresZeroInitialization() && placement.complete == nullptr) zeroObject(destination, type);
  if (constructor.isTrivial()) return;
  std::vector<ir::Expr*> arguments = sequencer_.inOrder(calls_.argumentsOf({expr.getArgs(), expr.getNumArgs()}),
                                                        expr.isListInitialization() ? Order::LeftToRight : Order::Open);
  arguments.insert(arguments.begin(), build_.addressOf(build_.clone(destination)));
  frame_.location = expr.getLocation();
  sequencer_.emitEffects(calls_.callFunction(constructor, std::move(arguments), placement));
}

/// Reads an object whose copy is trivial. An empty one is not read, since it may have no storage.
ir::Expr* ObjectLowering::objectCopy(const Expr& source) {
  if (!Types::isEmpty(source.getType())) return values_.value(source);
  values_.discard(source);
  return conversions_.zero(source.getType());
}

/// A derived class may keep members in an object's tail padding, which a C assignment would overwrite.
bool ObjectLowering::ownsTailPadding(const ir::Expr& object, const CXXRecordDecl& type) {
  if (object.is(ir::Expr::Kind::Member)) return !types_.mayShareTail(*object.field);
  if (!object.is(ir::Expr::Kind::Index)) return object.is(ir::Expr::Kind::Variable);
  if (ir::isPart(object)) return true;
  // Only element 0 of a pointer can be part of a larger object.
  const ir::Expr& index = ir::uncast(*object.operands[1]);
  if (index.is(ir::Expr::Kind::Literal)) return !ir::isZero(index);
  // Copying by members would split the one store of an aligned struct.
  return object.type->size() == object.type->alignment() && !types_.isTailShared(type);
}

void ObjectLowering::copyObject(ir::Expr* destination, ir::Expr* source, QualType type) {
  if (Types::isEmpty(type)) return sequencer_.emitEffects(source);
  if (destination->type->isArray()) {
    const QualType element = types_.isBytes(destination->type, type) ? context_.UnsignedCharTy
                                                                     : context_.getAsArrayType(type)->getElementType();
    return sequencer_.repeat(build_.integer(static_cast<std::int64_t>(destination->type->count)), [&](ir::Expr* index) {
      copyObject(build_.index(build_.clone(destination), index),
                 build_.index(build_.clone(source), build_.clone(index)), element);
    });
  }
  const std::int64_t dataSize = context_.getTypeInfoDataSizeInChars(type).Width.getQuantity();
  if (dataSize == context_.getTypeSizeInChars(type).getQuantity() ||
      ownsTailPadding(*destination, *type->getAsCXXRecordDecl())) {
    sequencer_.emit(build_.store(build_.clone(destination), source));
    return;
  }
  const ir::Expr* copy = sequencer_.spill(source, "copy");
  const CXXRecordDecl& record = *type->getAsCXXRecordDecl();
  if (!types_.isPlain(record) || record.isUnion()) {
    return sequencer_.emitEffects(
        build_.copyBytes(build_.addressOf(build_.clone(destination)), build_.addressOf(build_.clone(copy)), dataSize));
  }
  auto copyPart = [&](const ir::Field* field, QualType partType) {
    if (field->role != ir::Field::Role::Overlaid)
      copyObject(build_.member(build_.clone(destination), *field), build_.member(build_.clone(copy), *field), partType);
  };
  for (const CXXBaseSpecifier& base : record.bases())
    copyPart(types_.fieldOf(record, *base.getType()->getAsCXXRecordDecl()), base.getType());
  for (const FieldDecl* field : record.fields()) copyPart(types_.fieldOf(*field), field->getType());
}

void ObjectLowering::zeroObject(ir::Expr* destination, QualType type) {
  type = types_.isBytes(destination->type, type) ? context_.UnsignedCharTy : context_.getBaseElementType(type);
  if (!destination->type->isArray()) return copyObject(destination, conversions_.zero(type), type);
  sequencer_.repeat(build_.integer(static_cast<std::int64_t>(destination->type->count)),
                    [&](ir::Expr* index) { zeroObject(build_.index(build_.clone(destination), index), type); });
}

void ObjectLowering::destroy(ir::Expr* object, QualType type, Placement placement) {
  if (type.isDestructedType() == QualType::DK_none) return;
  if (!object->type->isArray()) {
    const CXXDestructorDecl& destructor = *context_.getBaseElementType(type)->getAsCXXRecordDecl()->getDestructor();
    return sequencer_.emitEffects(calls_.callFunction(destructor, {build_.addressOf(build_.clone(object))}, placement));
  }
  destroyElements(object, build_.integer(static_cast<std::int64_t>(object->type->count)), type);
}

void ObjectLowering::destroyElements(ir::Expr* elements, ir::Expr* count, QualType type) {
  sequencer_.repeat(count, [&](ir::Expr* index) {
    ir::Expr* last = build_.binary(ir::Op::Subtract, build_.clone(count), build_.integer(count->type, 1));
    destroy(build_.index(build_.clone(elements), build_.binary(ir::Op::Subtract, last, index)), type);
  });
}

void ObjectLowering::destroyLater(ir::Expr* object, QualType type, bool atEndOfScope) {
  if (type.isDestructedType() == QualType::DK_none) return;
  sequencer_.cleanUpLater([=, this] { destroy(object, type); }, atEndOfScope);
}

}  // namespace cu2cl::frontend
