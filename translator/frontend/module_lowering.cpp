#include "frontend/module_lowering.h"

#include <clang/AST/TypeLoc.h>

#include "frontend/function_lowering.h"
#include "frontend/names.h"
#include "ir/walk.h"
#include "parse/annotations.h"
#include "parse/diagnostics.h"
#include "parse/walk.h"
#include "ptx/lift.h"

namespace cu2cl::frontend {

using namespace clang;
using parse::hasQualifier;
using parse::Qualifier;

namespace {

bool isOfLambda(const FunctionDecl& decl) {
  const auto* method = dyn_cast<CXXMethodDecl>(&decl);
  return method != nullptr && method->getParent()->isLambda();
}

bool isForHostOnly(const FunctionDecl& decl) {
  return parse::executionSpace(decl) == parse::ExecutionSpace::Host && !decl.isConstexpr() && !decl.isDefaulted();
}

}  // namespace

bool readsVariableArguments(const FunctionDecl& decl) {
  if (!decl.isVariadic()) return false;
  bool starts = false;
  parse::forEachStmt(decl.getBody(), [&](const Stmt& stmt) {
    const auto* call = dyn_cast<CallExpr>(&stmt);
    starts |= call != nullptr && call->getBuiltinCallee() == clang::Builtin::BI__builtin_va_start;
    return true;
  });
  return starts;
}

ModuleLowering::ModuleLowering(parse::Source& source, ir::Module& module)
    : source_(source),
      build_(module),
      notes_(source.context, module),
      symbols_(source, notes_),
      types_(source.context, module, notes_),
      bitFields_(types_, module),
      dispatch_(*this),
      staticData_(*this) {}

ir::Function* ModuleLowering::request(const FunctionDecl& decl, Placement placement) {
  const Key key{decl.getCanonicalDecl(), placement};
  if (const auto known = functions_.find(key); known != functions_.end()) return known->second;
  const FunctionDecl* definition = decl.getDefinition() != nullptr ? decl.getDefinition() : &decl;
  ir::Function* function = declare(*definition, nameOf(decl) + (placement.isDeleted ? "_and_free" : ""));
  // `add_float4` says more than `add`, and `sum_float` than `sum`.
  const bool typesMatter = decl.isOverloadedOperator() || decl.isFunctionTemplateSpecialization();
  if (!typesMatter && !placement.isDeleted) function->stemLength = stemOf(decl).size();
  function->location = notes_.locate(definition->getLocation());
  function->isLibrary = notes_.isLibrary(definition->getLocation());
  if (!definition->isImplicit() && !isOfLambda(*definition)) {
    const FunctionDecl* pattern = definition->getTemplateInstantiationPattern();
    const FunctionTemplateDecl* wrapper = pattern != nullptr ? pattern->getDescribedFunctionTemplate() : nullptr;
    function->remarks.before =
        notes_.remarksAround(wrapper != nullptr ? wrapper->getSourceRange() : definition->getSourceRange()).before;
  }
  if (definition->hasAttr<AlwaysInlineAttr>()) function->inlining = ir::Inlining::Always;
  if (definition->hasAttr<NoInlineAttr>()) function->inlining = ir::Inlining::Never;
  sources_[function] = definition;
  // The constructor of a base that has virtual bases depends on the complete class, which its own source may not know.
  const bool isPrivateCopy = placement.complete != nullptr || placement.isDeleted || primitiveOf(decl) != nullptr;
  const bool isImported = !definition->isDefined() && !isPrivateCopy && symbols_.canImport(decl);
  symbols_.name(*function, *definition, isPrivateCopy || (!definition->isDefined() && !isImported));
  if (!isImported) pending_.push_back(key);
  return functions_[key] = function;
}

void ModuleLowering::finish() {
  const auto warnAt = [&](ir::Location place, const std::string& message) {
    if (source_.options.warnsOfPortability) warn(SourceLocation::getFromRawEncoding(place.handle), message);
  };
  ptx::Lifter assembly(module(), warnAt, [&](llvm::StringRef symbol) { return staticData_.variableNamed(symbol); });
  do {
    for (; !pending_.empty(); pending_.pop_front()) {
      ir::Function& function = *functions_[pending_.front()];
      try {
        lowerFunction(*this, *sourceOf(function), pending_.front().second, function);
        assembly.lift(function);
      } catch (const Unsupported& failure) {
        failures_.emplace(&function, failure);
        function.body.clear();
      } catch (const ptx::Error& fault) {
        // As under nvcc this ends the build, unless it may be a library's assembly for the host.
        const SourceLocation place = SourceLocation::getFromRawEncoding(fault.location.handle);
        if (function.isLibrary) {
          failures_.emplace(&function, Unsupported(fault.what(), place));
        } else {
          parse::report(context().getDiagnostics(), DiagnosticsEngine::Error, place, fault.what());
        }
        function.body.clear();
      }
    }
    dispatch_.writeBodies();
  } while (!pending_.empty());
  excuseHostCode();
}

/// A library's `__host__ __device__` code may call its host code on paths that the device never takes. Whatever cannot
/// be translated there fails only the kernel that does come to it.
void ModuleLowering::excuseHostCode() {
  if (failures_.empty()) return;
  std::vector<ir::Function*> hostFunctions;
  for (const auto& [key, caller] : functions_) {
    if (!caller->isLibrary || parse::executionSpace(*key.first) != parse::ExecutionSpace::Both) continue;
    for (ir::Function* callee : ir::calleesOf(*caller)) {
      const FunctionDecl* decl = sourceOf(*callee);
      if (decl != nullptr && callee->isLibrary && isForHostOnly(*decl)) hostFunctions.push_back(callee);
    }
  }
  for (ir::Function* function : ir::reachableFrom(hostFunctions)) {
    const Unsupported* failure = failureOf(*function);
    if (failure == nullptr || !function->isLibrary) continue;
    function->body = {build_.fail(notes_.describe(failure->location) + ": " + failure->what())};
    if (!function->result->isVoid())
      function->body.push_back(build_.stmt(ir::Stmt::Kind::Return, build_.zero(function->result)));
    failures_.erase(function);
  }
}

const Unsupported* ModuleLowering::failureOf(const ir::Function& function) const {
  const auto found = failures_.find(&function);
  return found == failures_.end() ? nullptr : &found->second;
}

const ir::Type* ModuleLowering::parameterType(QualType type, bool isKernel) {
  const ir::Type* lowered = types_.lower(type);
  return Types::passesByAddress(type) && !isKernel ? build_.pointerTo(lowered) : lowered;
}

ir::Function* ModuleLowering::declare(const FunctionProtoType& type, const ir::Type* self, std::string name) {
  ir::Function* function = build_.function(std::move(name), types_.lower(type.getReturnType()), {});
  if (Types::passesByAddress(type.getReturnType())) {
    function->parameters.push_back(build_.variable("result", build_.pointerTo(function->result)));
    function->result = build_.voidType();
  }
  if (self != nullptr) function->parameters.push_back(build_.variable("self", self));
  for (const QualType parameter : type.getParamTypes()) {
    function->parameters.push_back(build_.variable("argument", parameterType(parameter, false)));
  }
  return function;
}

ir::Function* ModuleLowering::declare(const FunctionDecl& decl, std::string name) {
  const auto* method = dyn_cast<CXXMethodDecl>(&decl);
  const ir::Type* self = method != nullptr && method->isInstance() ? types_.lower(method->getThisType()) : nullptr;
  ir::Function* function = declare(*decl.getType()->castAs<FunctionProtoType>(), self, std::move(name));
  function->isKernel = hasQualifier(decl, Qualifier::Global);
  for (auto [parameter, source] : llvm::zip(llvm::reverse(function->parameters), llvm::reverse(decl.parameters()))) {
    parameter = makeVariable(*source);
    parameter->type = parameterType(source->getType(), function->isKernel);
    parameter->isConst &= parameter->type->isScalar();
    if (parameter->name == "self") parameter->name = "other";
  }
  if (readsVariableArguments(decl))
    function->parameters.push_back(build_.variable("rest", build_.pointerTo(build_.u64())));
  return function;
}

ir::Variable* ModuleLowering::makeVariable(const VarDecl& decl) {
  const QualType type = decl.getType();
  ir::Variable* variable = build_.variable(plainName(decl, "unnamed"), types_.lower(type));
  variable->isConst = type.isConstQualified() && variable->type->isScalar();
  variable->isVolatile = context().getBaseElementType(type).isVolatileQualified();
  variable->isRestrict = type.isRestrictQualified() && variable->type->isPointer();
  if (!type->isReferenceType() && !type->isIncompleteType()) {
    const std::uint64_t alignment = std::max<std::uint64_t>(decl.getMaxAlignment(), context().getTypeAlign(type)) / 8;
    if (alignment > variable->type->alignment()) variable->alignment = alignment;
  }
  if (decl.getTypeSourceInfo() == nullptr || isa<ParmVarDecl>(decl)) return variable;
  const ir::Type* array = variable->type;
  for (TypeLoc written = decl.getTypeSourceInfo()->getTypeLoc(); array->isArray(); array = array->element) {
    const auto dimension = written.getUnqualifiedLoc().getAs<ArrayTypeLoc>();
    if (!dimension || dimension.getSizeExpr() == nullptr) break;
    const bool isSized = !dimension.getSizeExpr()->isValueDependent() && array->count <= INT32_MAX;
    ir::Expr* extent = isSized ? extentFrom(*dimension.getSizeExpr()) : nullptr;
    variable->extents.push_back(
        extent != nullptr ? extent : build_.integer(build_.i64(), static_cast<std::int64_t>(array->count)));
    written = dimension.getElementLoc();
  }
  return variable;
}

ir::Expr* ModuleLowering::extentFrom(const Expr& source) const {
  static const std::map<BinaryOperatorKind, ir::Op> kOps = {
      {BO_Add, ir::Op::Add}, {BO_Sub, ir::Op::Subtract}, {BO_Mul, ir::Op::Multiply}, {BO_Div, ir::Op::Divide}};
  const std::optional<llvm::APSInt> value = source.getIntegerConstantExpr(context());
  if (!value || value->isNegative() || *value > INT32_MAX) return nullptr;
  ir::Expr* number = build_.integer(value->getExtValue());
  number->text = constantName(*source.IgnoreImplicit());
  const auto* binary = dyn_cast<BinaryOperator>(source.IgnoreParenImpCasts());
  if (!number->text.empty() || binary == nullptr || !kOps.contains(binary->getOpcode())) return number;
  ir::Expr* left = extentFrom(*binary->getLHS());
  ir::Expr* right = extentFrom(*binary->getRHS());
  if (left == nullptr || right == nullptr) return number;
  ir::Expr* written = build_.binary(kOps.at(binary->getOpcode()), left, right);
  return ir::anyExpr(*written, [](const ir::Expr& part) { return !part.text.empty(); }) ? written : number;
}

std::string ModuleLowering::constantName(const Expr& expr) const {
  if (std::string macro = notes_.macroName(expr); !macro.empty()) return macro;
  const auto* reference = dyn_cast<DeclRefExpr>(&expr);
  if (reference == nullptr) return {};
  const ValueDecl& decl = *reference->getDecl();
  const bool isFromTemplate =
      isa<VarTemplateSpecializationDecl>(decl) || isa<ClassTemplateSpecializationDecl>(decl.getDeclContext());
  const bool isLocal = isa<VarDecl>(decl) && decl.getDeclContext()->isFunctionOrMethod();
  return notes_.isLibrary(decl.getLocation()) || isFromTemplate || isLocal ? "" : plainName(decl, "");
}

bool ModuleLowering::runsOnDevice(const FunctionDecl& decl) const {
  if (hasQualifier(decl, Qualifier::Device) || primitiveOf(decl) != nullptr) return true;
  const bool isGenerated = (decl.isImplicit() && decl.getBuiltinID() == 0) || decl.isDefaulted();
  const bool isInlineLibrary = decl.isDefined() && notes_.isLibrary(decl.getLocation());
  return isGenerated || isInlineLibrary || decl.isConstexpr() || isOfLambda(decl);
}

const AnnotateAttr* ModuleLowering::primitiveOf(const FunctionDecl& decl) const {
  if (const AnnotateAttr* own = parse::findAnnotation(decl, "cu2cl.primitive")) return own;
  llvm::StringRef name = decl.getBuiltinID() != 0 ? decl.getName() : "";
  if (!name.consume_front("__builtin_")) return nullptr;
  for (const NamedDecl* found : context().getTranslationUnitDecl()->lookup(&context().Idents.get(name))) {
    const auto* function = dyn_cast<FunctionDecl>(found);
    if (function != nullptr && function->isExternC()) return parse::findAnnotation(*function, "cu2cl.primitive");
  }
  return nullptr;
}

void ModuleLowering::warn(SourceLocation location, const std::string& message) {
  if (!notes_.isLibrary(location))
    parse::report(context().getDiagnostics(), DiagnosticsEngine::Warning, location, message);
}

}  // namespace cu2cl::frontend
