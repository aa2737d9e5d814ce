#pragma once

#include <llvm/ADT/StringRef.h>

namespace cu2cl::opencl {

/// Whether nothing may have the name: a keyword, a type or a macro of OpenCL C, a driver or the support library.
bool isKeyword(llvm::StringRef name);

/// Whether OpenCL C has a function of the name. A local variable or a member may still take it.
bool isBuiltinFunction(llvm::StringRef name);

}  // namespace cu2cl::opencl
