#include "frontend/function_lowering.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/RecordLayout.h>

#include "frontend/allocation.h"
#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/initialization.h"
#include "frontend/names.h"
#include "frontend/places.h"
#include "frontend/statements.h"
#include "frontend/values.h"
#include "ir/queries.h"
#include "parse/crash_note.h"

namespace cu2cl::frontend {

using namespace clang;

namespace {

std::vector<ir::Expr*> parametersOf(const ir::Builder& build, const ir::Function& function) {
  std::vector<ir::Expr*> uses;
  uses.reserve(function.parameters.size());
  for (ir::Variable* parameter : function.parameters) uses.push_back(build.use(parameter));
  return uses;
}

class FunctionLowering : Lowering {
 public:
  FunctionLowering(Frame& frame, Placement placement) : Lowering(frame), placement_(placement) {}

  void run();

 private:
  void bindParameters();
  void lowerConstructor(const CXXConstructorDecl& constructor);
  void lowerMemberInitializer(const CXXCtorInitializer& initializer);
  void scheduleMemberDestruction(const CXXDestructorDecl& destructor);
  void lowerLambdaInvoker(const CXXMethodDecl& invoker);
  void storeTypeTags(const CXXRecordDecl& type);
  std::pair<ir::Expr*, Placement> ownBase(const CXXRecordDecl& base, bool isVirtual);

  Placement placement_;
};

void FunctionLowering::run() {
  const parse::CrashNote note(context_.getSourceManager(), "translating device code", [&] { return frame_.location; });
  try {
    bindParameters();
    const auto* method = dyn_cast<CXXMethodDecl>(&frame_.decl);
    if (method != nullptr && method->isLambdaStaticInvoker()) return lowerLambdaInvoker(*method);
    if (placement_.isDeleted)
      return sequencer_.fullStatement([&] { heap_.lowerDeletingDestructor(cast<CXXDestructorDecl>(frame_.decl)); });
    if (const AnnotateAttr* primitive = owner_.primitiveOf(frame_.decl)) {
      // Only a function pointer leads here.
      frame_.function.body =
          build_.returning(calls_.callPrimitive(*primitive, frame_.decl, parametersOf(build_, frame_.function)));
      return;
    }
    if (!frame_.decl.hasBody())
      throw Unsupported("the device function '" + displayName(frame_.decl) + "' is not defined in this file");
    sequencer_.inScope(frame_.decl.getBody(), [&] {
      if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&frame_.decl)) lowerConstructor(*constructor);
      if (const auto* destructor = dyn_cast<CXXDestructorDecl>(&frame_.decl)) scheduleMemberDestruction(*destructor);
      llvm::append_range(frame_.function.body, statements_.lowerBody(frame_.decl.getBody()));
    });
    if (frame_.stack == nullptr) return;
    frame_.function.body.insert(
        frame_.function.body.begin(),
        {build_.declare(frame_.stack), build_.declare(frame_.stackUsed, build_.zero(build_.u64()))});
  } catch (Unsupported& failure) {
    if (failure.location.isInvalid()) failure.location = frame_.location;
    throw;
  }
}

void FunctionLowering::bindParameters() {
  auto next = frame_.function.parameters.begin();
  if (Types::passesByAddress(frame_.decl.getReturnType())) frame_.result = build_.deref(build_.use(*next++));
  const auto* method = dyn_cast<CXXMethodDecl>(&frame_.decl);
  if (method != nullptr && method->isInstance()) frame_.thisObject = frame_.self = build_.use(*next++);
  for (const ParmVarDecl* parameter : frame_.decl.parameters()) {
    const QualType type = parameter->getType();
    const bool isAddress = type->isReferenceType() || (Types::passesByAddress(type) && !frame_.function.isKernel);
    ir::Expr* variable = build_.use(*next++);
    frame_.variables[parameter] = isAddress && variable->type->isPointer() ? build_.deref(variable) : variable;
  }
  if (!isLambdaCallOperator(&frame_.decl)) return;

  const CXXRecordDecl& closure = *method->getParent();
  for (auto [field, capture] : llvm::zip(closure.fields(), closure.captures())) {
    ir::Expr* captured = places_.memberPlace(build_.deref(build_.clone(frame_.self)), *field);
    if (capture.capturesVariable()) {
      frame_.variables[capture.getCapturedVar()] = captured;
    } else if (capture.capturesThis()) {
      frame_.thisObject = captured->type->isPointer() ? captured : build_.addressOf(captured);
    }
  }
}

std::pair<ir::Expr*, Placement> FunctionLowering::ownBase(const CXXRecordDecl& base, bool isVirtual) {
  const CXXRecordDecl& type = *cast<CXXMethodDecl>(frame_.decl).getParent();
  const ASTRecordLayout& layout = context_.getASTRecordLayout(&type);
  const std::int64_t offset =
      (isVirtual ? layout.getVBaseClassOffset(&base) : layout.getBaseClassOffset(&base)).getQuantity();
  Placement placement;
  if (base.getNumVBases() > 0) {
    placement = {placement_.complete != nullptr ? placement_.complete : &type, placement_.offset + offset};
  }
  ir::Expr* object =
      isVirtual ? build_.deref(build_.rebase(types_.lower(base), build_.clone(frame_.self), build_.integer(offset)))
                : places_.subobject(build_.deref(build_.clone(frame_.self)), *types_.fieldOf(type, base));
  return {object, placement};
}

