#include "frontend/dispatch.h"

#include <clang/AST/RecordLayout.h>
#include <llvm/Support/xxhash.h>

#include "frontend/module_lowering.h"
#include "frontend/names.h"

namespace cu2cl::frontend {

using namespace clang;

namespace {

ir::Variable* selfOf(const ir::Function& function) {
  return *llvm::find_if(function.parameters, [](const ir::Variable* parameter) { return parameter->name == "self"; });
}

}  // namespace

Dispatch::Dispatch(ModuleLowering& owner) : owner_(owner), build_(owner.module()) {}

std::string Dispatch::identityOf(const NamedDecl& decl) const {
  if (owner_.symbols().isRelocatable()) return owner_.symbols().of(decl);
  // Local classes and lambdas of one name differ in their place.
  const SourceManager& sources = decl.getASTContext().getSourceManager();
  const auto* function = dyn_cast<FunctionDecl>(&decl);
  return displayName(decl) + ":" +
         std::to_string(sources.getExpansionLineNumber(decl.getCanonicalDecl()->getLocation())) +
         (function != nullptr ? function->getType().getCanonicalType().getAsString() : "");
}

std::vector<Dispatch::Subobject> Dispatch::subobjectsOf(Subobject object, const CXXRecordDecl& complete) const {
  std::vector<Subobject> found = {object};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Subobject derived = found[i];
    for (const CXXBaseSpecifier& specifier : derived.type->bases()) {
      const CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
      const std::int64_t offset =
          specifier.isVirtual()
              ? owner_.context().getASTRecordLayout(&complete).getVBaseClassOffset(base).getQuantity()
              : derived.offset +
                    owner_.context().getASTRecordLayout(derived.type).getBaseClassOffset(base).getQuantity();
      if (!llvm::is_contained(found, Subobject{base, offset})) found.push_back({base, offset});
    }
  }
  return found;
}

std::vector<Dispatch::TypeTag> Dispatch::tagsOf(const CXXRecordDecl& type, Placement placement) {
  const CXXRecordDecl* complete = placement.complete != nullptr ? placement.complete : type.getDefinition();
  const Subobject object{type.getDefinition(), placement.offset};
  std::vector<TypeTag> tags;
  for (const Subobject& part : subobjectsOf(object, *complete)) {
    const std::int64_t offset = part.offset - object.offset;
    if (!part.type->isDynamicClass() || llvm::any_of(tags, [&](TypeTag tag) { return tag.offset == offset; })) continue;
    const std::uint64_t number = llvm::xxh3_64bits(identityOf(type) + " at " + std::to_string(object.offset) + " in " +
                                                   identityOf(*complete) + " from " + std::to_string(offset));
    tables_.try_emplace(number, Table{object, complete, part.offset});
    tags.push_back({offset, number});
  }
  return tags;
}

Dispatch::Signature Dispatch::signatureOf(const FunctionProtoType& type, bool isMember) const {
  const QualType plain = owner_.context().getFunctionType(type.getReturnType(), type.getParamTypes(), {});
  return {plain.getCanonicalType().getTypePtr(), isMember};
}

std::uint64_t Dispatch::numberOf(const FunctionDecl& function) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  auto& targets = targets_[signatureOf(*function.getType()->castAs<FunctionProtoType>(),
                                       method != nullptr && method->isInstance())];
  std::uint64_t number = llvm::xxh3_64bits(identityOf(function));
  while (targets.try_emplace(number, function.getCanonicalDecl()).first->second != function.getCanonicalDecl())
    ++number;
  return number;
}

ir::Expr* Dispatch::pointerTo(const FunctionDecl& function) {
  ir::Expr* number = build_.integer(build_.u64(), static_cast<std::int64_t>(numberOf(function)));
  number->isHex = true;
  return number;
}

ir::Function* Dispatch::virtualCall(const CXXMethodDecl& method) {
  ir::Function* function = virtualCalls_.lookup(method.getCanonicalDecl());
  if (function == nullptr) {
    function = virtualCalls_[method.getCanonicalDecl()] = owner_.declare(method, nameOf(method) + "_virtual");
    owner_.symbols().nameDispatcher(*function, method, nullptr);
  }
  return function;
}

ir::Function* Dispatch::customDelete(const CXXDestructorDecl& destructor) {
  const CXXRecordDecl& type = *destructor.getParent();
  ir::Function* function = customDeletes_.lookup(&type);
  if (function == nullptr) {
    function = customDeletes_[&type] = owner_.declare(destructor, nameOf(type) + "_custom_delete");
    function->result = build_.boolType();
    owner_.symbols().nameDispatcher(*function, destructor, &type);
  }
  return function;
}

