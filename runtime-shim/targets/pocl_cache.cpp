#include "targets/pocl_cache.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "os/os.h"

namespace cu2cl::targets {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFolderVariable = "POCL_CACHE_DIR";

fs::path poclCache() {
  const char* chosen = std::getenv(kFolderVariable);
  return chosen ? fs::path(chosen) : os::cacheDirectory() / "pocl/kcache";
}

std::vector<fs::directory_entry> contentsOf(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure))
    entries.push_back(*entry);
  return entries;
}

/// PoCL renames each file into place, so one that is newer than its folder has been changed since. A crash of the
/// system leaves empty ones.
bool isDamaged(const fs::path& folder) {
  return std::ranges::any_of(contentsOf(folder), [&](const fs::directory_entry& entry) {
    std::error_code ignored;
    if (entry.is_directory(ignored)) return isDamaged(entry);
    if (entry.path().extension() != ".so" && entry.path().filename() != "program.bc") return false;
    const fs::file_time_type written = entry.last_write_time(ignored);
    return entry.file_size(ignored) == 0 || written > fs::last_write_time(folder, ignored);
  });
}

void checkProgram(const fs::path& folder) {
  std::error_code ignored;
  if (isDamaged(folder)) fs::remove_all(folder, ignored);
}

/// A program's folder is its digest, in the letters A to P, with a slash after the first two.
bool isFolderOfProgram(std::string_view name) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOP";
  return name.size() > 16 && name.find_first_not_of(kDigits) == 2 && name[2] == '/' &&
         name.find_first_not_of(kDigits, 3) == std::string_view::npos;
}

}  // namespace

void providePoclCache() {
  if (std::getenv(kFolderVariable) || os::canCreateFilesIn(poclCache())) return;
  const fs::path folder = os::privateTemporaryDirectory();
  if (!folder.empty()) os::setVariable(kFolderVariable, folder.string().c_str(), /*overwrite=*/false);
}

void checkPoclCacheOf(std::string_view binary) {
  constexpr std::size_t kDigestOffset = 36;
  binary.remove_prefix(std::min(kDigestOffset, binary.size()));
  const std::string_view name = binary.substr(0, binary.find('\0'));
  if (isFolderOfProgram(name)) return checkProgram(poclCache() / name);
  checkWholePoclCache();
}

void checkWholePoclCache() {
  static std::once_flag checked;
  std::call_once(checked, [] {
    for (const fs::path& group : contentsOf(poclCache())) {
      for (const fs::path& program : contentsOf(group)) {
        if (isFolderOfProgram((group.filename() / program.filename()).generic_string())) checkProgram(program);
      }
    }
  });
}

}  // namespace cu2cl::targets
