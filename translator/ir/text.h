// The IR's text form, which `--dump-after` prints and the passes' tests are written in. See docs/architecture.md.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

#include "ir/ir.h"

namespace cu2cl::ir {

/// Prints what the kernels reach. Locations, comments and the names of constants are left out.
std::string toText(const Module& module);

/// Adds what the text defines to an empty module. An error names the line.
llvm::Error parseText(llvm::StringRef text, Module& module);

}  // namespace cu2cl::ir
