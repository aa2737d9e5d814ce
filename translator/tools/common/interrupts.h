// Leaves no temporary folder and no running compiler behind when a signal ends a command.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <mutex>
#include <set>

namespace cu2cl::tools {

struct Leftovers {
  /// Held while a file is written or a program started. An interrupt takes it and never gives it back.
  std::mutex mutex;
  std::set<std::filesystem::path> directories;
  std::set<pid_t> children;
};

Leftovers& leftovers();

/// Call it before any thread is started.
void cleanUpOnInterrupt();

/// The signals that were blocked before that, which the programs that we start must get back.
const sigset_t& originalSignalMask();

}  // namespace cu2cl::tools
