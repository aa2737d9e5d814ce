#pragma once

#include "reader/reading.h"

namespace cu2cl::reader {

/// The statements in its braces, or the one that it is. Null gives none.
ir::Block readBody(Reading& reading, const clang::Stmt* source);

}  // namespace cu2cl::reader