void FunctionLowering::storeTypeTags(const CXXRecordDecl& type) {
  for (const Dispatch::TypeTag tag : owner_.dispatch().tagsOf(type, placement_)) {
    ir::Expr* number = build_.integer(build_.u64(), static_cast<std::int64_t>(tag.number));
    number->isHex = true;
    sequencer_.emit(build_.store(
        build_.deref(build_.rebase(build_.u64(), build_.clone(frame_.self), build_.integer(tag.offset))), number));
  }
}

void FunctionLowering::lowerConstructor(const CXXConstructorDecl& constructor) {
  for (const CXXCtorInitializer* initializer : constructor.inits()) {
    if (initializer->isDelegatingInitializer()) {
      return sequencer_.fullStatement(
          [&] { objects_.initialize(build_.deref(frame_.self), *initializer->getInit(), placement_); });
    }
    // Virtual bases belong to the complete object.
    if (!initializer->isBaseInitializer() || (initializer->isBaseVirtual() && placement_.complete != nullptr)) continue;
    const auto base = ownBase(*initializer->getBaseClass()->getAsCXXRecordDecl(), initializer->isBaseVirtual());
    sequencer_.fullStatement([&] { objects_.initialize(base.first, *initializer->getInit(), base.second); });
  }
  storeTypeTags(*constructor.getParent());
  for (const CXXCtorInitializer* initializer : constructor.inits()) {
    if (initializer->isAnyMemberInitializer()) sequencer_.fullStatement([&] { lowerMemberInitializer(*initializer); });
  }
}

void FunctionLowering::lowerMemberInitializer(const CXXCtorInitializer& initializer) {
  ir::Expr* object = build_.deref(build_.clone(frame_.self));
  if (const IndirectFieldDecl* nested = initializer.getIndirectMember()) {
    for (const NamedDecl* link : nested->chain().drop_back())
      object = places_.memberPlace(object, *cast<FieldDecl>(link));
  }
  objects_.initializeField(object, *initializer.getAnyMember(), *initializer.getInit());
}

/// They are cleanups, so that they also run after an early return.
void FunctionLowering::scheduleMemberDestruction(const CXXDestructorDecl& destructor) {
  const CXXRecordDecl& type = *destructor.getParent();
  storeTypeTags(type);
  if (type.isUnion()) return;
  auto schedule = [&](ir::Expr* object, QualType objectType, Placement placement) {
    if (objectType.isDestructedType() == QualType::DK_none) return;
    sequencer_.cleanups.push_back(
        {sequencer_.scope, nullptr, [=, this] { objects_.destroy(object, objectType, placement); }});
  };
  auto scheduleBase = [&](const CXXBaseSpecifier& base) {
    const auto [object, placement] = ownBase(*base.getType()->getAsCXXRecordDecl(), base.isVirtual());
    schedule(object, base.getType(), placement);
  };
  if (placement_.complete == nullptr) llvm::for_each(type.vbases(), scheduleBase);
  for (const CXXBaseSpecifier& base : type.bases()) {
    if (!base.isVirtual()) scheduleBase(base);
  }
  for (const FieldDecl* field : type.fields()) {
    if (field->isBitField() || field->isAnonymousStructOrUnion()) continue;
    schedule(places_.memberPlace(build_.deref(build_.clone(frame_.self)), *field), field->getType(), {});
  }
}

/// The function that a lambda without captures converts to.
void FunctionLowering::lowerLambdaInvoker(const CXXMethodDecl& invoker) {
  const FunctionDecl* body = invoker.getParent()->getLambdaCallOperator();
  if (const TemplateArgumentList* arguments = invoker.getTemplateSpecializationArgs()) {
    void* position = nullptr;
    body = body->getDescribedFunctionTemplate()->findSpecialization(arguments->asArray(), position);
  }
  std::vector<ir::Expr*> arguments = parametersOf(build_, frame_.function);
  ir::Expr* closure = build_.addressOf(sequencer_.temporary(types_.lower(*invoker.getParent()), "closure"));
  arguments.insert(arguments.begin() + (frame_.result != nullptr ? 1 : 0), closure);
  llvm::append_range(frame_.function.body, build_.returning(calls_.callFunction(*body, arguments)));
}

struct Parts {
  Parts(ModuleLowering& owner, const FunctionDecl& decl, ir::Function& function)
      : frame{owner, decl, function, statements, values, conversions, places, objects, heap, calls} {}

  Frame frame;
  StatementLowering statements{frame};
  ValueLowering values{frame};
  ConversionLowering conversions{frame};
  PlaceLowering places{frame};
  ObjectLowering objects{frame};
  HeapLowering heap{frame};
  CallLowering calls{frame};
};

}  // namespace

void lowerFunction(ModuleLowering& owner, const FunctionDecl& decl, Placement placement, ir::Function& function) {
  Parts parts(owner, decl, function);
  FunctionLowering(parts.frame, placement).run();
}

}  // namespace cu2cl::frontend
