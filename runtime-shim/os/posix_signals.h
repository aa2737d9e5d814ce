// Keeps the program's signal handlers in place of those that drivers install.
#pragma once

#include <array>
#include <csignal>

#include "os/loaded_files.h"

namespace cu2cl::os {

/// At its end, puts back each handler that a driver has replaced. One that another thread of the program has set
/// meanwhile stays.
class KeptSignalHandlers {
 public:
  KeptSignalHandlers();
  KeptSignalHandlers(const KeptSignalHandlers&) = delete;
  ~KeptSignalHandlers();

 private:
  std::vector<LoadedFile> filesBefore_ = loadedFiles();
  std::array<struct sigaction, NSIG> actionsBefore_{};
};

}  // namespace cu2cl::os
