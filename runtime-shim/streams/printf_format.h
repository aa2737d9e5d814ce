// Formats what a device's printf recorded.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cu2cl::runtime {

/// Removes and returns the text before the first zero.
std::string_view takeString(std::string_view& strings);

/// Each argument is an extended integer, a double's bits or an address. The text for each %s is the next of `strings`.
/// A conversion that is unknown or has no argument is printed as it stands.
std::string formatPrintf(std::string_view format, std::span<const std::uint64_t> arguments, std::string_view strings);

}  // namespace cu2cl::runtime
