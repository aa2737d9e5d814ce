// Extended lambdas: closures that host code makes and kernels take.
#pragma once

#include <clang/AST/DeclCXX.h>

#include "host/template_arguments.h"

namespace cu2cl::host {

/// Wraps a lambda as a `cu2cl::Site::Lambda`, and lists its captures so that any compiler lays them out as Clang does.
/// `closures` are its closure types, one for each instantiation of the templates around it.
void rewriteLambda(Editor& editor, ParameterSpeller& speller, llvm::ArrayRef<const clang::CXXRecordDecl*> closures,
                   const clang::LambdaExpr& lambda);

/// The mangled name of `type` as the host compiler gives it, where each extended lambda has its wrapper's name.
std::string hostTypeName(parse::Source& source, clang::QualType type);

}  // namespace cu2cl::host
