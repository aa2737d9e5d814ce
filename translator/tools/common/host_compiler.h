// Command lines for the user's own compiler.
#pragma once

#include <string>

#include "tools/common/nvcc_command.h"

namespace cu2cl::tools {

/// The compiler and its options for sources of `language`, up to the name of the source. For CUDA it is given the
/// rewritten source, which brings its own `-include` files.
Arguments compileCommand(const NvccCommand& command, Language language);

/// The compiler with only the user's own options for it.
Arguments questionCommand(const NvccCommand& command);

/// Options with which our parser finds the headers that come with the host compiler, such as `omp.h` or `mpi.h`.
Arguments hostCompilerHeaders(const NvccCommand& command);

/// For `parse::Options::hostMacros`. Empty if there is no host compiler, which a module does not need.
std::string hostCompilerMacros(const NvccCommand& command);

/// Whether `option` is the `-l` of cuBLAS or one of its kin, which are also archives.
bool namesLibraryOfOurs(const std::string& option);

/// Links `inputs`, which are objects and linker's options, with the runtime.
Arguments linkCommand(const NvccCommand& command, const Arguments& inputs, const std::string& output);

}  // namespace cu2cl::tools
