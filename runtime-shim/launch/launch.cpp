#include "launch/launch.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "common/error.h"
#include "common/round_up.h"
#include "common/settings.h"
#include "launch/child_launches.h"
#include "launch/launcher.h"
#include "memory/host_mappings.h"
#include "os/driver_calls.h"

namespace cu2cl::runtime {
namespace {

using format::Parameter;
using opencl::cl;
using opencl::setArgument;
using targets::kMostThreadsPerBlock;
using targets::LargeBlocks;

bool isWithin(dim3 size, unsigned x, unsigned y, unsigned z) {
  return size.x >= 1 && size.x <= x && size.y >= 1 && size.y <= y && size.z >= 1 && size.z <= z;
}

class Launch {
 public:
  Launch(const Function& function, const LaunchShape& shape, void** arguments, Stream& stream)
      : module_(*function.module),
        kernel_(function.kernel),
        parameters_(kernel_.described().parameters),
        shape_(shape),
        threads_(shape.block.x * shape.block.y * shape.block.z),
        arguments_(arguments),
        stream_(stream),
        context_(stream.context()),
        addressing_(context_.memory().source().addressing()),
        mappings_(context_.memory()) {}

  void check() {
    validate();
    isCooperative_ = runsCooperatively(kernel_, shape_, context_);
  }

  void run() {
    check();
    stream_.limitBacklog();
    mergedBlocks_ = countMergedBlocks();
    usual_ = findUsualVariant();
    resolveAddresses();
    if (device().isCpu) os::expectDivisionByZero();
    AccessChecks& checks = context_.launcher().accessChecks();
    if (checks.state()) {
      checks.watch({kernel_.described(), *kernel_.code().code, shape_.grid, shape_.block, shape_.dynamicSharedBytes},
                   stream_, [&] { submitInTurn(); });
    } else {
      submitInTurn();
    }
    if (hostMustWait_) stream_.finish();
  }

 private:
  const targets::Profile& device() const { return context_.clContext().device(); }
  const targets::Quirks& quirks() const { return device().quirks; }

  bool has(Parameter::Kind kind) const {
    return std::ranges::find(parameters_, kind, &Parameter::kind) != parameters_.end();
  }

  /// What CUDA would reject gets its error. What only this device rejects is also said aloud.
  void validate() const {
    const std::uint32_t bound = kernel_.described().maxThreads;
    require(isWithin(shape_.grid, INT_MAX, 65535, 65535));
    require(isWithin(shape_.block, kMostThreadsPerBlock, kMostThreadsPerBlock, 64));
    require(threads_ <= kMostThreadsPerBlock && (bound == 0 || threads_ <= bound));
    require(shape_.dynamicSharedBytes <= static_cast<std::size_t>(kernel_.maxDynamicSharedBytes));
    require(arguments_ || !(has(Parameter::Kind::Value) || has(Parameter::Kind::Pointer)));
    if (const std::string obstacle = kernel_.obstacle(); !obstacle.empty())
      kernel_.refuse(obstacle, cudaErrorNoKernelImageForDevice);
    if (static_cast<int>(threads_) > kernel_.maxThreads()) refuseBlock();
    const bool waits = !kernel_.described().foldingEntry.empty();
    if (mostThreadsOnStack() < (waits ? threads_ : 1)) {
      kernel_.refuse("its threads have " + std::to_string(privateBytes()) +
                         " bytes of variables each, and the driver's stack is too small for a block of them",
                     cudaErrorLaunchOutOfResources);
    }
  }

  /// Our frames are larger than nvcc's, which keep much in registers.
  std::uint32_t extraStackBytes() const {
    constexpr std::size_t kLeftForTheRest = std::size_t{64} << 10;
    if (kernel_.described().callStacks == 0) return 0;
    const std::size_t limit = context_.preferences().limits[cudaLimitStackSize];
    if (limit <= kDefaultStackBytes) return 0;
    const std::size_t most = std::min<std::size_t>(kMostStackBytes, quirks().mostPrivateBytes);
    return std::min(2 * limit, (most - kLeftForTheRest) / kernel_.described().callStacks);
  }

  std::uint64_t privateBytes() const {
    return kernel_.described().privateBytes + std::uint64_t{kernel_.described().callStacks} * extraStackBytes();
  }

  /// A CPU's driver keeps the variables of a whole work-group on one stack, and its compiler may copy them.
  std::uint32_t mostThreadsOnStack() const {
    if (!device().isCpu || privateBytes() == 0) return kMostThreadsPerBlock;
    return std::min<std::uint64_t>(os::driverStackBytes() / 2 / privateBytes(), kMostThreadsPerBlock);
  }