ir::Function* Dispatch::indirectCall(const FunctionProtoType& type, bool isMember) {
  ir::Function* function = indirectCalls_.lookup(signatureOf(type, isMember));
  if (function == nullptr) {
    function = indirectCalls_[signatureOf(type, isMember)] =
        owner_.declare(type, isMember ? build_.pointerTo(owner_.types().anyObject()) : nullptr, "call_through_pointer");
    function->parameters.insert(function->parameters.begin(), build_.variable("function", build_.u64()));
    owner_.symbols().nameDispatcher(*function, *signatureOf(type, isMember).first, isMember);
  }
  return function;
}

ir::Function* Dispatch::offsetOf(const CXXRecordDecl& type, const CXXRecordDecl* base) {
  ir::Function*& function = offsets_[{type.getDefinition(), base}];
  if (function == nullptr) {
    const ir::Type* self =
        owner_.types().lower(owner_.context().getPointerType(owner_.context().getRecordType(&type).withConst()));
    function = build_.function(nameOf(type) + "_offset_of_" + (base != nullptr ? nameOf(*base) : "whole"), build_.i64(),
                               {build_.variable("self", self)});
    owner_.symbols().nameDispatcher(*function, type, base);
  }
  return function;
}

ir::Expr* Dispatch::forward(ir::Function* target, const ir::Function& caller, std::size_t skipped,
                            std::int64_t thisOffset) {
  if (target->parameters.size() > caller.parameters.size() - skipped) {
    ir::Expr* failure =
        build_.fail("'" + target->name + "' reads the arguments of '...', so it can only be called directly")->value;
    return target->result->isVoid() ? failure : build_.binary(ir::Op::Comma, failure, build_.zero(target->result));
  }
  std::vector<ir::Expr*> arguments;
  for (auto [from, to] : llvm::zip_equal(llvm::drop_begin(caller.parameters, skipped), target->parameters)) {
    ir::Expr* argument = build_.use(from);
    if (from->name == "self") argument = build_.rebase(to->type->element, argument, build_.integer(thisOffset));
    arguments.push_back(argument);
  }
  return build_.call(target, std::move(arguments));
}

ir::Block Dispatch::callOverrider(const CXXMethodDecl& method, const ir::Function& caller, const Table& table) {
  const Subobject declarer{method.getParent()->getDefinition(), table.offset};
  const CXXMethodDecl* overrider = nullptr;
  std::int64_t offset = 0;
  std::size_t largest = 0;
  for (const Subobject& candidate : subobjectsOf(table.object, *table.complete)) {
    const std::vector<Subobject> parts = subobjectsOf(candidate, *table.complete);
    const CXXMethodDecl* declared = method.getCorrespondingMethodDeclaredInClass(candidate.type);
    if (declared == nullptr || parts.size() <= largest || !llvm::is_contained(parts, declarer)) continue;
    overrider = declared;
    offset = candidate.offset - table.offset;
    largest = parts.size();
  }
  if (overrider == nullptr || overrider->isPureVirtual() || !owner_.runsOnDevice(*overrider)) return {};
  if (!overrider->isDefined() && !owner_.symbols().canImport(*overrider)) return {};

  ir::Expr* call = forward(owner_.request(*overrider), caller, 0, offset);
  if (call->type == caller.result) return build_.returning(call);
  // A covariant result points to a class derived from the one that the caller expects.
  const CXXRecordDecl* returned = overrider->getReturnType()->getPointeeCXXRecordDecl()->getDefinition();
  const CXXRecordDecl* expected = method.getReturnType()->getPointeeCXXRecordDecl()->getDefinition();
  const std::vector<Subobject> parts = subobjectsOf({returned, 0}, *returned);
  const std::int64_t bytes = llvm::find_if(parts, [&](Subobject part) { return part.type == expected; })->offset;
  ir::Variable* result = build_.variable("result", call->type);
  ir::Expr* adjusted = build_.rebase(caller.result->element, build_.use(result), build_.integer(bytes));
  adjusted =
      build_.select(build_.cast(build_.boolType(), build_.use(result), true), adjusted, build_.zero(adjusted->type));
  return {build_.declare(result, call), build_.stmt(ir::Stmt::Kind::Return, adjusted)};
}

ir::Block Dispatch::callDeletingDestructor(const ir::Function& caller, const Table& table) {
  const CXXDestructorDecl* destructor = table.complete->getDestructor();
  if (table.object.type != table.complete || destructor == nullptr || !owner_.runsOnDevice(*destructor)) return {};
  // Only the source that defines a destructor looks the operator up.
  const FunctionDecl* deallocator = destructor->getOperatorDelete();
  if (deallocator == nullptr || owner_.isHeapOperator(*deallocator)) return {};
  ir::Stmt* deletion =
      owner_.runsOnDevice(*deallocator)
          ? build_.evaluate(forward(owner_.request(*destructor, {.isDeleted = true}), caller, 0, -table.offset))
          : build_.fail("device code cannot use the host function '" + displayName(*deallocator) + "'");
  return {deletion, build_.stmt(ir::Stmt::Kind::Return, build_.integer(build_.boolType(), 1))};
}

