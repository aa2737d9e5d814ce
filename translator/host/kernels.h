// Kernels and their launches, as host code.
#pragma once

#include <clang/AST/Expr.h>

#include "host/template_arguments.h"

namespace cu2cl::host {

/// Replaces a kernel's body by a stub that registers its own address under its key, and launches by that address.
void writeStub(Editor& editor, ParameterSpeller& speller, const clang::FunctionDecl& kernel, bool onOneLine);

/// Turns `k<<<config>>>(arguments)` into `(cu2clPushConfiguration(config), k(arguments))`.
void rewriteLaunch(Editor& editor, const parse::Launch& launch, const clang::CallExpr& call);

}  // namespace cu2cl::host
