// What the host and the device share: kernels, variables, and the types that they hold.
#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/SetVector.h>

#include <vector>

#include "parse/parse.h"

namespace cu2cl::host {

struct SharedEntities {
  std::vector<const clang::FunctionDecl*> kernels;    ///< Defined here, and no templates' patterns.
  std::vector<const clang::VarDecl*> variables;       ///< Defined here, and with a key.
  llvm::SetVector<const clang::RecordDecl*> records;  ///< Reached from the two, by value or through pointers.
};

SharedEntities findSharedEntities(parse::Source& source);

}  // namespace cu2cl::host
