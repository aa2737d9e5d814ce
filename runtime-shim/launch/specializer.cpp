#include "launch/specializer.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>
#include <utility>

#include "common/error.h"
#include "common/settings.h"
#include "launch/background.h"
#include "tracing/trace.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

constexpr std::size_t kMostCandidates = 4;
/// Later candidates assume only what these have in common, so that the last ones fit many launches.
constexpr std::size_t kExactCandidates = 2;
constexpr std::uint64_t kMostLaunchesPerSample = 1023;
/// A shorter launch waits for the host, not for the device.
constexpr nanoseconds kShortestLaunch = 8us;
constexpr std::size_t kTrialsOfEach = 6;
/// Fewer trials do if they take this long.
constexpr nanoseconds kLongTrial = 100ms;
constexpr double kLeastGain = 1.02;

Specialization mode() { return settings().specialization; }

/// Other drivers do their work in the launch anyway.
bool buildsInBackground(const targets::Profile& device) {
  return mode() == Specialization::Eager || (mode() == Specialization::WhenHot && device.quirks.buildsInBackground);
}

bool isHot(const targets::Profile& device, nanoseconds time, std::uint64_t launches) {
  if (mode() == Specialization::Eager) return launches > 0;
  return time >= (buildsInBackground(device) ? 20ms : 2s) && time / launches >= kShortestLaunch;
}

nanoseconds medianOf(std::vector<nanoseconds> times) {
  std::ranges::sort(times);
  return times[(times.size() - 1) / 2];
}

bool areEnough(const std::vector<nanoseconds>& times) {
  return times.size() >= kTrialsOfEach || std::reduce(times.begin(), times.end()) >= kLongTrial;
}

struct AllSpecializers {
  std::mutex mutex;
  std::set<Specializer*> members;
};

AllSpecializers& all() {
  static AllSpecializers& instance = *new AllSpecializers;
  return instance;
}

}  // namespace

std::unique_ptr<Specializer> Specializer::make(const ClContext& clContext, const KernelCode& kernel,
                                               const format::Kernel& form, const Target& target) {
  if (mode() == Specialization::Never || !form.maySpecialize) return nullptr;
  if (target.checkState || target.addressing == Addressing::BufferOffset) return nullptr;
  if (runsInSoftDouble(kernel, target.device) || isDebugged(kernel, target.device)) return nullptr;
  if (!form.laneEntry.empty()) return std::make_unique<Specializer>(clContext, kernel, target, true);
  if (!form.scheduledEntry.empty()) return nullptr;
  // Where a CPU's driver misplaces barriers depends on what its optimiser knows.
  if (!target.device.isGpu && !form.foldingEntry.empty()) return nullptr;
  return std::make_unique<Specializer>(clContext, kernel, target, false);
}

Specializer::Specializer(const ClContext& clContext, KernelCode kernel, const Target& target, bool hasLaneForm)
    : clContext_(clContext),
      kernel_(std::move(kernel)),
      described_(kernel_.described()),
      target_(target),
      hasLaneForm_(hasLaneForm) {
  const std::lock_guard lock(all().mutex);
  all().members.insert(this);
}

Specializer::~Specializer() {
  finish();
  const std::lock_guard lock(all().mutex);
  all().members.erase(this);
}

void Specializer::finishAll() {
  const std::lock_guard lock(all().mutex);
  for (Specializer* member : all().members) member->isFinished_ = true;
  for (Specializer* member : all().members) member->finish();
}

void Specializer::finish() {
  isFinished_ = true;
  const std::lock_guard lock(mutex_);
  collectTimings();
  for (Candidate& candidate : candidates_) {
    if (candidate.building.valid()) candidate.building.wait();
    judge(candidate, true);
  }
  remember();
}

Specializer::Choice Specializer::choose(const LaunchValues& launch) {
  const std::lock_guard lock(mutex_);
  recall();
  if (isFinished_) return {};
  if (candidates_.empty() && mode() != Specialization::Always && !heat_.needsSample()) {
    ++heat_.launches;
    return {};
  }
  collectTimings();
  const Assumptions facts(described_, launch);
  if (mode() == Specialization::Always && !find(facts)) addCandidate(facts, {});
  chosen_ = find(facts);
  return chosen_ ? use(*chosen_) : sample(facts);
}

