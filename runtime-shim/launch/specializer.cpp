#include "launch/specializer.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>
#include <utility>

#include "common/error.h"
#include "common/settings.h"
#include "programs/background.h"
#include "tracing/trace.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

constexpr std::size_t kMostCandidates = 4;
/// Later candidates assume only what these have in common, so that the last ones fit many launches.
constexpr std::size_t kExactCandidates = 2;
constexpr std::uint64_t kMostLaunchesPerSample = 1023;
/// A shorter launch would lose more by the check of its facts than it could gain. Times include 3 µs of timing.
constexpr nanoseconds kShortestLaunch = 12us;
/// A launch that is ever shorter than this waits for the host, not for the device.
constexpr nanoseconds kLongestToChain = 8us;
/// Building beside the program costs it about 0.1 s. A run whose hot kernels take less leaves that to the next.
constexpr nanoseconds kWorthBuildingAside = 500ms;
constexpr std::size_t kTrialsOfEach = 6;
/// Fewer trials do if they take this long.
constexpr nanoseconds kLongTrial = 100ms;
/// A run may have only a few such launches, so it is worth waiting for their build before the first.
constexpr nanoseconds kLongLaunch = 20ms;
constexpr double kLeastGain = 1.02;

Specialization mode() { return settings().specialization; }

/// Other drivers do their work in the launch anyway.
bool buildsInBackground(const targets::Profile& device) {
  return mode() == Specialization::Eager || (mode() == Specialization::WhenHot && device.quirks.buildsInBackground);
}

nanoseconds medianOf(std::vector<nanoseconds> times) {
  std::ranges::sort(times);
  return times[(times.size() - 1) / 2];
}

bool areEnough(const std::vector<nanoseconds>& times) {
  return times.size() >= kTrialsOfEach || std::reduce(times.begin(), times.end()) >= kLongTrial;
}

/// Counts one more launch of a hot kernel.
bool isWorthBuildingAside(nanoseconds launch) {
  static std::atomic<nanoseconds::rep> total = 0;
  return total >= kWorthBuildingAside.count() || (total += launch.count()) >= kWorthBuildingAside.count();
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
  if (mode() == Specialization::Chains) quietLaunches_ = UINT64_MAX;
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
  collectTimes();
  for (Candidate& candidate : candidates_) {
    for (const Contender& contender : candidate.contenders) {
      if (contender.building.valid()) contender.building.wait();
    }
    judge(candidate, true);
  }
  remember();
}

bool Specializer::keepsPace() const { return mode() == Specialization::WhenHot && buildsInBackground(target_.device); }

bool Specializer::suitsChains() const { return heat_.isShort() && heat_.least < kLongestToChain; }

std::optional<Specializer::Choice> Specializer::repeatChoice() {
  if (quietLaunches_ == 0) return std::nullopt;
  --quietLaunches_;
  return quietChoice_;
}

Specializer::Choice Specializer::choose(const LaunchValues& launch) {
  const std::lock_guard lock(mutex_);
  recall();
  if (isFinished_) return {};
  times_.countLaunch();
  if (candidates_.empty() && !heat_.isShort() && keepsPace()) times_.keepPace(heat_.mean());
  const bool needsFacts = mode() == Specialization::Always || heat_.needsSample() ||
                          std::ranges::any_of(candidates_, &Candidate::isLive) || isHot();
  if (!needsFacts) {
    if (heat_.isShort()) quietLaunches_ = heat_.launchesToSample() - 1;
    quietChoice_ = {.suitsChain = suitsChains()};
    heat_.launches += 1 + quietLaunches_;
    return quietChoice_;
  }
  collectTimes();
  const Assumptions facts(described_, launch);
  if (mode() == Specialization::Always && !find(facts)) addCandidate(facts, {});
  Candidate* candidate = find(facts);
  // Launches that gain from no build count as samples, which keeps the check of their facts rare.
  return candidate && candidate->isLive() ? use(*candidate) : sample(facts, /*mayGrowHot=*/candidate == nullptr);
}

void Specializer::noteLaunch(opencl::Event event) {
  const std::lock_guard lock(mutex_);
  times_.add(std::move(event));
}

void Specializer::noteFailure() {
  const std::lock_guard lock(mutex_);
  settle(*chosen_, Status::Out);
}

Specializer::Contender* Specializer::Candidate::find(Status status) {
  const auto found = std::ranges::find(contenders, status, &Contender::status);
  return found == contenders.end() ? nullptr : &*found;
}

Specializer::Candidate* Specializer::find(const Assumptions& facts) {
  Candidate* found = nullptr;
  for (Candidate& candidate : candidates_) {
    if ((!found || !found->isLive()) && facts.imply(candidate.assumptions)) found = &candidate;
  }
  return found;
}

