// Work that the runtime does beside the program, each job on a thread of its own.
#pragma once

#include <future>

#include "programs/progress.h"

namespace cu2cl::runtime {

/// Lives as long as a job waits or runs. The thread that makes one does not end before all jobs have, since its end may
/// be the program's exit, which takes the driver's compiler apart.
class BackgroundJob {
 public:
  BackgroundJob();
  BackgroundJob(const BackgroundJob&) = delete;
  ~BackgroundJob();

  static std::mutex& turn();
  /// Whether a thread is waiting to end, so that no more work should begin.
  static bool areAwaited();
};

/// Such jobs run one at a time. Throws `std::system_error` if there can be no more threads.
template <class Work>
auto inBackground(Work work) {
  return std::async(std::launch::async, [work = std::move(work), job = std::make_unique<BackgroundJob>()]() mutable {
    const std::unique_ptr<BackgroundJob> running = std::move(job);
    BuildProgress::hideInThisThread();
    const std::lock_guard lock(BackgroundJob::turn());
    return work();
  });
}

}  // namespace cu2cl::runtime
