#include "launch/background.h"

#include <atomic>

#include "context/process.h"

namespace cu2cl::runtime {
namespace {

std::atomic<unsigned> jobs = 0;

struct WaitForJobs {
  ~WaitForJobs() {
    if (isForkedChild()) return;
    for (unsigned count = jobs; count > 0; count = jobs) jobs.wait(count);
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

std::mutex& BackgroundJob::turn() {
  static std::mutex& mutex = *new std::mutex;
  return mutex;
}

}  // namespace cu2cl::runtime