/// Timing a launch slows it, so the samples grow rarer, and much rarer if it would double their cost.
std::uint64_t Specializer::Heat::launchesToSample() const {
  const std::uint64_t gap = isShort() ? 16 * launchesAtSample : launchesAtSample / 2;
  const std::uint64_t due = launchesAtSample + std::min(gap, kMostLaunchesPerSample - 1);
  return due - std::min(due, launches);
}

bool Specializer::Heat::isShort() const { return timedLaunches > 0 && mean() < kShortestLaunch; }

bool Specializer::isHot() const {
  if (!heat_.common) return false;
  if (mode() == Specialization::Eager) return true;
  return heat_.time >= (buildsInBackground(target_.device) ? 20ms : 2s) && !heat_.isShort();
}

Specializer::Choice Specializer::sample(const Assumptions& facts, bool mayGrowHot) {
  const bool isDue = heat_.needsSample();
  ++heat_.launches;
  if (!isDue) return {.suitsChain = mayGrowHot && suitsChains()};
  const std::uint64_t launches = heat_.launches - std::exchange(heat_.launchesAtSample, heat_.launches);
  if (!mayGrowHot || candidates_.size() == kMostCandidates) return {};
  times_.expect([this, facts, launches, round = heat_.round](Duration time) {
    if (round != heat_.round) return;
    heat_.time += time * launches;
    heat_.timedLaunches += launches;
    heat_.least = std::min(heat_.least, time);
    if (time < kShortestLaunch && mode() != Specialization::Eager) return;
    if (!heat_.common) heat_.common = facts;
    heat_.common->keepOnlyThoseOf(facts);
  });
  return {.isTimed = true};
}

Specializer::Choice Specializer::use(Candidate& candidate) {
  if (keepsPace() && !candidate.isRecalled && !isWorthBuildingAside(candidate.time)) return {};
  if (candidate.find(Status::Untried) && keepsPace()) times_.keepPace(candidate.time);
  judge(candidate, false);
  Contender* best = candidate.find(Status::Best);
  const bool isBestReady = !best || obtain(candidate, *best);
  if (!isBestReady) best = nullptr;
  Contender* challenger = candidate.find(Status::Untried);
  if (!challenger) return take(best, false);
  if (!isBestReady || !obtain(candidate, *challenger) || challenger->turns == 2 * kTrialsOfEach) {
    times_.expect(nullptr);
    return take(best, keepsPace() && times_.needsPacer(candidate.time));
  }
  // In the order challenger, best, best, challenger, neither gains if launches alternate or grow.
  const bool isChallengers = (++challenger->turns & 2) == 0;
  std::vector<Duration>& times = isChallengers ? challenger->times : challenger->rivalsTimes;
  times_.expect([&times](Duration time) { times.push_back(time); });
  return take(isChallengers ? challenger : best, true);
}

Specializer::Choice Specializer::take(Contender* contender, bool isTimed) {
  chosen_ = contender;
  if (!contender) return {.isTimed = isTimed};
  return {contender->built.kernel.get(), contender->tuning.mergedBlocks, isTimed};
}

void Specializer::addCandidate(Assumptions assumptions, Duration time) {
  if (candidates_.size() == kMostCandidates) return;
  if (candidates_.size() >= kExactCandidates) {
    for (const Candidate& earlier : candidates_) assumptions.keepOnlyThoseOf(earlier.assumptions);
  }
  Candidate& candidate = candidates_.emplace_back(Candidate{std::move(assumptions), time});
  hasNews_ = true;
  if (hasLaneForm_ && !candidate.assumptions.block()) return;  // That form is built for one shape.
  if (!kernel_.code->isAsWritten()) return;                    // What the description says may no longer be true.
  for (const Tuning& tuning : tuningsFor(described_, candidate.assumptions, target_.device, time))
    candidate.contenders.push_back({tuning});
  if (mode() != Specialization::Always) return;
  candidate.contenders.resize(1);
  candidate.contenders.front().status = Status::Best;
}

void Specializer::collectTimes() {
  times_.collect();
  if (!heat_.common || !isHot()) return;
  addCandidate(*heat_.common, heat_.mean());
  heat_ = {.round = heat_.round + 1};
}

void Specializer::judge(Candidate& candidate, bool isLastChance) {
  Contender* challenger = candidate.find(Status::Untried);
  if (!challenger || challenger->times.empty()) return;
  if (!isLastChance && !(areEnough(challenger->times) && areEnough(challenger->rivalsTimes))) return;
  if (!challenger->rivalsTimes.empty()) candidate.time = medianOf(challenger->rivalsTimes);
  const Duration time = medianOf(challenger->times);
  if (candidate.time < kLeastGain * time) return settle(*challenger, Status::Out);
  if (Contender* best = candidate.find(Status::Best)) settle(*best, Status::Out);
  settle(*challenger, Status::Best);
  candidate.time = time;
}

void Specializer::settle(Contender& contender, Status status) {
  contender.status = status;
  hasNews_ = true;
}

