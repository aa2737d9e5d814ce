// Relocatable device code in objects, and the object that links it.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "linker/linker.h"
#include "tools/common/nvcc_command.h"

namespace cu2cl::tools {

/// What tells the object of this source from the others of a program; empty unless it is relocatable.
std::string unitNameOf(const NvccCommand& command, const std::string& source);

/// Gives the linker the stack that deep expressions need.
linker::Result runLinker(llvm::ArrayRef<const linker::Unit*> units, const linker::Options& options);

/// Links the device code of the objects and static libraries that `inputs` name, as files or by `-l`. Returns false,
/// and writes no object, if none of them needs that.
bool linkDeviceCode(const NvccCommand& command, const Arguments& inputs, const Path& scratch, const Path& object);

}  // namespace cu2cl::tools
