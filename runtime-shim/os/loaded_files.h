// The program and the shared libraries that the process has loaded.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::os {

struct LoadedFile {
  std::string path;                 ///< Empty for the program itself.
  std::string name;                 ///< What other files need it by.
  std::vector<std::string> needed;  ///< The names of the libraries that it was linked with.
  std::uintptr_t start = 0;
  std::uintptr_t end = 0;
  std::set<std::string_view> exported;  ///< Of the symbols that `loadedFiles` was asked about.

  bool holds(const void* address) const { return reinterpret_cast<std::uintptr_t>(address) - start < end - start; }
};

/// It runs no library's code, so a constructor may call it. Empty on Windows.
std::vector<LoadedFile> loadedFiles(const std::vector<std::string_view>& symbols = {});

/// The file, those that it needs, those that they need, and so on.
std::vector<const LoadedFile*> withDependencies(const LoadedFile& file, const std::vector<LoadedFile>& all);

/// Makes the uses of a library's function that the dynamic linker binds from now on lead to `replacement`. Those that
/// it has bound stay as they are. Returns false if the system does not allow it.
bool redirectFunction(const char* library, const char* function, const void* replacement);

}  // namespace cu2cl::os
