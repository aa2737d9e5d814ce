// The text of a kernel under CU2CL_CHECK=1.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cu2cl::runtime {

/// The source with the macros of device/checks.cl around the accesses that the translator listed for it. A check gives
/// its line as that of the source plus `linesBefore`.
std::string withChecks(std::string_view source, std::string_view accesses, std::uint32_t linesBefore);

}  // namespace cu2cl::runtime
