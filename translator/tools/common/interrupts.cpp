#include "tools/common/interrupts.h"

#include <sys/wait.h>

#include <thread>

namespace cu2cl::tools {
namespace {

sigset_t originalMask;

void awaitInterrupt(sigset_t interrupts) {
  int number = 0;
  if (sigwait(&interrupts, &number) != 0) return;
  leftovers().mutex.lock();
  for (const pid_t child : leftovers().children) kill(child, number);
  for (const pid_t child : leftovers().children) waitpid(child, nullptr, 0);
  std::error_code ignored;
  for (const std::filesystem::path& directory : leftovers().directories) remove_all(directory, ignored);
  // A shell tells an interrupted command by how it ended.
  std::signal(number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &interrupts, nullptr);
  std::raise(number);
}

}  // namespace

Leftovers& leftovers() {
  static Leftovers& instance = *new Leftovers;
  return instance;
}

void cleanUpOnInterrupt() {
  sigset_t interrupts;
  sigemptyset(&interrupts);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&interrupts, number);
  }
  pthread_sigmask(SIG_BLOCK, &interrupts, &originalMask);
  std::thread(awaitInterrupt, interrupts).detach();
}

const sigset_t& originalSignalMask() { return originalMask; }

}  // namespace cu2cl::tools