ir::Stmt* Dispatch::caseOf(std::uint64_t number) const {
  ir::Expr* literal = build_.integer(build_.u64(), static_cast<std::int64_t>(number));
  literal->isHex = true;
  return build_.stmt(ir::Stmt::Kind::Case, literal);
}

void Dispatch::finishSwitch(ir::Function& function, ir::Expr* number, ir::Block cases, const std::string& failure) {
  function.body = {build_.stmt(ir::Stmt::Kind::Switch, number, std::move(cases)), build_.fail(failure)};
  if (!function.result->isVoid())
    function.body.push_back(build_.stmt(ir::Stmt::Kind::Return, build_.zero(function.result)));
}

void Dispatch::switchOnType(ir::Function& function, const CXXRecordDecl& type,
                            llvm::function_ref<ir::Block(const Table&)> body) {
  ir::Block cases;
  for (const auto& [number, table] : tables_) {
    if (!llvm::is_contained(subobjectsOf(table.object, *table.complete), Subobject{type.getDefinition(), table.offset}))
      continue;
    const ir::Block statements = body(table);
    if (statements.empty()) continue;
    cases.push_back(caseOf(number));
    llvm::append_range(cases, statements);
  }
  ir::Expr* tag = build_.deref(build_.rebase(build_.u64(), build_.use(selfOf(function)), build_.integer(0)));
  finishSwitch(function, tag, std::move(cases),
               "a '" + displayName(type) + "' was not constructed by this file's device code");
}

/// Other sources may make any call that reaches a class or a function of this one.
void Dispatch::offerTargets() {
  for (const auto& [signature, targets] : targets_) {
    const bool isCallable =
        llvm::any_of(targets, [&](const auto& entry) { return owner_.runsOnDevice(*entry.second); });
    if (isCallable)
      ifSupported([&, key = signature] { indirectCall(*cast<FunctionProtoType>(key.first), key.second); });
  }
  for (const auto& [number, table] : tables_) {
    for (const Subobject& part : subobjectsOf(table.object, *table.complete)) {
      if (part.type->isDynamicClass() && part.type->isExternallyVisible()) offerOverriders(*part.type);
    }
  }
}

void Dispatch::offerOverriders(const CXXRecordDecl& type) {
  offsetOf(type, nullptr);
  for (const CXXBaseSpecifier& base : type.vbases()) offsetOf(type, base.getType()->getAsCXXRecordDecl());
  for (const CXXMethodDecl* method : type.methods()) {
    if (!method->isVirtual() || !owner_.runsOnDevice(*method)) continue;
    ifSupported([&] { virtualCall(*method); });
    if (const auto* destructor = dyn_cast<CXXDestructorDecl>(method)) ifSupported([&] { customDelete(*destructor); });
  }
}

void Dispatch::writeBodies() {
  if (owner_.symbols().isRelocatable()) offerTargets();
  for (const auto& [signature, function] : indirectCalls_) {
    ir::Block cases;
    for (const auto& [number, target] : targets_[signature]) {
      if (!owner_.runsOnDevice(*target)) continue;
      const auto* method = dyn_cast<CXXMethodDecl>(target);
      ir::Function* callee = method != nullptr && method->isVirtual() ? virtualCall(*method) : owner_.request(*target);
      cases.push_back(caseOf(number));
      llvm::append_range(cases, build_.returning(forward(callee, *function, 1, 0)));
    }
    finishSwitch(*function, build_.use(function->parameters[0]), std::move(cases),
                 "a function pointer does not name one of this file's device functions");
  }
  for (const auto& entry : virtualCalls_) {
    switchOnType(*entry.second, *entry.first->getParent(),
                 [&](const Table& table) { return callOverrider(*entry.first, *entry.second, table); });
  }
  for (const auto& entry : customDeletes_) {
    ir::Function& function = *entry.second;
    switchOnType(function, *entry.first, [&](const Table& table) { return callDeletingDestructor(function, table); });
    function.body = {function.body.front(), build_.stmt(ir::Stmt::Kind::Return, build_.zero(function.result))};
  }
  for (const auto& [key, function] : offsets_) {
    switchOnType(*function, *key.first, [&, base = key.second](const Table& table) {
      const ASTRecordLayout& layout = owner_.context().getASTRecordLayout(table.complete);
      const std::int64_t offset =
          base != nullptr ? layout.getVBaseClassOffset(base).getQuantity() : table.object.offset;
      return build_.returning(build_.integer(build_.i64(), offset - table.offset));
    });
  }
}

}  // namespace cu2cl::frontend
