#pragma once

#include <string>
#include <string_view>

namespace cu2cl::reader {

/// What comes before the OpenCL C that is read: the support library, with each primitive as a function.
std::string preludeWith(std::string_view supportLibrary);

}  // namespace cu2cl::reader
