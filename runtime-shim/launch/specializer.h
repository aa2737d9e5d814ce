// Builds a hot kernel again with what its launches have in common, and uses that build where it is faster.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <future>
#include <mutex>

#include "launch/assumptions.h"
#include "programs/kernel_source.h"

namespace cu2cl::runtime {

/// One for each kernel that may be specialised, on each device.
class Specializer {
 public:
  /// Null if the kernel, the device or the user rules it out. `form` is the kernel as the device runs it.
  static std::unique_ptr<Specializer> make(const ClContext& clContext, const KernelCode& kernel,
                                           const format::Kernel& form, const Target& target);

  Specializer(const ClContext& clContext, KernelCode kernel, const Target& target, bool hasLaneForm);
  Specializer(const Specializer&) = delete;
  ~Specializer();

  struct Choice {
    cl_kernel build = nullptr;  ///< Null for the general build.
    bool isTimed = false;       ///< The launch's event is wanted for `noteLaunch`.
  };

  /// One launch at a time may be between `choose` and `noteLaunch` or `noteFailure`.
  Choice choose(const LaunchValues& launch);
  void noteLaunch(opencl::Event event);
  /// The driver would not launch the special build, so it is not chosen again.
  void noteFailure();

  /// Loads the builds that earlier runs left.
  void preload();

  /// For the program's exit: waits for a build that has begun, starts no more, and saves what has been learnt.
  static void finishAll();

 private:
  using Duration = std::chrono::nanoseconds;

  enum class Status : std::uint8_t { OnTrial, Kept, Rejected };

  struct Built {
    opencl::Program program;
    opencl::Kernel kernel;
  };

  struct Candidate {
    Assumptions assumptions;
    Duration generalTime{};  ///< Of the launches that made the kernel hot.
    Status status = Status::OnTrial;
    std::future<Built> building;
    Built built;
    unsigned trials = 0;
    std::vector<Duration> specialTimes;
    std::vector<Duration> generalTimes;
  };

  struct Timing {
    opencl::Event event;
    std::vector<Duration>* times = nullptr;  ///< A candidate's; null for a sample of the launches that have none.
    std::uint64_t launches = 1;              ///< How many that sample stands for.
  };

  /// The launches that no candidate fits.
  struct Heat {
    std::optional<Assumptions> common;
    std::uint64_t launches = 0;
    std::uint64_t launchesAtSample = 0;
    std::uint64_t timedLaunches = 0;
    Duration time{};

    bool needsSample() const;
  };

  // These need the mutex.
  Candidate* find(const Assumptions& facts);
  Choice sample(const Assumptions& facts);
  Choice use(Candidate& candidate);
  void addCandidate(Assumptions assumptions, Duration generalTime);
  void collectTimings();
  void judge(Candidate& candidate, bool isLastChance);
  void settle(Candidate& candidate, Status status);
  bool obtain(Candidate& candidate);
  KernelSource sourceFor(const Candidate& candidate);
  void recall();
  void remember();

  Built build(const KernelSource& source, const std::string& label, bool onlyIfCached) const;
  std::string topic() const;
  void finish();

  const ClContext& clContext_;
  const KernelCode kernel_;
  const format::Kernel& described_;
  const Target target_;
  const bool hasLaneForm_;
  std::mutex mutex_;
  std::atomic<bool> isFinished_ = false;
  bool hasRecalled_ = false;
  bool hasNews_ = false;
  Heat heat_;
  std::deque<Candidate> candidates_;
  std::deque<Timing> timings_;
  Timing nextTiming_;
  Candidate* chosen_ = nullptr;
};

}  // namespace cu2cl::runtime
