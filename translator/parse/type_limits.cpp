#include "parse/type_limits.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/DeclTemplate.h>

#include "parse/diagnostics.h"

namespace cu2cl::parse {
namespace {

using clang::QualType;
using clang::TemplateArgument;

constexpr std::uint64_t kMostMembers = 1 << 20;
constexpr std::uint64_t kMostArguments = 1 << 20;
constexpr std::uint64_t kMostInstances = 1 << 17;

/// Counts the parts of a type's name as it would be written out, in time that grows only with the number of types.
class ArgumentCounter {
 public:
  std::uint64_t count(llvm::ArrayRef<TemplateArgument> arguments) {
    std::uint64_t total = 0;
    for (const TemplateArgument& argument : arguments) {
      if (argument.getKind() == TemplateArgument::Pack) {
        total += count(argument.pack_elements());
      } else {
        total += argument.getKind() == TemplateArgument::Type ? count(argument.getAsType()) : 1;
      }
    }
    return total;
  }

 private:
  std::uint64_t count(QualType written) {
    const clang::Type* type = written.getCanonicalType().getTypePtr();
    if (const std::uint64_t known = counts_.lookup(type)) return known;
    const std::uint64_t total = std::min(1 + countParts(*type), kMostArguments + 1);
    return counts_[type] = total;
  }

  std::uint64_t countParts(const clang::Type& type) {
    if (!type.getPointeeType().isNull()) return count(type.getPointeeType());
    if (const auto* array = llvm::dyn_cast<clang::ArrayType>(&type)) return count(array->getElementType());
    if (const auto* function = llvm::dyn_cast<clang::FunctionProtoType>(&type)) {
      std::uint64_t total = count(function->getReturnType());
      for (const QualType parameter : function->param_types()) total += count(parameter);
      return total;
    }
    const auto* instance = llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(type.getAsCXXRecordDecl());
    return instance != nullptr ? count(instance->getTemplateArgs().asArray()) : 0;
  }

  llvm::DenseMap<const clang::Type*, std::uint64_t> counts_;
};

class TypeLimits : public clang::ASTConsumer, clang::ASTMutationListener {
 public:
  clang::ASTMutationListener* GetASTMutationListener() override { return this; }

  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
    if (record == nullptr || record->isInvalidDecl()) return;
    std::uint64_t total = 0;
    for (const clang::CXXBaseSpecifier& base : record->bases()) total += 1 + membersOf(base.getType());
    for (const clang::FieldDecl* field : record->fields()) total += 1 + membersOf(field->getType());
    members_[record] = total;
    if (total <= kMostMembers) return;
    refuse(*record, "this class has", kMostMembers, "members, with those of its members");
    tag->setInvalidDecl();
  }

  void AddedCXXTemplateSpecialization(const clang::ClassTemplateDecl* generic,
                                      const clang::ClassTemplateSpecializationDecl* instance) override {
    checkInstance(*generic, instance->getTemplateArgs());
  }

  void AddedCXXTemplateSpecialization(const clang::VarTemplateDecl* generic,
                                      const clang::VarTemplateSpecializationDecl* instance) override {
    checkInstance(*generic, instance->getTemplateArgs());
  }

  void AddedCXXTemplateSpecialization(const clang::FunctionTemplateDecl* generic,
                                      const clang::FunctionDecl* instance) override {
    checkInstance(*generic, *instance->getTemplateSpecializationArgs());
  }

 private:
  std::uint64_t membersOf(QualType type) const {
    return members_.lookup(type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
  }

  void checkInstance(const clang::Decl& generic, const clang::TemplateArgumentList& arguments) {
    if (++instances_[generic.getCanonicalDecl()] > kMostInstances)
      refuse(generic, "this template has", kMostInstances, "instances");
    if (arguments_.count(arguments.asArray()) > kMostArguments)
      refuse(generic, "this template is given", kMostArguments, "arguments, with those of its arguments");
  }

  void refuse(const clang::Decl& decl, const std::string& whole, std::uint64_t limit, const std::string& parts) {
    clang::ASTContext& context = decl.getASTContext();
    clang::DiagnosticsEngine& diagnostics = context.getDiagnostics();
    if (diagnostics.getSuppressAllDiagnostics()) return;
    report(diagnostics, clang::DiagnosticsEngine::Error, decl.getLocation(),
           whole + " more than " + std::to_string(limit) + " " + parts);
    // Each instantiation from here on fails at once, and in silence.
    diagnostics.setSuppressAllDiagnostics(true);
    const_cast<clang::LangOptions&>(context.getLangOpts()).InstantiationDepth = 0;
  }

  llvm::DenseMap<const clang::CXXRecordDecl*, std::uint64_t> members_;
  llvm::DenseMap<const clang::Decl*, std::uint64_t> instances_;
  ArgumentCounter arguments_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> makeTypeLimitsConsumer() { return std::make_unique<TypeLimits>(); }

}  // namespace cu2cl::parse