/// Returns whether the contender's build is ready, and otherwise sees that it is under way.
bool Specializer::obtain(const Candidate& candidate, Contender& contender) {
  if (contender.built.kernel) return true;
  try {
    if (contender.building.valid()) {
      if (contender.building.wait_for(0s) == std::future_status::ready) contender.built = contender.building.get();
    } else if (buildsInBackground(target_.device)) {
      const auto build = builderOf(candidate, contender.tuning);
      contender.building = inBackground([this, build] { return isFinished_ ? Built() : build(false); });
    } else {
      contender.built = builderOf(candidate, contender.tuning)(false);
    }
  } catch (const std::runtime_error& error) {
    if (mode() != Specialization::WhenHot) report("cannot specialise '" + described_.name + "': " + error.what());
    settle(contender, Status::Out);
  }
  return contender.built.kernel != nullptr;
}

std::function<Specializer::Built(bool)> Specializer::builderOf(const Candidate& candidate, const Tuning& tuning) const {
  const Assumptions& assumptions = candidate.assumptions;
  const Variant variant = hasLaneForm_ ? Variant::usual(described_, assumptions.block().value()) : Variant();
  KernelSource source = sourceOf(kernel_, target_, variant);
  source.program = assumptions.applyTo(std::move(source.program), source.entry, variant.isInLanes);
  source.program = tuned(std::move(source.program), source.entry, assumptions, tuning);
  const std::string label = described_.name + " with " + assumptions.describe() + describe(tuning);
  return [&clContext = clContext_, source = std::move(source), label](bool onlyIfCached) {
    const Trace::Clock::time_point start = Trace::Clock::now();
    Built built = {onlyIfCached ? clContext.loadProgram(source.program) : clContext.buildAside(source.program)};
    if (!built.program) return built;
    built.kernel.reset(opencl::cl().CreateKernel.create(built.program.get(), source.entry.c_str()));
    if (trace()) trace()->addBuild(label, start);
    return built;
  };
}

void Specializer::load(const Candidate& candidate, Contender& contender, bool onlyIfCached) {
  if (contender.built.kernel || contender.building.valid()) return;
  try {
    contender.built = builderOf(candidate, contender.tuning)(onlyIfCached);
  } catch (const std::runtime_error&) {
    settle(contender, Status::Out);
  }
}

void Specializer::preload() {
  const std::lock_guard lock(mutex_);
  recall();
  for (Candidate& candidate : candidates_) {
    Contender* challenger = candidate.find(Status::Untried);
    if (challenger && candidate.time >= kLongLaunch) load(candidate, *challenger, /*onlyIfCached=*/false);
  }
}

void Specializer::buildChallengers(std::chrono::steady_clock::time_point deadline) {
  const std::lock_guard lock(mutex_);
  recall();
  for (Candidate& candidate : candidates_) {
    for (Contender& contender : candidate.contenders) {
      const bool isWanted = contender.status == Status::Untried && std::chrono::steady_clock::now() < deadline;
      if (isWanted) load(candidate, contender, /*onlyIfCached=*/false);
    }
  }
}

std::string Specializer::topic() const {
  return "contenders " + std::to_string(kernel_.code->description().fingerprint) + ' ' +
         (hasLaneForm_ ? described_.laneEntry : described_.entry) + (target_.portable ? " portable" : "") +
         (mode() == Specialization::Eager ? " eager" : "");
}

void Specializer::recall() {
  if (std::exchange(hasRecalled_, true) || mode() == Specialization::Always) return;
  const std::optional<std::string> note = clContext_.loadNote(topic());
  if (!note || !kernel_.code->isAsWritten()) return;
  std::istringstream stream(*note);
  stream.imbue(std::locale::classic());
  std::size_t count = 0;
  for (Duration::rep time = 0; stream >> time >> count;) {
    std::optional<Assumptions> assumptions = Assumptions::read(described_, stream);
    if (!assumptions) return;
    Candidate& candidate =
        candidates_.emplace_back(Candidate{.assumptions = *assumptions, .time = Duration(time), .isRecalled = true});
    Tuning tuning;
    for (unsigned status = 0; count-- > 0 && stream >> status >> tuning;) {
      Contender& contender = candidate.contenders.emplace_back(Contender{.tuning = tuning, .status = Status(status)});
      if (contender.status != Status::Out) load(candidate, contender, /*onlyIfCached=*/true);
    }
  }
}

void Specializer::remember() {
  if (!std::exchange(hasNews_, false) || mode() == Specialization::Always) return;
  std::ostringstream note;
  note.imbue(std::locale::classic());
  for (const Candidate& candidate : candidates_) {
    note << candidate.time.count() << ' ' << candidate.contenders.size();
    candidate.assumptions.write(note);
    for (const Contender& contender : candidate.contenders)
      note << ' ' << static_cast<unsigned>(contender.status) << ' ' << contender.tuning;
    note << '\n';
  }
  clContext_.storeNote(topic(), note.str());
}

}  // namespace cu2cl::runtime
