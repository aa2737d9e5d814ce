// Applies edits to the text of one file, and leaves every line that remains with its number.
#pragma once

#include <string>

#include "host/editor.h"

namespace cu2cl::host {

/// The result starts with a `#line` that names the original. Directives in replaced text stay if later code may need
/// them. An edit that starts inside an earlier one is dropped.
std::string editedText(const parse::Source& source, clang::FileID file, llvm::ArrayRef<TextEdit> edits);

}  // namespace cu2cl::host
