#include "os/posix_signals.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "os/driver_calls.h"
#include "os/posix_driver_threads.h"

namespace cu2cl::os {
namespace {

using Handler = void (*)(int, siginfo_t*, void*);

/// A CPU driver's steps over the instruction.
std::atomic<Handler> driversDivisionHandler = nullptr;

/// What `handleDivision` has displaced, latest last. A handler may hand a signal on by putting back the one that it
/// found, which is ours, so the one before it must be known too.
class DisplacedActions {
 public:
  void push(const struct sigaction& action) {
    const std::size_t slot = std::min(count_.load(), actions_.size() - 1);
    actions_[slot] = action;
    count_ = slot + 1;
  }

  struct sigaction pop() {
    struct sigaction byDefault = {};
    return count_ > 0 ? actions_[--count_] : byDefault;
  }

 private:
  std::array<struct sigaction, 8> actions_{};
  std::atomic<std::size_t> count_ = 0;
};

DisplacedActions displacedActions;

void handleDivision(int number, siginfo_t* fault, void* context) {
  const bool isOfIntegers = fault->si_code == FPE_INTDIV || fault->si_code == FPE_INTOVF;
  if (isOfIntegers && isDriverThread()) return driversDivisionHandler.load()(number, fault, context);
  // On return, the instruction faults again.
  const struct sigaction programs = displacedActions.pop();
  sigaction(number, &programs, nullptr);
  const bool wasSentByProcess = fault->si_code <= 0;
  if (wasSentByProcess) std::raise(number);
}

/// Those that have come during any call of a driver, with all that they need: LLVM may have been loaded earlier.
std::vector<LoadedFile> driversFiles(const std::vector<LoadedFile>& before) {
  static std::mutex mutex;
  static std::set<std::string>& paths = *new std::set<std::string>;
  std::vector<LoadedFile> files = loadedFiles();
  const std::lock_guard lock(mutex);
  for (const LoadedFile& file : files) {
    if (std::ranges::count(before, file.path, &LoadedFile::path) > 0) continue;
    for (const LoadedFile* part : withDependencies(file, files)) paths.insert(part->path);
  }
  std::erase_if(files, [](const LoadedFile& file) { return !paths.contains(file.path); });
  return files;
}

}  // namespace

KeptSignalHandlers::KeptSignalHandlers() {
  for (int number = 1; number < NSIG; ++number) sigaction(number, nullptr, &actionsBefore_[number]);
}

KeptSignalHandlers::~KeptSignalHandlers() {
  const std::vector<LoadedFile> drivers = driversFiles(filesBefore_);
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    const auto holdsHandler = [&](const LoadedFile& file) {
      return file.holds(reinterpret_cast<const void*>(action.sa_handler));
    };
    if (action.sa_handler == actionsBefore_[number].sa_handler || std::ranges::none_of(drivers, holdsHandler)) continue;
    // LLVM's, which only ends the process, takes no details.
    if (number == SIGFPE && action.sa_flags & SA_SIGINFO) driversDivisionHandler = action.sa_sigaction;
    sigaction(number, &actionsBefore_[number], nullptr);
  }
}

void expectDivisionByZero() {
  if (!driversDivisionHandler) return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  struct sigaction ours = {};
  ours.sa_sigaction = handleDivision;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
  struct sigaction displaced = {};
  sigaction(SIGFPE, &ours, &displaced);
  if (displaced.sa_sigaction != handleDivision) displacedActions.push(displaced);
}

}  // namespace cu2cl::os
