// The files through which a driver's library talks to its part in the system's kernel.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <vector>

namespace cu2cl::os {

/// The descriptors by which the process has that file open. Empty on Windows.
std::vector<int> descriptorsOf(const std::filesystem::path& file);

/// Maps the part of a file whose offset is the address at which it comes to lie. Null if the file refuses.
std::shared_ptr<void> mapAtOwnOffset(int descriptor, std::size_t size, std::size_t alignment);

/// Makes a request of the file's driver, and returns whether that took it.
bool control(int descriptor, unsigned long request, void* parameters);

}  // namespace cu2cl::os
