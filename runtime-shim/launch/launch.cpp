#include "launch/launch.h"

#include <algorithm>
#include <cstring>

#include "common/error.h"
#include "common/round_up.h"
#include "common/settings.h"
#include "launch/child_launches.h"
#include "launch/launcher.h"
#include "launch/planning.h"
#include "memory/host_mappings.h"
#include "os/driver_calls.h"

namespace cu2cl::runtime {
namespace {

using format::Parameter;
using opencl::cl;
using opencl::setArgument;

class Launch {
 public:
  Launch(const Function& function, const LaunchShape& shape, void** arguments, Stream& stream)
      : module_(*function.module),
        kernel_(function.kernel),
        parameters_(kernel_.described().parameters),
        shape_(shape),
        threads_(shape.threads()),
        arguments_(arguments),
        stream_(stream),
        context_(stream.context()),
        addressing_(context_.memory().source().addressing()),
        mappings_(context_.memory()) {}

  void run() {
    validateLaunch(kernel_, shape_, arguments_, context_);
    isCooperative_ = runsCooperatively(kernel_, shape_, context_);
    stream_.limitBacklog();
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

  void resolveAddresses() {
    Memory& memory = context_.memory();
    if (parameters_.size() > fewAddresses_.size()) manyAddresses_.resize(parameters_.size());
    addresses_ = manyAddresses_.empty() ? std::span(fewAddresses_).first(parameters_.size()) : manyAddresses_;
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      Address& address = addresses_[i];
      address = 0;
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
    if (!kernel_.has(Parameter::Kind::Output)) return submitKernel();
    const std::lock_guard lock(stream_.output().mutex());
    submitKernel();
    stream_.noteOutput();
  }

  void submitKernel() {
    const std::lock_guard lock(kernel_.mutex());
    while (!trySubmit()) askForLess(kernel_, threads_, device());
    hostMustWait_ = kernel_.needs(format::Feature::SystemAtomics) && kernel_.needsHostToWait(addresses_);
  }

  /// Returns false if the block is too large for the build.
  bool trySubmit() {
    const LaunchPlan& plan = planOf(kernel_, request(), context_);
    const Variant& variant = plan.variant;
    Specializer* specializer = plan.specializer;
    if (!specializer) return trySubmit(plan.general, variant, plan.mergedBlocks, nullptr);
    const std::optional<Specializer::Choice> repeated = specializer->repeatChoice();
    const Specializer::Choice choice = repeated ? *repeated : specializer->choose(values(plan));
    if (choice.suitsChain && tryChain(plan)) return true;
    Specializer* timer = choice.isTimed ? specializer : nullptr;
    if (!choice.build) return trySubmit(plan.general, variant, plan.mergedBlocks, timer);
    if (trySubmit(choice.build, variant, plan.mergedBlocks * choice.mergedBlocks, timer)) return true;
    specializer->noteFailure();
    return trySubmit(plan.general, variant, plan.mergedBlocks, nullptr);
  }

  LaunchRequest request() const {
    LaunchRequest request = requestOf(kernel_, shape_, context_, isCooperative_);
    request.takesAddresses = addressing_ == Addressing::Svm && quirks().rejectsNullPointers && hasNullPointer();
    request.reachesHostMemory =
        quirks().addsRealsOnlyInDeviceMemory && kernel_.needs(format::Feature::RealAtomics) && mayReachHostMemory();
    if (kernel_.needs(format::Feature::Children)) request.childSharedBytes = module_.raisedSharedBytes();
    return request;
  }

  /// The host may be watching its own memory for a launch's result, so that launch is not held back.
  bool tryChain(const LaunchPlan& plan) {
    if (!plan.chainable || !mappings_.sawOnlyDeviceMemory()) return false;
    stream_.kernelsInFlight().add(kernel_.described().name);
    return stream_.chain({.kernel = plan.chainable,
                          .grid = {shape_.grid.x, shape_.grid.y, shape_.grid.z},
                          .block = {shape_.block.x, shape_.block.y, shape_.block.z},
                          .dynamicSharedBytes = shape_.dynamicSharedBytes,
                          .given = {arguments_, kernel_.ownParameters()},
                          .words = addresses_});
  }

  /// The lane form is slow to build, and gains nothing from knowing the grid.
  LaunchValues values(const LaunchPlan& plan) const {
    // A host function may hold this launch back until after a later copy to a constant.
    const bool knowsConstants = device().hasConstantBank && !hasPendingHostCalls();
    return {.grid = plan.variant.isInLanes ? std::nullopt : std::optional(shape_.grid),
            .block = {shape_.block.x, shape_.block.y, shape_.block.z * plan.mergedBlocks},
            .arguments = arguments_,
            .addresses = addresses_,
            .variables = knowsConstants ? &module_.contents() : nullptr};
  }

  /// A work-group runs `merged` blocks. `timer` gets the launch's event, unless it is null.
  bool trySubmit(cl_kernel build, const Variant& variant, std::uint32_t merged, Specializer* timer) {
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

  LaunchDetails detailsOf(const Variant& variant) const {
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

  /// Returns how many there are.
  cl_uint setArguments(cl_kernel kernel, const Variant& variant) {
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

  void setDynamicShared(cl_kernel kernel, cl_uint index, const Variant& variant) const {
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
  void declareSvm(cl_kernel kernel, const Variant& variant) const {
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
  bool isCooperative_ = false;
  bool hostMustWait_ = false;
  std::array<Address, 24> fewAddresses_;
  std::vector<Address> manyAddresses_;
  std::span<Address> addresses_;  ///< By parameter, in one of those.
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
  validateLaunch(function.kernel, shape, arguments, context);
  runsCooperatively(function.kernel, shape, context);
}

}  // namespace cu2cl::runtime
