// Starting another program, on POSIX systems.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cu2cl::os {

/// The shared library or the program that holds `address`.
std::filesystem::path fileHolding(const void* address);

/// A new directory that only this user can enter. Throws `std::system_error`.
std::filesystem::path makeTemporaryDirectory();

/// Runs it with no shell and no input, and with all its output in `log`. A name with no slash is looked for on `PATH`.
/// Gives whether it ended well, or nothing if it could not be started.
std::optional<bool> runProgram(std::vector<std::string> arguments, const std::filesystem::path& log);

}  // namespace cu2cl::os