  [[noreturn]] void refuseBlock() const {
    kernel_.refuse("a block of " + std::to_string(threads_) + " threads is too large for it on " + device().name,
                   cudaErrorLaunchOutOfResources);
  }

  void resolveAddresses() {
    Memory& memory = context_.memory();
    addresses_.resize(parameters_.size());
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      Address& address = addresses_[i];
      switch (parameters_[i].kind) {
      case Parameter::Kind::Pointer: std::memcpy(&address, arguments_[i], sizeof address); break;
      case Parameter::Kind::Variable: address = module_.addressOfVariable(parameters_[i].variable); break;
      case Parameter::Kind::Heap: address = context_.heap(); break;
      case Parameter::Kind::Checks: address = context_.launcher().accessChecks().state(); break;
      case Parameter::Kind::Output: address = stream_.output().buffer(); break;
      case Parameter::Kind::Value: memory.noteVisibleToKernels(arguments_[i], parameters_[i].size); continue;
      case Parameter::Kind::DynamicShared: continue;
      }
      if (isCooperative_ && isGridState(parameters_[i]))
        address = context_.launcher().cooperativeLaunches().gridState(context_);
      address = mappings_.add(address);
      if (!kernel_.described().confinesPointers) memory.noteVisibleToKernels(&address, sizeof address);
    }
    if (hidesPointers()) mappings_.addReachable();
  }

  /// Whether the kernel may reach memory that none of its arguments points into.
  bool hidesPointers() const { return kernel_.needs(format::Feature::StoredPointers) || mappings_.sawStrayAddress(); }

  void submitInTurn() {
    if (!isCooperative_) return submitWithMappings();
    context_.launcher().cooperativeLaunches().takeTurn(stream_, [&] { submitWithMappings(); });
  }

  void submitWithMappings() {
    if (mappings_.empty()) return submit();
    stream_.orderImplicitly();
    stream_.finish();
    const std::lock_guard lock(context_.launcher().mappingMutex());
    mappings_.followStoredAddresses();
    mappings_.mapToDevice(stream_.queue());
    try {
      submit();
    } catch (...) {
      mappings_.mapToHost(stream_.queue());
      throw;
    }
    if (mappings_.mapToHost(stream_.queue()) && kernel_.needs(format::Feature::SystemAtomics)) {
      kernel_.refuse("it and another host thread have updated one word at once, but " + device().name +
                         " works on a copy of that memory: use cudaMallocManaged for it",
                     cudaErrorNotSupported);
    }
  }

  void submit() {
    if (!has(Parameter::Kind::Output)) return submitKernel();
    const std::lock_guard lock(stream_.output().mutex());
    submitKernel();
    stream_.noteOutput();
  }

  void submitKernel() {
    const std::lock_guard lock(kernel_.mutex());
    while (!trySubmit()) askForLess();
    hostMustWait_ = kernel_.needsHostToWait(addresses_);
  }

  void askForLess() {
    constexpr std::uint32_t kFewestWorkItems = 8;
    const std::uint32_t workItems = std::min(threads_, kernel_.mostWorkItems);
    if (quirks().largeBlocks == LargeBlocks::FewerRegisters && threads_ <= kernel_.mostThreadsInDefaultBuild) {
      // The kernel has too many registers for this block. nvcc's build of it may well have had fewer.
      kernel_.mostThreadsInDefaultBuild = threads_ - 1;
    } else if (quirks().largeBlocks == LargeBlocks::SmallerGroups && workItems > kFewestWorkItems) {
      kernel_.mostWorkItems = std::bit_ceil(workItems) / 2;
    } else {
      refuseBlock();
    }
  }

  /// Returns false if the block is too large for the build.
  bool trySubmit() {
    const Variant variant = chooseVariant();
    cl_kernel general = kernel_.build(variant, variant.sharedArrayBytes ? 0 : shape_.dynamicSharedBytes);
    const bool isUsual = variant == usual_ && !variant.isFlat;
    Specializer* specializer = isUsual && !isCooperative_ ? kernel_.specializer() : nullptr;
    const std::uint32_t merged = variant.isInLanes ? mergedBlocks_ : 1;
    if (!specializer || specializer->passesOver()) return trySubmit(general, variant, merged, nullptr);
    const Specializer::Choice choice = specializer->choose(values(variant));
    Specializer* timer = choice.isTimed ? specializer : nullptr;
    if (!choice.build) return trySubmit(general, variant, merged, timer);
    if (trySubmit(choice.build, variant, merged * choice.mergedBlocks, timer)) return true;
    specializer->noteFailure();
    return trySubmit(general, variant, merged, nullptr);
  }

