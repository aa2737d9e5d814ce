// Builds a hot kernel again with what its launches have in common, and uses that build where it is faster.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <mutex>

#include "launch/launch_times.h"
#include "launch/tuning.h"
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
    cl_kernel build = nullptr;       ///< Null for the general build.
    std::uint32_t mergedBlocks = 1;  ///< How many along x a work-group of it runs.
    bool isTimed = false;            ///< The launch's event is wanted for `noteLaunch`.
    bool suitsChain = false;
  };

  /// One launch at a time may be between this and `noteLaunch` or `noteFailure`. It answers for most launches of a
  /// short kernel, which cannot afford `choose`.
  std::optional<Choice> repeatChoice();
  Choice choose(const LaunchValues& launch);
  void noteLaunch(opencl::Event event);
  /// The driver would not launch the special build, so it is not chosen again.
  void noteFailure();

  /// Loads the builds that earlier runs left, and makes one that a long kernel would otherwise start without.
  void preload();
  /// Makes those that earlier runs have not tried. None is begun after the deadline.
  void buildChallengers(std::chrono::steady_clock::time_point deadline);

  /// For the program's exit: waits for a build that has begun, starts no more, and saves what has been learnt.
  static void finishAll();

 private:
  using Duration = LaunchTimes::Duration;

  struct Built {
    opencl::Program program;
    opencl::Kernel kernel;
  };

  enum class Status : std::uint8_t { Untried, Best, Out };

  struct Contender {
    Tuning tuning;
    std::future<Built> building;
    Built built;
    Status status = Status::Untried;
    // Of its trial as the challenger.
    unsigned turns = 0;
    std::vector<Duration> times;
    std::vector<Duration> rivalsTimes;
  };

  /// The builds for one set of assumptions. Each is tried against the best so far.
  struct Candidate {
    Assumptions assumptions;
    Duration time{};          ///< Of the best.
    bool isRecalled = false;  ///< From an earlier run.
    /// None is released, since a driver may then wait for the device.
    std::vector<Contender> contenders;

    /// The first with that status, or null. With no best, the general build is.
    Contender* find(Status status);
    bool isLive() { return find(Status::Best) || find(Status::Untried); }
  };

  /// The launches that no candidate fits.
  struct Heat {
    unsigned round = 0;                 ///< Samples of an earlier one no longer count.
    std::optional<Assumptions> common;  ///< To the samples that were not short.
    std::uint64_t launches = 0;
    std::uint64_t launchesAtSample = 0;
    std::uint64_t timedLaunches = 0;
    Duration time{};
    Duration least = Duration::max();  ///< Of one sample.

    std::uint64_t launchesToSample() const;
    bool needsSample() const { return launchesToSample() == 0; }
    bool isShort() const;
    /// 0 until a sample has ended.
    Duration mean() const { return timedLaunches == 0 ? Duration() : Duration(time / timedLaunches); }
  };

  // These need the mutex.
  Candidate* find(const Assumptions& facts);
  Choice sample(const Assumptions& facts, bool mayGrowHot);
  Choice use(Candidate& candidate);
  Choice take(Contender* contender, bool isTimed);
  void addCandidate(Assumptions assumptions, Duration time);
  bool isHot() const;
  bool suitsChains() const;
  void collectTimes();
  void judge(Candidate& candidate, bool isLastChance);
  void settle(Contender& contender, Status status);
  bool obtain(const Candidate& candidate, Contender& contender);
  std::function<Built(bool onlyIfCached)> builderOf(const Candidate& candidate, const Tuning& tuning) const;
  void load(const Candidate& candidate, Contender& contender, bool onlyIfCached);
  void recall();
  void remember();

  bool keepsPace() const;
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
  std::uint64_t quietLaunches_ = 0;  ///< They are in `heat_` already.
  Choice quietChoice_ = {.suitsChain = true};
  Heat heat_;
  std::deque<Candidate> candidates_;
  LaunchTimes times_;
  Contender* chosen_ = nullptr;
};

}  // namespace cu2cl::runtime
