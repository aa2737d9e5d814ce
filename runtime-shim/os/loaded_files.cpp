#include "os/loaded_files.h"

#include <algorithm>

namespace cu2cl::os {

std::vector<const LoadedFile*> withDependencies(const LoadedFile& file, const std::vector<LoadedFile>& all) {
  std::vector<const LoadedFile*> found = {&file};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const std::string& name : found[next]->needed) {
      const auto needed = std::ranges::find(all, name, &LoadedFile::name);
      if (needed != all.end() && std::ranges::count(found, &*needed) == 0) found.push_back(&*needed);
    }
  }
  return found;
}

}  // namespace cu2cl::os
