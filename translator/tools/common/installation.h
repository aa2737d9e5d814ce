// Where the running command's files are. A build tree and an installation have the same layout.
#pragma once

#include <filesystem>

namespace cu2cl::tools {

struct Installation {
  /// Found from the running program, so the tree may be moved and its commands linked from elsewhere.
  static Installation locate();

  std::filesystem::path compiler() const { return prefix / "bin/cu2cl-cc"; }
  std::filesystem::path headers() const { return prefix / "include"; }
  /// Thrust, CUB and libcu++, and the old Thrust and CUB. Each is there only if the build found it.
  std::filesystem::path cccl() const { return prefix / "share/cu2cl/cccl"; }
  std::filesystem::path thrust1() const { return prefix / "share/cu2cl/thrust1"; }
  std::filesystem::path libraries() const { return prefix / "lib"; }
  /// Holds the import hook that gives PyTorch a CUDA device.
  std::filesystem::path python() const { return prefix / "share/cu2cl/pytorch/python"; }
  std::filesystem::path deviceQuery() const { return prefix / "libexec/cu2cl-devices"; }
  std::filesystem::path selfTest() const { return prefix / "libexec/cu2cl-selftest"; }
  /// Laid out like a CUDA toolkit.
  std::filesystem::path toolkit() const { return prefix / "libexec/cu2cl"; }
  /// Each name for the linker there stands for a static library, so what is linked with them needs no run path.
  std::filesystem::path staticLibraries() const { return toolkit() / "implicit/static"; }

  std::filesystem::path prefix;
};

}  // namespace cu2cl::tools
