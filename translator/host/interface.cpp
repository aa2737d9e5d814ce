#include "host/interface.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <llvm/ADT/StringMap.h>

#include "host/keys.h"
#include "host/rewriter.h"
#include "host/spelling.h"
#include "parse/annotations.h"
#include "parse/walk.h"

namespace cu2cl::host {
namespace {

using Entry = Interface::Entry;
using parse::hasQualifier;
using parse::Qualifier;

bool needsShadow(const clang::VarDecl& variable) {
  return variable.isFileVarDecl() && !variable.isTemplated() && !hasQualifier(variable, Qualifier::Shared) &&
         parse::isDeviceVariable(variable);
}

void addRecords(clang::QualType type, llvm::SetVector<const clang::RecordDecl*>& records) {
  const clang::Type* inner = type.getNonReferenceType().getTypePtr();
  while (inner->isPointerType() || inner->isArrayType()) inner = inner->getPointeeOrArrayElementType();
  const clang::CXXRecordDecl* record = inner->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || !records.insert(record->getDefinition())) return;
  for (const clang::CXXBaseSpecifier& base : record->bases()) addRecords(base.getType(), records);
  for (const clang::FieldDecl* field : record->getDefinition()->fields()) addRecords(field->getType(), records);
}

void printLayout(const clang::ASTContext& context, clang::QualType type, llvm::raw_ostream& out) {
  if (type->isReferenceType()) type = context.VoidPtrTy;
  out << context.getTypeSize(type) << '/' << context.getTypeAlign(type);
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record == nullptr) return;
  const clang::ASTRecordLayout& layout = context.getASTRecordLayout(record);
  out << '{';
  for (const clang::CXXBaseSpecifier& base : record->bases()) printLayout(context, base.getType(), out << ':');
  for (const clang::FieldDecl* field : record->fields()) {
    out << ' ' << field->getName() << '@' << layout.getFieldOffset(field->getFieldIndex()) << '=';
    printLayout(context, field->getType(), out);
  }
  if (record->isLambda()) {
    for (const clang::LambdaCapture& capture : record->captures()) {
      out << ' ' << (capture.capturesVariable() ? capture.getCapturedVar()->getName() : "this");
    }
  }
  out << '}';
}

Entry describe(Entry::Kind kind, std::string key, const clang::NamedDecl& decl, llvm::ArrayRef<clang::QualType> types) {
  const clang::ASTContext& context = decl.getASTContext();
  const clang::SourceManager& manager = context.getSourceManager();
  Entry entry{kind, std::move(key), displayName(decl), manager.getFileLoc(decl.getLocation()).printToString(manager)};
  llvm::raw_string_ostream layout(entry.layout);
  for (const clang::QualType type : types) printLayout(context, type, layout << ',');
  return entry;
}

llvm::ArrayRef<clang::QualType> parameterTypes(const clang::FunctionDecl& function) {
  return function.getType()->castAs<clang::FunctionProtoType>()->getParamTypes();
}

}  // namespace

SharedEntities findSharedEntities(parse::Source& source) {
  SharedEntities shared;
  parse::forEachDecl(*source.context.getTranslationUnitDecl(), [&](const clang::Decl& decl) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl)) {
      if ((function->doesThisDeclarationHaveABody() || function->hasSkippedBody()) && !function->isTemplated() &&
          hasQualifier(*function, Qualifier::Global)) {
        shared.kernels.push_back(function);
      }
    } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl)) {
      if (needsShadow(*variable) && variable->getDefinition() == variable && !variableKey(source, *variable).empty()) {
        shared.variables.push_back(variable);
      }
    }
  });
  for (const clang::FunctionDecl* kernel : shared.kernels) {
    for (const clang::QualType type : parameterTypes(*kernel)) addRecords(type, shared.records);
  }
  for (const clang::VarDecl* variable : shared.variables) addRecords(variable->getType(), shared.records);
  return shared;
}

Interface describeInterface(parse::Source& source) {
  const SharedEntities shared = findSharedEntities(source);
  Interface interface;
  for (const clang::FunctionDecl* kernel : shared.kernels) {
    interface.entries.push_back(
        describe(Entry::Kind::Kernel, kernelKey(source, *kernel), *kernel, parameterTypes(*kernel)));
  }
  for (const clang::VarDecl* variable : shared.variables) {
    interface.entries.push_back(
        describe(Entry::Kind::Variable, variableKey(source, *variable), *variable, variable->getType()));
  }
  for (const clang::RecordDecl* record : shared.records) {
    if (const std::optional<std::string> name = globalName(*record)) {
      interface.entries.push_back(describe(Entry::Kind::Pointee, *name, *record, source.context.getRecordType(record)));
    }
  }
  return interface;
}

diagnostics::Diagnostics checkAgreement(const Interface& host, const Interface& device) {
  using diagnostics::Severity;
  diagnostics::Diagnostics found;
  llvm::StringMap<const Entry*> deviceEntries;
  for (const Entry& entry : device.entries) {
    const auto [other, isNew] = deviceEntries.try_emplace(entry.key, &entry);
    if (isNew) continue;
    found.push_back(
        {Severity::Error, entry.location, "cannot tell '" + entry.name + "' from '" + other->second->name + "'"});
  }
  for (const Entry& entry : host.entries) {
    const Entry* other = deviceEntries.lookup(entry.key);
    const bool isKernel = entry.kind == Entry::Kind::Kernel;
    if (other == nullptr && isKernel) {
      found.push_back(
          {Severity::Warning, entry.location,
           "kernel '" + entry.name + "' exists only where __CUDA_ARCH__ is not defined, so launching it will fail"});
    } else if (other != nullptr && other->layout != entry.layout) {
      // Host code may never touch what a pointer points to.
      const Severity severity = entry.kind == Entry::Kind::Pointee ? Severity::Warning : Severity::Error;
      const std::string subject = (isKernel ? "the arguments of '" : "'") + entry.name + "'";
      found.push_back({severity, entry.location, "the layout of " + subject + " depends on __CUDA_ARCH__"});
    }
  }
  return found;
}

}  // namespace cu2cl::host
