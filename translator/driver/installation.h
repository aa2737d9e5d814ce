// Where the running command's files are. A build tree and an installation have the same layout.
#pragma once

#include <filesystem>

namespace cu2cl::driver {

struct Installation {
  /// Found from the running program, so the tree may be moved and its commands linked from elsewhere.
  static Installation locate();

  std::filesystem::path headers() const { return prefix / "include"; }
  std::filesystem::path libraries() const { return prefix / "lib"; }
  std::filesystem::path deviceQuery() const { return prefix / "libexec/cu2cl-devices"; }
  /// Laid out like a CUDA toolkit.
  std::filesystem::path toolkit() const { return prefix / "libexec/cu2cl"; }

  std::filesystem::path prefix;
};

}  // namespace cu2cl::driver
