#pragma once

#include <llvm/Support/JSON.h>

#include <string>

namespace cu2cl::tools {

/// JSON holds only UTF-8, and comments and file names need not be.
inline std::string jsonText(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

}  // namespace cu2cl::tools
