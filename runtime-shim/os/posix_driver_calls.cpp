#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <cfenv>
#include <clocale>
#include <fstream>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>

#include "os/driver_calls.h"
#include "os/os.h"
#include "os/posix_driver_threads.h"
#include "os/posix_signals.h"

namespace cu2cl::os {
namespace {

/// A program may have asked for traps, which compilers and kernels do not expect.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    std::fegetenv(&programs_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint() { std::fesetenv(&programs_); }

 private:
  std::fenv_t programs_{};
};

std::size_t defaultStackBytes() {
  pthread_attr_t attributes;
  std::size_t size = 0;
  pthread_getattr_default_np(&attributes);
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
  return size;
}

void setDefaultStackBytes(std::size_t size) {
  pthread_attr_t attributes;
  pthread_getattr_default_np(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

bool countsUntouchedPages() {
  constexpr int kNeverOvercommit = 2;
  int mode = 0;
  std::ifstream("/proc/sys/vm/overcommit_memory") >> mode;
  return mode == kNeverOvercommit;
}

/// A stack takes only addresses until it is used, but those may be limited too.
std::size_t affordableStackBytes() {
  constexpr std::size_t kTwiceTheLargestBlock = std::size_t{1} << 30;
  std::size_t forAll = countsUntouchedPages() ? physicalMemory() : SIZE_MAX;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) forAll = std::min<std::size_t>(forAll, limit.rlim_cur);
  }
  const std::size_t threads = std::max(std::thread::hardware_concurrency(), 1U);
  return std::min({kTwiceTheLargestBlock, physicalMemory() / 2, forAll / 8 / threads});
}

/// Returns the signals that were blocked before.
sigset_t blockSignalsFromOthers() {
  sigset_t sentByOthers;
  sigfillset(&sentByOthers);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS}) sigdelset(&sentByOthers, fault);
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &sentByOthers, &before);
  return before;
}

void* runInDefaultEnvironment(void* task) {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  uselocale(plain);
  std::fesetenv(FE_DFL_ENV);
  (*static_cast<std::packaged_task<void()>*>(task))();
  return nullptr;
}

/// Gives this thread what the threads that it starts are to inherit. A signal that comes meanwhile waits.
class DriverThreadTraits {
 public:
  DriverThreadTraits() {
    sigaltstack(nullptr, &signalStack_);
    setThreadName(kDriverThreadName);
    setDefaultStackBytes(driverStackBytes());
  }
  DriverThreadTraits(const DriverThreadTraits&) = delete;

  ~DriverThreadTraits() {
    setDefaultStackBytes(stackBytes_);
    setThreadName(name_);
    sigaltstack(&signalStack_, nullptr);
    pthread_sigmask(SIG_SETMASK, &blocked_, nullptr);
  }

 private:
  ThreadName name_ = threadName();
  std::size_t stackBytes_ = defaultStackBytes();
  sigset_t blocked_ = blockSignalsFromOthers();
  stack_t signalStack_{};
};

}  // namespace

void callDriver(const std::function<void()>& call) {
  const OwnRandomNumbers numbers;
  const KeptSignalHandlers handlers;
  const DefaultFloatingPoint environment;
  call();
}

void startDriver(const std::function<void()>& call) {
  // The default size of a stack is the whole process's.
  static std::mutex& mutex = *new std::mutex;
  const std::lock_guard lock(mutex);
  const DriverThreadTraits traits;
  callDriver(call);
}

void callOnOwnThread(const std::function<void()>& call) {
  std::packaged_task<void()> task(call);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, driverStackBytes());
  const sigset_t blocked = blockSignalsFromOthers();
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, runInDefaultEnvironment, &task);
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  pthread_attr_destroy(&attributes);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), "no thread can be started");
  pthread_join(thread, nullptr);
  task.get_future().get();
}

std::size_t driverStackBytes() {
  static const std::size_t size = std::max(defaultStackBytes(), affordableStackBytes());
  return size;
}

}  // namespace cu2cl::os
