// Whether the threads of a block stay together.
#pragma once

#include "ir/walk.h"

namespace cu2cl::analysis {

/// The functions whose result may differ between threads that give them the same arguments.
ir::FunctionSet threadDependentFunctions(const ir::Module& module);

/// Each answer may be no in error, never yes.
struct Uniformity {
  bool barriersAreUniform = true;  ///< Every thread of a block reaches each barrier, or none does.
  bool waitsMeetInPlace = true;    ///< No thread waits for others that make the same call on another path.
  bool trapsAreUniform = true;     ///< Every thread that is left reaches each trap in the kernel's own body, or none.
};

/// It sees only the waits that are statements of the kernel's own body.
Uniformity analyzeUniformity(const ir::Function& kernel, const ir::FunctionSet& threadDependent);

}  // namespace cu2cl::analysis
