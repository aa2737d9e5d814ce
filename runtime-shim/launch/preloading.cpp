#include "launch/preloading.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/settings.h"
#include "launch/launcher.h"
#include "os/os.h"
#include "programs/background.h"
#include "programs/disk_cache.h"

namespace cu2cl::runtime {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variant, blockThreads, sharedArrayBytes, extraStackBytes, dynamicSharedBytes,
                                   childSharedBytes, parts, block, isFlat, isInLanes, takesAddresses, hasOddWarp,
                                   reachesHostMemory)

namespace {

// A GPU's driver takes about 100 ms to build a kernel, and 2 ms to load one that an earlier run left in the cache.
constexpr std::size_t kMostToBuild = 12;
/// More would only wait for the driver's locks, and each may hold a compiler's memory.
constexpr unsigned kMostThreads = 8;
/// The rest are built while the program runs.
constexpr std::chrono::milliseconds kLongestWaitForChallengers{400};

unsigned processors() { return std::max(std::thread::hardware_concurrency(), 1U); }

/// Products on tensor cores take seconds to build, and most ask for so much shared memory that they are built again.
bool mayWantLargeShared(const format::Kernel& kernel) {
  using format::Parameter;
  return std::ranges::count(kernel.parameters, Parameter::Kind::DynamicShared, &Parameter::kind) > 0 &&
         std::ranges::count(kernel.features, format::Feature::Matrices) > 0;
}

void ignoringFaults(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error&) {
    return;
  } catch (const std::exception&) {
    return;
  }
}

/// The program may have been rebuilt since.
std::optional<KernelRef> find(const std::shared_ptr<Module>& module, const std::string& key) {
  if (!module->hasKernel(key)) return std::nullopt;
  return KernelRef{module, module->kernelOf(key)};
}

}  // namespace

void forEachInParallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto takeTurns = [&] {
    BuildProgress::hideInThisThread();
    for (std::size_t i = next++; i < count; i = next++) ignoringFaults([&] { work(i); });
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(count, threads != 0 ? threads : processors()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, takeTurns);
  for (std::future<void>& worker : workers) worker.get();
}

void Preloader::start() {
  if (settings().moduleLoading == "LAZY") return;
  const std::vector<const void*> stubs = registry().stubs();
  const bool isEager = settings().moduleLoading == "EAGER";
  if (isEager) preloadAll(stubs);
  // On a CPU the threads would take its cores from the kernels.
  if (!context_.clContext().device().isGpu) return;
  if (!isEager && stubs.size() <= kMostToBuild) {
    for (const void* stub : stubs) ignoringFaults([&] { expected_.push_back({registry().kernelAt(stub), {}, true}); });
  }
  awaited_ = expected_.size();
  remembers_ = true;
  std::ranges::copy(usesIn(kernelCache().load(topic("kernels")).value_or("")), std::back_inserter(expected_));
  preloadInBackground();
}

void Preloader::preloadAll(const std::vector<const void*>& stubs) {
  const BuildProgress progress;
  forEachInParallel(stubs.size(), std::min(processors(), kMostThreads),
                    [&](std::size_t i) { context_.launcher().functionAt(stubs[i]).kernel.preload(false); });
}

void Preloader::preload(const Use& use) {
  const std::shared_ptr<LoadedModule> module = context_.launcher().load(use.kernel.module);
  LoadedKernel& kernel = module->kernel(use.kernel.index);
  if (use.isGuess) {
    kernel.preload(mayWantLargeShared(kernel.described()));
    kernel.buildChallengers(started_ + kLongestWaitForChallengers);
  } else {
    kernel.preload(use.variant, false);
  }
}

void Preloader::waitForFirstKernels() {
  const BuildProgress progress;
  for (std::size_t count = awaited_; count != 0; count = awaited_) awaited_.wait(count);
}

void Preloader::preloadInBackground() {
  const auto takeTurns = [this](std::unique_ptr<BackgroundJob> /*running*/) {
    BuildProgress::hideInThisThread();
    for (std::size_t i = nextExpected_++; i < expected_.size(); i = nextExpected_++) {
      const Use& use = expected_[i];
      if (!BackgroundJob::areAwaited() && !isFinished_) ignoringFaults([&] { preload(use); });
      if (use.isGuess) noteAwaitedBuild();
    }
  };
  // One processor is the program's.
  workers_.resize(std::min<std::size_t>(expected_.size(), std::clamp(processors() - 1, 1U, kMostThreads)));
  for (std::future<void>& worker : workers_)
    worker = std::async(std::launch::async, takeTurns, std::make_unique<BackgroundJob>());

  if (!Chainable::areWanted(context_.clContext().device())) return;
  const auto loadChains = [this](std::unique_ptr<BackgroundJob> /*running*/) {
    ignoringFaults([&] { context_.streams().chainer().preload(kernelCache().load(topic("chains")).value_or("")); });
    noteAwaitedBuild();
  };
  ++awaited_;
  workers_.push_back(std::async(std::launch::async, loadChains, std::make_unique<BackgroundJob>()));
}

void Preloader::noteAwaitedBuild() {
  if (--awaited_ == 0) awaited_.notify_all();
}

void Preloader::noteUse(const KernelRef& kernel, Variant variant) {
  const std::lock_guard lock(mutex_);
  if (remembers_) uses_.push_back({kernel, variant});
}

void Preloader::finish() {
  isFinished_ = true;
  // Not under the mutex: a worker may wait for a launch that wants it.
  std::call_once(joined_, [&] { workers_.clear(); });
  const std::optional<std::string> chains = context_.streams().chainer().finish();
  const std::lock_guard lock(mutex_);
  if (!std::exchange(remembers_, false)) return;
  if (!uses_.empty()) kernelCache().store(topic("kernels"), describeUses());
  if (chains) kernelCache().store(topic("chains"), *chains);
}

/// It names neither the driver's version nor the program's, since a change of either is when the list helps most.
std::string Preloader::topic(const std::string& things) const {
  return things + " used by " + os::programFile().string() + " on " + context_.clContext().device().name;
}

std::string Preloader::describeUses() const {
  const std::vector<std::shared_ptr<Module>> modules = registry().modules();
  nlohmann::json list = nlohmann::json::array();
  for (const auto& [kernel, variant, isGuess] : uses_) {
    const auto place = std::ranges::find(modules, kernel.module);
    if (place != modules.end()) list.push_back({place - modules.begin(), kernel.module->keyOf(kernel.index), variant});
  }
  const std::vector<std::uint8_t> bytes = nlohmann::json::to_cbor(list);
  return {bytes.begin(), bytes.end()};
}

std::vector<Preloader::Use> Preloader::usesIn(const std::string& note) {
  const std::vector<std::shared_ptr<Module>> modules = registry().modules();
  std::vector<Use> uses;
  try {
    for (const nlohmann::json& use : nlohmann::json::from_cbor(note)) {
      const std::size_t module = use.at(0);
      if (module >= modules.size()) continue;
      ignoringFaults([&] {
        if (const std::optional<KernelRef> kernel = find(modules[module], use.at(1)))
          uses.push_back({*kernel, use.at(2)});
      });
    }
  } catch (const nlohmann::json::exception&) {
    uses.clear();  // There is none, or another release wrote it.
  }
  return uses;
}

}  // namespace cu2cl::runtime