  /// The lane form is slow to build, and gains nothing from knowing the grid.
  LaunchValues values(Variant variant) const {
    // A host function may hold this launch back until after a later copy to a constant.
    const bool knowsConstants = device().hasConstantBank && !hasPendingHostCalls();
    return {.grid = variant.isInLanes ? std::nullopt : std::optional(shape_.grid),
            .block = usualBlock(),
            .arguments = arguments_,
            .addresses = addresses_,
            .variables = knowsConstants ? &module_.contents() : nullptr};
  }

  /// A work-group runs `merged` blocks. `timer` gets the launch's event, unless it is null.
  bool trySubmit(cl_kernel build, Variant variant, std::uint32_t merged, Specializer* timer) {
    const dim3 grid((shape_.grid.x + merged - 1) / merged, shape_.grid.y, shape_.grid.z);
    const dim3 group =
        variant.parts > 1 || variant.isFlat ? dim3((threads_ + variant.parts - 1) / variant.parts) : shape_.block;
    const std::size_t groupsPerBlock =
        kernel_.described().foldingEntry.empty() && !variant.isInLanes ? variant.parts : 1;
    const NdRange range = {
        {group.x * groupsPerBlock * grid.x, std::size_t{group.y} * grid.y, std::size_t{group.z} * grid.z},
        {group.x, group.y, group.z}};
    const std::optional<LaunchDetails> details = trace() ? std::optional(detailsOf(variant)) : std::nullopt;
    const Label label = {
        .category = "kernel", .name = kernel_.described().name, .launch = details ? &*details : nullptr};
    const auto enqueue = [&](cl_command_queue queue, cl_event* event) {
      stream_.kernelsInFlight().add(label.name);
      cl().EnqueueNDRangeKernel(queue, build, 3, nullptr, range.global.data(), range.local.data(), 0, nullptr, event);
    };
    try {
      const cl_uint argumentCount = setArguments(build, variant);
      if (details) kernel_.rehearsals().rehearse(build, argumentCount, range, label.name, context_.clContext());
      if (timer) {
        timer->noteLaunch(stream_.submitTimed(label, enqueue));
      } else {
        stream_.submit(label, enqueue);
      }
    } catch (const opencl::Error& error) {
      cl().Finish(stream_.queue());  // This throws if the true cause is an earlier kernel's fault.
      if (error.code() == CL_OUT_OF_RESOURCES || error.code() == CL_INVALID_WORK_GROUP_SIZE) return false;
      kernel_.refuse(error.what(), cudaErrorLaunchFailure);
    }
    return true;
  }

  LaunchDetails detailsOf(Variant variant) const {
    LaunchDetails details = describeForm(kernel_.code(), kernel_.described(), variant, device());
    details.grid = {shape_.grid.x, shape_.grid.y, shape_.grid.z};
    details.block = {shape_.block.x, shape_.block.y, shape_.block.z};
    details.sharedBytes = kernel_.described().staticSharedBytes + shape_.dynamicSharedBytes;
    if (!device().sharesHostMemory() && !hidesPointers() && mayReachHostMemory())
      details.hints.emplace_back("is given managed or pinned memory, which it reaches at the speed of the bus");
    return details;
  }

  bool hasNullPointer() const {
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (parameters_[i].kind == Parameter::Kind::Pointer && addresses_[i] == 0) return true;
    }
    return false;
  }

  bool mayReachHostMemory() const {
    if (hidesPointers()) return !context_.memory().hostSlabs().empty();
    return std::ranges::any_of(addresses_, [](Address address) {
      const std::optional<Allocation> memory = addressSpace().touching(address);
      return memory && staysOnHost(*memory);
    });
  }

  /// How many blocks the lane form would run together. Each number needs a build, so there are only two.
  std::uint32_t countMergedBlocks() const {
    constexpr std::uint32_t kFewestPerUnit = 2;
    constexpr std::uint64_t kMostLaneBytes = 128;
    const format::Kernel& kernel = kernel_.described();
    if (!kernel.mergesBlocks || kernel.laneEntry.empty() || kernel.laneBytes > kMostLaneBytes) return 1;
    const std::uint32_t count = std::bit_floor(kMostThreadsPerBlock / threads_);
    const bool fillsDevice = shape_.blocks() / count >= std::uint64_t{kFewestPerUnit} * device().computeUnits;
    return shape_.grid.x % count == 0 && fillsDevice ? count : 1;
  }

