// The steps from sources to objects, libraries and programs.
#pragma once

#include <string>

#include "tools/common/nvcc_command.h"
#include "tools/common/translation.h"

namespace cu2cl::tools {

/// Does what nvcc would for any goal up to `Goal::Dependencies`, and returns the exit status.
int compile(const NvccCommand& command);

/// Compiles one source of any language. `scratch` is a directory for this source alone.
void compileObject(const NvccCommand& command, const Input& source, const Path& scratch, const Path& object);

/// Compiles a translation that was made with `hostOptionsFor` the stem of `hostFile`.
void compileTranslation(const NvccCommand& command, const Translation& translation, const Path& hostFile,
                        const Path& object);

/// Links `inputs`, which are objects and linker's options, and their device code.
void linkProgram(const NvccCommand& command, Arguments inputs, const Path& scratch, const Path& program);

/// Writes `NAME.cl` and the module's other files.
void keepDeviceCode(const pipeline::OpenClCode& device, const Path& name);

/// Runs a tool, unless the command is a dry run. Throws `Reported` if it fails.
void runStep(const NvccCommand& command, const Arguments& step);

}  // namespace cu2cl::tools
