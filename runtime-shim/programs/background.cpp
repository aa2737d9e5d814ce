#include "programs/background.h"

#include <atomic>

#include "common/forks.h"

namespace cu2cl::runtime {
namespace {

std::atomic<unsigned> jobs = 0;
std::atomic<unsigned> waitingThreads = 0;

struct WaitForJobs {
  ~WaitForJobs() {
    if (isForkedChild()) return;
    ++waitingThreads;
    for (unsigned count = jobs; count > 0; count = jobs) jobs.wait(count);
    --waitingThreads;
  }
};

}  // namespace

BackgroundJob::BackgroundJob() {
  thread_local const WaitForJobs atEndOfThread;
  ++jobs;
}

BackgroundJob::~BackgroundJob() {
  --jobs;
  jobs.notify_all();
}

bool BackgroundJob::areAwaited() { return waitingThreads > 0; }

std::mutex& BackgroundJob::turn() {
  static std::mutex& mutex = *new std::mutex;
  return mutex;
}

}  // namespace cu2cl::runtime