  dim3 usualBlock() const { return {shape_.block.x, shape_.block.y, shape_.block.z * mergedBlocks_}; }

  Variant findUsualVariant() const {
    const dim3 block = usualBlock();
    return Variant::usual(kernel_.described(), {block.x, block.y, block.z});
  }

  /// That form keeps the variables of all threads at once, and is slow to build for each shape of block. A kernel that
  /// never waits can do without it.
  bool suitsLanes() const {
    constexpr std::uint64_t kMostCachedBytes = std::uint64_t{512} << 10;
    const format::Kernel& kernel = kernel_.described();
    if (!usual_.isInLanes || (kernel.mergesBlocks && shape_.block.z > 1)) return false;
    const std::uint64_t lanes = roundUp(usual_.parts, 32);
    const std::uint64_t bytes = (kernel.laneBytes + kernel.callStacks * extraStackBytes()) * lanes;
    if (kernel.foldingEntry.empty()) return bytes <= kMostCachedBytes && kernel_.mayAffordLanes(usual_);
    return bytes + privateBytes() <= os::driverStackBytes() / 2;
  }

  Variant chooseVariant() const {
    Variant variant;
    variant.takesAddresses = addressing_ == Addressing::Svm && quirks().rejectsNullPointers && hasNullPointer();
    if (threads_ > kernel_.mostThreadsInDefaultBuild) variant.blockThreads = roundUp(threads_, 128);
    variant.extraStackBytes = extraStackBytes();
    variant.hasOddWarp =
        device().warps == targets::Warps::InLockstep && kernel_.described().hidesFragments && threads_ % 64 != 0;
    variant.reachesHostMemory =
        quirks().addsRealsOnlyInDeviceMemory && kernel_.needs(format::Feature::RealAtomics) && mayReachHostMemory();
    if (kernel_.needs(format::Feature::DynamicSharedSize)) variant.dynamicSharedBytes = shape_.dynamicSharedBytes;
    if (kernel_.needs(format::Feature::Children)) variant.childSharedBytes = module_.raisedSharedBytes();
    if (suitsLanes()) {
      variant.isInLanes = true;
      variant.parts = usual_.parts;
      variant.block = usual_.block;
    } else if (const std::uint32_t workItems = std::min(kernel_.mostWorkItems, mostThreadsOnStack());
               threads_ > workItems) {
      variant.parts = (threads_ + workItems - 1) / workItems;
      variant.block = {shape_.block.x, shape_.block.y, shape_.block.z};
    } else if (usual_.isFlat) {
      variant.isFlat = true;
      variant.block = usual_.block;
    }
    if (isCooperative_ && quirks().largeBlocks == LargeBlocks::FewerRegisters) {
      // The blocks that share a multiprocessor share its registers, like one large block. Any 256 threads fit.
      const std::size_t multiprocessors = context_.properties().multiProcessorCount;
      const std::size_t resident = roundUp(shape_.blocks(), multiprocessors) / multiprocessors * roundUp(threads_, 32);
      if (resident > 256) variant.blockThreads = roundUp(resident, 128);
    }
    variant.sharedArrayBytes = kernel_.sharedArrayBytesFor(shape_.dynamicSharedBytes);
    return variant;
  }

  /// Returns how many there are.
  cl_uint setArguments(cl_kernel kernel, Variant variant) {
    auto offsetIndex = static_cast<cl_uint>(parameters_.size());
    for (cl_uint i = 0; i < parameters_.size(); ++i) {
      if (std::ranges::count(kernel_.bufferedParameters(), i) != 0) {
        setThroughBuffer(kernel, i);
      } else if (parameters_[i].kind == Parameter::Kind::Value) {
        kernel_.setValue(kernel, i, arguments_[i], parameters_[i].size);
      } else if (parameters_[i].kind == Parameter::Kind::DynamicShared) {
        setDynamicShared(kernel, i, variant);
      } else if (addressing_ == Addressing::BufferOffset) {
        setBufferAndOffset(kernel, i, offsetIndex++);
      } else if (addressing_ == Addressing::BufferAddress || variant.takesAddresses) {
        kernel_.setValue(kernel, i, &addresses_[i], sizeof(Address));
      } else {
        context_.clContext().pointerCalls().setArgument(kernel, i, pointerTo(addresses_[i]));
      }
    }
    if (addressing_ == Addressing::Svm) declareSvm(kernel, variant);
    return offsetIndex;
  }