void Specializer::noteLaunch(opencl::Event event) {
  const std::lock_guard lock(mutex_);
  timings_.push_back({std::move(event), nextTiming_.times, nextTiming_.launches});
}

void Specializer::noteFailure() {
  const std::lock_guard lock(mutex_);
  settle(*chosen_, Status::Rejected);
}

Specializer::Candidate* Specializer::find(const Assumptions& facts) {
  Candidate* found = nullptr;
  for (Candidate& candidate : candidates_) {
    if ((!found || found->status == Status::Rejected) && facts.imply(candidate.assumptions)) found = &candidate;
  }
  return found;
}

/// Timing a launch slows it, so the samples grow rarer.
bool Specializer::Heat::needsSample() const {
  return launches - launchesAtSample >= std::min(launchesAtSample / 2, kMostLaunchesPerSample - 1);
}

Specializer::Choice Specializer::sample(const Assumptions& facts) {
  const bool isTimed = candidates_.size() < kMostCandidates && heat_.needsSample();
  ++heat_.launches;
  if (!isTimed) return {};
  if (!heat_.common) heat_.common = facts;
  heat_.common->keepOnlyThoseOf(facts);
  nextTiming_ = {.launches = heat_.launches - std::exchange(heat_.launchesAtSample, heat_.launches)};
  return {.isTimed = true};
}

Specializer::Choice Specializer::use(Candidate& candidate) {
  judge(candidate, false);
  if (candidate.status == Status::Rejected || !obtain(candidate)) return {};
  if (candidate.status == Status::Kept) return {candidate.built.kernel.get()};
  if (candidate.trials == 2 * kTrialsOfEach) return {};
  // In the order special, general, general, special, neither gains if launches alternate or grow.
  const bool isSpecial = (++candidate.trials & 2) == 0;
  nextTiming_ = {.times = isSpecial ? &candidate.specialTimes : &candidate.generalTimes};
  return {isSpecial ? candidate.built.kernel.get() : nullptr, true};
}

void Specializer::addCandidate(Assumptions assumptions, Duration generalTime) {
  if (candidates_.size() == kMostCandidates) return;
  if (candidates_.size() >= kExactCandidates) {
    for (const Candidate& earlier : candidates_) assumptions.keepOnlyThoseOf(earlier.assumptions);
  }
  const Status status = mode() == Specialization::Always ? Status::Kept : Status::OnTrial;
  candidates_.push_back({std::move(assumptions), generalTime, status});
  hasNews_ = true;
}

void Specializer::collectTimings() {
  try {
    for (; !timings_.empty() && timings_.front().event.complete(); timings_.pop_front()) {
      const auto& [event, times, launches] = timings_.front();
      const Duration time(event.nanoseconds(CL_PROFILING_COMMAND_END) - event.nanoseconds(CL_PROFILING_COMMAND_START));
      if (times) {
        times->push_back(time);
      } else if (launches > 0) {
        heat_.time += time * launches;
        heat_.timedLaunches += launches;
      }
    }
  } catch (const opencl::Error&) {
    timings_.clear();  // A kernel has faulted, and the program hears of that elsewhere.
  }
  if (!heat_.common || !isHot(target_.device, heat_.time, heat_.timedLaunches)) return;
  addCandidate(*heat_.common, heat_.time / heat_.timedLaunches);
  heat_ = {};
  std::erase_if(timings_, [](const Timing& timing) { return !timing.times; });
}

void Specializer::judge(Candidate& candidate, bool isLastChance) {
  if (candidate.status != Status::OnTrial || candidate.specialTimes.empty()) return;
  if (!isLastChance && !(areEnough(candidate.specialTimes) && areEnough(candidate.generalTimes))) return;
  const Duration general = candidate.generalTimes.empty() ? candidate.generalTime : medianOf(candidate.generalTimes);
  settle(candidate, general >= kLeastGain * medianOf(candidate.specialTimes) ? Status::Kept : Status::Rejected);
}

