// The passes, in the order in which they run.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include "ir/ir.h"

namespace cu2cl::pipeline {

struct Pass {
  llvm::StringLiteral name;
  void (*run)(ir::Module&);
  bool knowsSpaces;  ///< Whether every pointer has a space after it.
};

llvm::ArrayRef<Pass> passList();

/// The rest of them, for code that was read from OpenCL C.
llvm::ArrayRef<Pass> passesAfterLowering();

}  // namespace cu2cl::pipeline