  void setThroughBuffer(cl_kernel kernel, cl_uint index) {
    const SlabSource& source = context_.memory().source();
    argumentBuffers_.push_back(source.makeBuffer(CL_MEM_COPY_HOST_PTR, parameters_[index].size, arguments_[index]));
    setArgument(kernel, index, argumentBuffers_.back().get());
  }

  void setDynamicShared(cl_kernel kernel, cl_uint index, Variant variant) const {
    if (variant.sharedArrayBytes) return setArgument<cl_int>(kernel, index, 0);
    const std::size_t bytes = roundUp(std::max<std::size_t>(shape_.dynamicSharedBytes, 1), kSharedAlignment);
    cl().SetKernelArg(kernel, index, bytes + (variant.isInLanes ? device().sharedMargin() : 0), nullptr);
  }

  void setBufferAndOffset(cl_kernel kernel, cl_uint index, cl_uint offsetIndex) const {
    const Address address = addresses_[index];
    const auto isOnDevice = [&](const Allocation& memory) { return memory.owner == &context_ && !memory.onHost(); };
    const std::optional<Allocation> memory = address ? addressSpace().nearest(address, isOnDevice) : std::nullopt;
    setArgument(kernel, index, memory ? memory->slab->buffer.get() : nullptr);
    setArgument<cl_ulong>(kernel, offsetIndex, memory ? address - memory->slab->address : 0);
  }

  /// A driver need only make resident the memory that it is told about. An argument may be biased into another
  /// allocation than its own, and nothing shows that, so a driver that does move memory is told of all on the device.
  /// One that lets kernels overlap unless they share memory then also keeps them in order.
  void declareSvm(cl_kernel kernel, Variant variant) const {
    const bool reachesAnything = variant.takesAddresses || hidesPointers() || settings().check;
    if (!reachesAnything && device().sharesHostMemory()) return;
    std::vector<void*> pointers;
    const auto add = [&](const auto& slabs) {
      for (const std::shared_ptr<Slab>& slab : slabs) pointers.push_back(pointerTo(slab->address));
    };
    if (reachesAnything) add(mappings_.slabs());
    if (!kernel_.needsSvmList({kernel, context_.memory().slabChanges(), reachesAnything, pointers})) return;
    if (device().usesUsm()) return targets::allowIndirectAccess(kernel);
    add(context_.memory().deviceSlabs());
    if (reachesAnything && context_.memory().source().hostAccess() == HostAccess::Direct)
      add(context_.memory().hostSlabs());
    if (pointers.empty()) return;
    cl().SetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, pointers.size() * sizeof(void*), pointers.data());
  }

  LoadedModule& module_;
  LoadedKernel& kernel_;
  const std::vector<Parameter>& parameters_;
  const LaunchShape& shape_;
  std::uint32_t threads_;
  void** arguments_;
  Stream& stream_;
  Context& context_;
  Addressing addressing_;
  HostMappings mappings_;
  std::uint32_t mergedBlocks_ = 1;
  Variant usual_;
  bool isCooperative_ = false;
  bool hostMustWait_ = false;
  std::vector<Address> addresses_;  ///< By parameter.
  std::vector<opencl::Buffer> argumentBuffers_;
};

}  // namespace

void launch(const void* stub, const LaunchShape& shape, void** arguments, Stream& stream) {
  const Function function = stream.context().launcher().functionAt(stub);
  launchAlone(function, shape, arguments, stream);
  if (function.kernel.needs(format::Feature::Children)) runChildren(function, stream);
}

void launchAlone(const Function& function, const LaunchShape& shape, void** arguments, Stream& stream) {
  const auto runScheduled = [&] {
    Launch({function.module, function.kernel.inScheduledForm()}, shape, arguments, stream).run();
  };
  // A cooperative grid was sized by the occupancy of the usual form.
  if (!shape.isCooperative && function.kernel.prefersScheduledForm(shape.dynamicSharedBytes)) return runScheduled();
  try {
    Launch(function, shape, arguments, stream).run();
  } catch (const NeedsScheduledForm&) {
    runScheduled();
  }
}

void prepareKernel(const void* stub, Context& context) {
  const Function function = context.launcher().functionAt(stub);
  if (context.clContext().device().isGpu) function.kernel.preload(false);
}

void checkLaunch(const void* stub, const LaunchShape& shape, void** arguments, Context& context) {
  const Function function = context.launcher().functionAt(stub);
  Launch(function, shape, arguments, *context.streams().legacy()).check();
}

}  // namespace cu2cl::runtime
