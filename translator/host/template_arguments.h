// A function template's arguments as a list of types, whose mangled name tells its instantiations apart. The host
// compiler gets the list as text, and the translator builds the same list in the AST.
#pragma once

#include <clang/AST/DeclTemplate.h>

#include <cstdint>
#include <string>
#include <vector>

#include "host/editor.h"

namespace cu2cl::host {

/// A hash of a function's name and declared type, which is the same on both sides and for all its instantiations.
std::uint64_t signatureHash(const clang::FunctionDecl& function);

/// The list for an instantiation, or nothing for a function that is none.
std::vector<clang::QualType> argumentTypes(parse::Source& source, const clang::FunctionDecl& function);

/// A specialisation of a class template in `namespace cu2cl` whose last parameter is a pack of types.
clang::CXXRecordDecl& supportClass(parse::Source& source, llvm::StringRef name,
                                   std::vector<clang::TemplateArgument> leading, llvm::ArrayRef<clang::QualType> pack);

/// Spells what a function's body needs to say about the function's own parameters.
class ParameterSpeller {
 public:
  explicit ParameterSpeller(Editor& editor) : editor_(editor) {}

  /// The name of a function's or a template's parameter. One that has no name is given one.
  std::string name(const clang::NamedDecl& parameter);

  /// `::cu2cl::Signature<decltype(a), decltype(b)...>`
  std::string signature(const clang::FunctionDecl& function);

  /// The list for the definition of a template, or nothing for a function that is none.
  std::vector<std::string> argumentTypes(const clang::FunctionDecl& function);

 private:
  std::string holder(const clang::FunctionDecl& function, const clang::TemplateTemplateParmDecl& parameter);

  Editor& editor_;
  llvm::DenseMap<const clang::Decl*, std::string> givenNames_;
  llvm::DenseSet<const clang::Decl*> held_;
};

}  // namespace cu2cl::host
