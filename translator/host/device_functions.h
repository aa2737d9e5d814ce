// Takes device code out of the host compiler's way.
#pragma once

#include <clang/AST/Decl.h>

#include "host/editor.h"

namespace cu2cl::host {

/// Empties the body of a device-only function. A body that constants or types depend on stays, without its `asm`.
void removeDeviceBody(Editor& editor, const clang::FunctionDecl& function);

}  // namespace cu2cl::host
