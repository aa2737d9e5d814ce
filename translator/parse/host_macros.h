// Under nvcc, both sides of a source are preprocessed by the host compiler. So that they read the same program here,
// the user's code sees that compiler's predefined macros, and only the toolchain's own headers see Clang's.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace clang {
class Preprocessor;
}

namespace cu2cl::parse {

/// A source for the host compiler to preprocess with `-dM`.
std::string hostMacroProbe();

/// `definitions` is what that printed. Call it before the main file is entered.
void showHostMacros(clang::Preprocessor& preprocessor, llvm::StringRef definitions);

}  // namespace cu2cl::parse
