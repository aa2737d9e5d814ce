// Carries a kernel's writes from a copy back to the host's memory, which other threads may have written meanwhile.
#pragma once

#include <span>

namespace cu2cl::runtime {

/// Stores each byte in which `after` differs from `before`, and no other: the rest may be read-only. Returns whether
/// the host had also changed one of the 32-bit words that hold them.
bool applyChanges(std::span<const char> before, std::span<const char> after, char* host);

}  // namespace cu2cl::runtime
