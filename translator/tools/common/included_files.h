// The files that a parse read.
#pragma once

#include <string>
#include <vector>

#include "parse/parse.h"

namespace cu2cl::tools {

/// In the order of their first use, and named as the preprocessor found them.
std::vector<std::string> includedFiles(const parse::Source& source, bool systemHeaders);

}  // namespace cu2cl::tools
