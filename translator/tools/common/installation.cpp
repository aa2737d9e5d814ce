#include "tools/common/installation.h"

namespace cu2cl::tools {

Installation Installation::locate() {
  return {std::filesystem::canonical("/proc/self/exe").parent_path().parent_path()};
}

}  // namespace cu2cl::tools
