#pragma once

#include "reader/reading.h"

namespace cu2cl::reader {

/// Reads it, and all that it calls, once. `use` is where it is needed.
ir::Function* readFunction(Reading& reading, const clang::FunctionDecl& declared, clang::SourceLocation use);

}  // namespace cu2cl::reader
