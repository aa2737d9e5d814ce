// The device link: joins the IR of several sources into one module.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "diagnostics/diagnostic.h"
#include "linker/unit.h"
#include "pipeline/program.h"

namespace cu2cl::linker {

struct Options {
  bool keepGoing = false;        ///< A kernel that cannot be translated is a warning, and fails at its launch.
  bool allowsUndefined = false;  ///< So is one that uses what no unit defines.
  pipeline::Request request;
};

struct Result {
  bool succeeded = false;
  diagnostics::Diagnostics diagnostics;
  pipeline::OpenClCode code;  ///< Its kernels are those of each unit in turn.
};

/// The units of a program that depend on others, or that others depend on or clash with. The rest need no link.
std::vector<const Unit*> unitsToLink(llvm::ArrayRef<const Unit*> units);

/// Takes at least one unit.
Result linkUnits(llvm::ArrayRef<const Unit*> units, const Options& options);

}  // namespace cu2cl::linker
