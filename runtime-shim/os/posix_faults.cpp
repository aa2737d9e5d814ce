#include <dlfcn.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <ucontext.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

#include "os/os.h"
#include "os/posix_driver_threads.h"

namespace cu2cl::os {
namespace {

std::atomic<FaultReporter> pendingReporter = nullptr;
std::array<struct sigaction, NSIG> earlierActions;

/// Set in the program's threads. A thread-local variable of a loaded library may need the heap at its first use.
pthread_key_t hostThreadKey() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, nullptr);
    return made;
  }();
  return key;
}

/// Where the file that holds `address` is loaded. Null for code that a driver has compiled into memory.
const void* fileAround(std::uintptr_t address) {
  Dl_info file{};
  return dladdr(reinterpret_cast<const void*>(address), &file) ? file.dli_fbase : nullptr;
}

std::uintptr_t instructionOf([[maybe_unused]] const ucontext_t& context) {
#if defined(__x86_64__)
  return context.uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
  return context.uc_mcontext.pc;
#else
  return 0;
#endif
}

/// A CPU's driver may load kernels from files. It runs them on its own threads, and perhaps on the thread that waits.
bool seemsToBeHostCode(const siginfo_t& fault, const ucontext_t& context) {
  const std::uintptr_t instruction = instructionOf(context);
  const void* file = fileAround(instruction);
  const bool isHostThread = pthread_getspecific(hostThreadKey()) != nullptr;
  if (file) return isHostThread || file == fileAround(getauxval(AT_ENTRY));
  const bool isWildJump = fault.si_signo == SIGSEGV && instruction == reinterpret_cast<std::uintptr_t>(fault.si_addr);
  return isHostThread && isWildJump;
}

void passOn(int number, siginfo_t* fault, void* context) {
  const struct sigaction& earlier = earlierActions[number];
  const bool hasHandler = earlier.sa_handler != SIG_DFL && earlier.sa_handler != SIG_IGN;
  if (hasHandler && !(earlier.sa_flags & SA_RESETHAND))
    return earlier.sa_flags & SA_SIGINFO ? earlier.sa_sigaction(number, fault, context) : earlier.sa_handler(number);
  // On return, the instruction faults again.
  sigaction(number, &earlier, nullptr);
  if (fault->si_code <= 0) std::raise(number);
}

void (*abortReporter)() = nullptr;

void handleAbort(int number, siginfo_t* fault, void* context) {
  if (isDriverThread()) abortReporter();
  passOn(number, fault, context);
}

void handleFault(int number, siginfo_t* fault, void* context) {
  const bool wasSentByProcess = fault->si_code <= 0;
  if (!wasSentByProcess && !seemsToBeHostCode(*fault, *static_cast<ucontext_t*>(context))) {
    // Other threads of the same kernel wait here, or they would end the process in the middle of the report.
    static std::atomic_flag isReporting;
    while (isReporting.test_and_set()) {
    }
    if (const FaultReporter reporter = pendingReporter.exchange(nullptr)) reporter(fault->si_addr);
    isReporting.clear();
  }
  passOn(number, fault, context);
}

}  // namespace

void onAbortOutsideHostCode(void (*reporter)()) {
  static std::once_flag installed;
  std::call_once(installed, [&] {
    abortReporter = reporter;
    struct sigaction action = {};
    action.sa_sigaction = handleAbort;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGABRT, &action, &earlierActions[SIGABRT]);
  });
}

void onFaultOutsideHostCode(FaultReporter reporter) {
  static std::once_flag installed;
  std::call_once(installed, [&] {
    pendingReporter = reporter;
    struct sigaction action = {};
    action.sa_sigaction = handleFault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL}) sigaction(number, &action, &earlierActions[number]);
  });
}

void noteHostThread() { pthread_setspecific(hostThreadKey(), &pendingReporter); }

}  // namespace cu2cl::os
