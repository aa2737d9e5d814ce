// The OpenCL C support library, which goes before every module's source.
#pragma once

#include <string_view>

namespace cu2cl::device {

/// The text of all the library's files, in order.
std::string_view librarySource();

}  // namespace cu2cl::device
