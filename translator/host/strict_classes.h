// Class definitions that nvcc and Clang accept and g++ does not. Thrust and CUB have both kinds.
#pragma once

#include <clang/AST/DeclCXX.h>

#include "host/editor.h"

namespace cu2cl::host {

/// Drops the `::` of `struct ::a::B {`, and qualifies the second name of `using Scan = Scan<T>;`.
void makeClassStrict(Editor& editor, const clang::CXXRecordDecl& record);

}  // namespace cu2cl::host
