// cu2cl-env: runs a command with the look-alike toolkit in place of the real one.
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

#include "tools/common/installation.h"

namespace {

constexpr const char* kUsage = R"(usage: cu2cl-env COMMAND [ARGUMENT...]

Runs COMMAND with cu2cl in place of the CUDA toolkit, as in `cu2cl-env make`.

  --toolkit   print the look-alike toolkit's directory
  --version   print the version
  --help      print this text
)";

constexpr int kUsageError = 2;
constexpr int kCannotRun = 126;
constexpr int kNotFound = 127;

struct Setting {
  const char* variable;
  const char* suffix;  ///< Follows the toolkit's directory.
};

constexpr std::array kReplaced = {
    Setting{"CUDA_HOME", ""},        Setting{"CUDA_PATH", ""},
    Setting{"CUDA_ROOT", ""},        Setting{"CUDA_DIR", ""},
    Setting{"CUDA_BIN_PATH", ""},    Setting{"CUDA_INSTALL_PATH", ""},
    Setting{"CUDAToolkit_ROOT", ""}, Setting{"CUDA_TOOLKIT_ROOT_DIR", ""},
    Setting{"CUDACXX", "/bin/nvcc"}, Setting{"CUDA_NVCC_EXECUTABLE", "/bin/nvcc"},
};

void prepend(const char* variable, std::string directory) {
  // An empty entry would mean the current directory.
  if (const char* rest = std::getenv(variable); rest != nullptr && *rest != '\0') directory.append(":").append(rest);
  setenv(variable, directory.c_str(), 1);
}

void enterToolkit(const cu2cl::tools::Installation& installation) {
  const std::string toolkit = installation.toolkit();
  for (const auto& [variable, suffix] : kReplaced) setenv(variable, (toolkit + suffix).c_str(), 1);
  prepend("PATH", toolkit + "/bin");
  // For builds that call a plain compiler and name no toolkit, or one that is not there.
  prepend("CPATH", installation.headers());
  prepend("CPLUS_INCLUDE_PATH", installation.cccl());
  prepend("LIBRARY_PATH", toolkit + "/implicit/lib");
  prepend("LD_LIBRARY_PATH", installation.libraries());
  prepend("LD_RUN_PATH", installation.libraries());
  prepend("PYTHONPATH", installation.python());
}

}  // namespace

int main(int argc, char** argv) {
  const auto installation = cu2cl::tools::Installation::locate();
  const std::string toolkit = installation.toolkit();
  const std::string_view first = argc > 1 ? argv[1] : "-";
  if (first == "--help" || first == "-h") return std::fputs(kUsage, stdout) < 0;
  if (first == "--version") return std::puts("cu2cl-env " CU2CL_VERSION) < 0;
  if (first == "--toolkit") return std::puts(toolkit.c_str()) < 0;
  if (first.starts_with('-')) {
    std::fputs(kUsage, stderr);
    return kUsageError;
  }
  if (toolkit.find(':') != std::string::npos) {
    std::fprintf(stderr, "cu2cl-env: error: '%s' cannot be put on PATH because it holds a colon\n", toolkit.c_str());
    return EXIT_FAILURE;
  }
  // The command would go on to find the real nvcc, and nobody would notice.
  if (access((toolkit + "/bin/nvcc").c_str(), X_OK) != 0) {
    std::fprintf(stderr, "cu2cl-env: error: '%s/bin/nvcc' is missing; build or install cu2cl-cc\n", toolkit.c_str());
    return EXIT_FAILURE;
  }

  enterToolkit(installation);
  execvp(argv[1], argv + 1);
  const int cause = errno;
  std::fprintf(stderr, "cu2cl-env: error: cannot run '%s': %s\n", argv[1], std::strerror(cause));
  return cause == ENOENT ? kNotFound : kCannotRun;
}