void Specializer::settle(Candidate& candidate, Status status) {
  candidate.status = status;
  hasNews_ = true;
}

/// Returns whether the candidate's build is ready, and otherwise sees that it is under way.
bool Specializer::obtain(Candidate& candidate) {
  if (candidate.built.kernel) return true;
  try {
    if (candidate.building.valid()) {
      if (candidate.building.wait_for(0s) == std::future_status::ready) candidate.built = candidate.building.get();
    } else if (hasLaneForm_ && !candidate.assumptions.block()) {
      candidate.status = Status::Rejected;  // That form is built for one shape.
    } else if (!kernel_.code->isAsWritten()) {
      candidate.status = Status::Rejected;  // What the description says of it may no longer be true.
    } else {
      const auto work = [this, source = sourceFor(candidate), label = candidate.assumptions.describe()] {
        return isFinished_ ? Built() : build(source, label, false);
      };
      if (buildsInBackground(target_.device)) {
        candidate.building = inBackground(work);
      } else {
        candidate.built = work();
      }
    }
  } catch (const std::runtime_error& error) {
    if (mode() != Specialization::WhenHot) report("cannot specialise '" + described_.name + "': " + error.what());
    settle(candidate, Status::Rejected);
  }
  return candidate.built.kernel != nullptr;
}

KernelSource Specializer::sourceFor(const Candidate& candidate) {
  const Assumptions& assumptions = candidate.assumptions;
  const Variant variant = hasLaneForm_ ? Variant::usual(described_, assumptions.block().value()) : Variant();
  KernelSource source = sourceOf(kernel_, target_, variant);
  source.program = assumptions.applyTo(std::move(source.program), source.entry, variant.isInLanes);
  return source;
}

Specializer::Built Specializer::build(const KernelSource& source, const std::string& label, bool onlyIfCached) const {
  const Trace::Clock::time_point start = Trace::Clock::now();
  Built built = {onlyIfCached ? clContext_.loadProgram(source.program) : clContext_.buildProgram(source.program)};
  if (!built.program) return {};
  built.kernel.reset(opencl::cl().CreateKernel.create(built.program.get(), source.entry.c_str()));
  if (trace()) trace()->addBuild(described_.name + " with " + label, start);
  return built;
}

void Specializer::preload() {
  const std::lock_guard lock(mutex_);
  recall();
}

std::string Specializer::topic() const {
  return "candidates " + std::to_string(kernel_.code->description().fingerprint) + ' ' +
         (hasLaneForm_ ? described_.laneEntry : described_.entry) + (target_.portable ? " portable" : "") +
         (mode() == Specialization::Eager ? " eager" : "");
}

void Specializer::recall() {
  if (std::exchange(hasRecalled_, true) || mode() == Specialization::Always) return;
  const std::optional<std::string> note = clContext_.loadNote(topic());
  if (!note || !kernel_.code->isAsWritten()) return;
  std::istringstream stream(*note);
  stream.imbue(std::locale::classic());
  unsigned status = 0;
  for (Duration::rep time = 0; stream >> status >> time;) {
    std::optional<Assumptions> assumptions = Assumptions::read(described_, stream);
    if (!assumptions) return;
    Candidate& candidate = candidates_.emplace_back(Candidate{*assumptions, Duration(time), Status(status)});
    if (hasLaneForm_ && !assumptions->block()) candidate.status = Status::Rejected;
    if (candidate.status == Status::Rejected) continue;
    try {
      candidate.built = build(sourceFor(candidate), assumptions->describe(), true);
    } catch (const std::runtime_error&) {
      settle(candidate, Status::Rejected);
    }
  }
}

void Specializer::remember() {
  if (!std::exchange(hasNews_, false) || mode() == Specialization::Always) return;
  std::ostringstream note;
  note.imbue(std::locale::classic());
  for (const Candidate& candidate : candidates_) {
    note << static_cast<unsigned>(candidate.status) << ' ' << candidate.generalTime.count();
    candidate.assumptions.write(note);
    note << '\n';
  }
  clContext_.storeNote(topic(), note.str());
}

}  // namespace cu2cl::runtime
