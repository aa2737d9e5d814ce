// Breaks long lines of OpenCL C where a person would.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cu2cl::opencl {

inline constexpr std::size_t kLineWidth = 120;

/// In columns, of which the marks of accesses take none.
std::size_t widthOf(llvm::StringRef line);

/// Takes indented lines of code with no comments, spaced as the printer spaces them. A break comes after the operator
/// that binds least, or within a string.
std::string withLineBreaks(llvm::StringRef code);

}  // namespace cu2cl::opencl
