#include "launch/loaded_kernel.h"

#include <algorithm>
#include <utility>

#include "common/error.h"
#include "common/round_up.h"
#include "common/settings.h"
#include "launch/launcher.h"
#include "programs/origins.h"

namespace cu2cl::runtime {

using format::Feature;
using format::Parameter;
using opencl::cl;
using targets::Warps;

namespace {

/// PTX that has no portable form works only with the native forms of what is around it.
bool staysNative(const format::Kernel& kernel) { return std::ranges::count(kernel.features, Feature::InlinePtx) > 0; }

/// Independent lanes win their races only as the compiler happens to order them, and checks change that order.
bool losesRacesToChecks(const format::Kernel& kernel, const targets::Profile& device) {
  return !kernel.checkedLines.empty() && kernel.laneRaces == format::LaneRaces::Found &&
         device.warps == Warps::Independent && !staysNative(kernel);
}

Warps warpsFor(const format::Kernel& kernel, Context& context, bool isScheduled) {
  if (staysNative(kernel)) return Warps::Independent;
  if (isScheduled || settings().portable) return Warps::Scheduled;
  // A probe takes a build, which a kernel with no warps can spare.
  if (context.clContext().device().warpsNeedProbe && !kernel.suitsLockstep) return Warps::Scheduled;
  return context.launcher().warps();
}

/// Where pages migrate, only one side has each at a time.
bool isManagedOnHost(const std::optional<Allocation>& memory) {
  return memory && memory->kind == Allocation::Kind::Managed && staysOnHost(*memory);
}

bool mayReachManagedMemoryOnHost(std::span<const Address> arguments, bool followsStoredPointers) {
  if (followsStoredPointers) return std::ranges::any_of(addressSpace().all(), isManagedOnHost);
  return std::ranges::any_of(arguments,
                             [](Address address) { return isManagedOnHost(addressSpace().containing(address)); });
}

}  // namespace

bool isGridState(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::Variable && parameter.name.starts_with("cu2cl_grid_state");
}

LoadedKernel::Translated LoadedKernel::translate(Context& context, const KernelRef& kernel, bool isScheduled) {
  const targets::Profile& device = context.clContext().device();
  format::Forms forms = formsFor(device);
  forms.scheduled |= isScheduled;
  forms.checks = context.launcher().accessChecks().state() != 0;
  KernelCode code = kernel.module->codeOf(kernel.index, forms);
  const Warps warps = warpsFor(code.described(), context, isScheduled);
  if (formFor(code, device, warps).scheduledEntry == format::kOmittedEntry) {
    forms.scheduled = true;
    code = kernel.module->codeOf(kernel.index, forms);
  }
  return {std::move(code), warps};
}

LoadedKernel::LoadedKernel(Context& context, const KernelRef& kernel, bool isScheduled)
    : LoadedKernel(context, kernel, translate(context, kernel, isScheduled)) {}

LoadedKernel::LoadedKernel(Context& context, KernelRef kernel, Translated translated)
    : mostThreadsInDefaultBuild(context.clContext().device().quirks.mostThreadsInDefaultBuild),
      mostWorkItems(context.clContext().device().largestWorkGroup()),
      context_(context),
      origin_(std::move(kernel)),
      kernel_(std::move(translated.code)),
      warps_(translated.warps),
      described_(formFor(kernel_, context.clContext().device(), warps_)),
      bufferedParameters_(runtime::bufferedParameters(described_, context.clContext().device())) {
  for (const Feature feature : described_.features) features_.set(static_cast<std::size_t>(feature));
  for (const Parameter& parameter : described_.parameters) {
    kindsOfParameters_.set(static_cast<std::size_t>(parameter.kind));
    if (parameter.kind == Parameter::Kind::Value || parameter.kind == Parameter::Kind::Pointer) ++ownParameters_;
    usesGridState_ |= isGridState(parameter);
  }
  obstacle_ = findObstacle();
  const auto usual = static_cast<int>(context.properties().sharedMemPerBlock);
  maxDynamicSharedBytes = std::max(usual - static_cast<int>(described_.staticSharedBytes), 0);
  const bool isScheduled = !described_.scheduledEntry.empty() && !described_.foldingEntry.empty();
  if (isScheduled && context.clContext().device().quirks.foldsScheduledBlocks) mostWorkItems = 1;
  // The driver would make an array of each variable.
  if (isDebugged(kernel_, context.clContext().device())) mostWorkItems = 1;
}

LoadedKernel& LoadedKernel::inScheduledForm() {
  const std::lock_guard lock(mutex_);
  if (!inScheduledForm_) inScheduledForm_ = std::make_unique<LoadedKernel>(context_, origin_, /*isScheduled=*/true);
  inScheduledForm_->maxDynamicSharedBytes = maxDynamicSharedBytes.load();
  return *inScheduledForm_;
}

bool LoadedKernel::prefersScheduledForm(std::size_t dynamicSharedBytes) const {
  // That form takes shared memory of its own.
  return losesRacesToChecks(described_, context_.clContext().device()) && warps_ != Warps::Scheduled &&
         described_.staticSharedBytes + dynamicSharedBytes <= context_.properties().sharedMemPerBlock;
}

int LoadedKernel::maxThreads() const {
  const int limit = context_.properties().maxThreadsPerBlock;
  return described_.maxThreads ? std::min(static_cast<int>(described_.maxThreads), limit) : limit;
}

std::string LoadedKernel::findObstacle() const {
  if (!described_.error.empty()) return "it could not be translated\n" + described_.error;
  const targets::Profile& device = context_.clContext().device();
  const auto lacking = [&](const char* what) {
    return "it needs " + std::string(what) + ", which " + device.name + " lacks";
  };
  if (needs(Feature::Double) && !device.hasDouble && !runsInSoftDouble(kernel_, device))
    return lacking("double precision (cl_khr_fp64)") + "; its OpenCL C was edited, or written by an earlier cu2cl";
  if (needs(Feature::InlinePtx) && !device.runsPtx()) return lacking("inline PTX with no portable form");
  if (needs(Feature::StoredPointers) && context_.memory().source().addressing() == Addressing::BufferOffset)
    return lacking("pointers stored in memory (shared virtual memory)");
  return {};
}

void LoadedKernel::refuse(const std::string& cause, cudaError_t code) const {
  report(described_.location + ": cannot launch kernel '" + described_.name + "': " + cause);
  context_.setStickyError(code);
  throw Error{code};
}

bool LoadedKernel::needsHostToWait(std::span<const Address> arguments) {
  if (context_.properties().hostNativeAtomicSupported) return false;
  if (!mayReachManagedMemoryOnHost(arguments, needs(Feature::StoredPointers))) return false;
  const format::Kernel& kernel = kernel_.described();
  const bool mayWaitForHost = !kernel.scheduledEntry.empty() && !kernel.suitsLockstep;
  if (mayWaitForHost && !std::exchange(hasWarned_, true)) {
    report(
        described_.location + ": warning: kernel '" + described_.name + "' has system-wide atomics, but " +
        context_.clContext().device().name +
        " has no atomics in common with the host: if both change one word of managed memory at once, updates are lost");
  }
  return !mayWaitForHost;
}

std::size_t LoadedKernel::sharedArrayBytesFor(std::size_t dynamicSharedBytes) const {
  const std::size_t most = context_.clContext().device().quirks.mostSharedBytesWithArgument;
  if (described_.staticSharedBytes + dynamicSharedBytes <= most) return 0;
  return roundUp(dynamicSharedBytes, kSharedAlignment);
}

int LoadedKernel::registers(std::size_t dynamicSharedBytes) {
  constexpr int kTypical = 32;
  const std::lock_guard lock(mutex_);
  if (registers_) return *registers_;
  const ClContext& clContext = context_.clContext();
  try {
    if (clContext.device().driver->countsRegisters() && obstacle().empty()) {
      Variant variant;
      variant.sharedArrayBytes = sharedArrayBytesFor(dynamicSharedBytes);
      const Built& built = *findOrBuild(variant, false);
      if (const int counted = clContext.registersOf(built.program, built.options)) registers_ = counted;
    }
  } catch (const std::runtime_error&) {
    registers_.reset();  // Its launch will report the fault.
  }
  return registers_.emplace(registers_.value_or(kTypical));
}

Target LoadedKernel::target() const {
  const bool isScheduledForChecks =
      warps_ == Warps::Scheduled && losesRacesToChecks(described_, context_.clContext().device());
  return {.device = context_.clContext().device(),
          .portable = (settings().portable || isScheduledForChecks) && !staysNative(described_),
          .addressing = context_.memory().source().addressing(),
          .warps = warps_,
          .checkState = context_.launcher().accessChecks().state(),
          .usesMatrixCores = isInSubGroups() && needs(Feature::Matrices) && context_.launcher().usesMatrixCores()};
}

Specializer* LoadedKernel::specializer() {
  if (!specializer_) specializer_ = Specializer::make(context_.clContext(), kernel_, described_, target());
  return specializer_->get();
}

const std::shared_ptr<Chainable>& LoadedKernel::chainable() {
  if (chainable_) return *chainable_;
  const targets::Profile& device = context_.clContext().device();
  // A kernel that spins may need more of its blocks at once than a chain has room for.
  const bool mayChain = Chainable::areWanted(device) && !described_.spins && !needs(Feature::Children) &&
                        bufferedParameters_.empty() && target().addressing == Addressing::BufferAddress;
  return chainable_.emplace(mayChain ? Chainable::make(device, opencl::binaryOf(builds_.at({}).program)) : nullptr);
}

LoadedKernel::Built* LoadedKernel::findOrBuild(Variant variant, bool onlyIfCached) {
  if (const auto found = builds_.find(variant); found != builds_.end()) return &found->second;
  const Trace::Clock::time_point start = Trace::Clock::now();
  const ClContext& clContext = context_.clContext();
  const targets::Profile& device = clContext.device();
  const KernelSource source = sourceOf(kernel_, target(), variant);
  Built built{.options = source.program.options};
  try {
    built.program = onlyIfCached ? clContext.loadProgram(source.program) : clContext.buildProgram(source.program);
  } catch (const opencl::BuildError& error) {
    throw std::runtime_error("the driver of " + device.name + " could not build it: " + opencl::describe(error.code()) +
                             mapBuildLog(error.log(), source, kernel_.code->description()));
  }
  if (!built.program) return nullptr;
  built.kernel.reset(cl().CreateKernel.create(built.program.get(), source.entry.c_str()));
  cl().GetKernelWorkGroupInfo(built.kernel.get(), device.id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof built.localBytes,
                              &built.localBytes, nullptr);
  if (trace()) trace()->addBuild(described_.name, start);
  return &builds_.emplace(variant, std::move(built)).first->second;
}

cl_kernel LoadedKernel::build(Variant variant, std::size_t dynamicSharedBytes) {
  const targets::Profile& device = context_.clContext().device();
  if (isInSubGroups() && (failedInSubGroups_ || variant.parts > 1)) throw NeedsScheduledForm();
  if (variant.parts > 1 && described_.foldingEntry == format::kOmittedEntry) throw NeedsScheduledForm();
  Built* built = nullptr;
  try {
    built = findOrBuild(variant, false);
  } catch (const std::runtime_error& error) {
    if (isInSubGroups()) {
      report(described_.location + ": warning: kernel '" + described_.name +
             "' takes the slower scheduled form, since " + error.what());
      failedInSubGroups_ = true;
      throw NeedsScheduledForm();
    }
    refuse(error.what(), cudaErrorInvalidKernelImage);
  }
  // A CPU's driver would abort the program.
  const std::uint64_t localBytes = built->localBytes + dynamicSharedBytes;
  if (!device.quirks.checksSharedMemory && localBytes > device.localMemory) {
    refuse("it needs " + std::to_string(localBytes) + " bytes of shared memory, and " + device.name + " has " +
               std::to_string(device.localMemory),
           cudaErrorLaunchOutOfResources);
  }
  if (!std::exchange(built->wasLaunched, true)) context_.launcher().preloader().noteUse(origin_, variant);
  return built->kernel.get();
}

bool LoadedKernel::mayAffordLanes(const Variant& variant) const {
  constexpr std::ptrdiff_t kMostShapes = 3;
  const auto isOther = [&](const auto& built) { return built.first.isInLanes && built.first.block != variant.block; };
  return std::ranges::count_if(builds_, isOther) < kMostShapes;
}

void LoadedKernel::setValue(cl_kernel build, cl_uint index, const void* value, std::size_t size) {
  if (std::exchange(lastBuild_, build) != build) lastValues_.assign(described_.parameters.size(), {});
  const std::string_view bytes(static_cast<const char*>(value), size);
  if (lastValues_[index] == bytes) return;
  cl().SetKernelArg(build, index, size, value);
  lastValues_[index] = bytes;
}

void LoadedKernel::buildChallengers(std::chrono::steady_clock::time_point deadline) {
  constexpr std::size_t kMostBinaryBytes = std::size_t{48} << 10;
  const std::lock_guard lock(mutex_);
  const auto general = builds_.find({});
  if (general == builds_.end() || !context_.clContext().device().quirks.buildsInBackground || !specializer()) return;
  if (opencl::binaryOf(general->second.program).size() <= kMostBinaryBytes) specializer()->buildChallengers(deadline);
}

bool LoadedKernel::preload(bool onlyIfCached) { return described_.laneEntry.empty() && preload({}, onlyIfCached); }

bool LoadedKernel::preload(Variant variant, bool onlyIfCached) {
  const bool hasForm = variant.isInLanes ? !described_.laneEntry.empty()
                                         : variant.parts == 1 || described_.foldingEntry != format::kOmittedEntry;
  if (!hasForm || !obstacle().empty()) return false;
  const std::lock_guard lock(mutex_);
  try {
    if (!findOrBuild(variant, onlyIfCached)) return false;
    if (specializer()) specializer()->preload();
    if (specializer() && variant == Variant()) chainable();
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace cu2cl::runtime
