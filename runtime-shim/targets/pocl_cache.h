// PoCL trusts its own cache of kernels: it finds no device if it cannot write there, and aborts at a damaged file.
#pragma once

#include <string_view>

namespace cu2cl::targets {

/// Gives PoCL a temporary folder if it could not write to its usual one. It must come before the drivers are loaded.
void providePoclCache();

/// Removes the program that `binary` unpacks into, if that is damaged.
void checkPoclCacheOf(std::string_view binary);

/// Removes every damaged program, at the first call. Only PoCL knows which of them a source leads to.
void checkWholePoclCache();

}  // namespace cu2cl::targets
