#include "launch/planning.h"

#include <algorithm>
#include <bit>

#include "common/round_up.h"
#include "context/context.h"
#include "os/driver_calls.h"

namespace cu2cl::runtime {
namespace {

using format::Feature;
using targets::kMostThreadsPerBlock;
using targets::LargeBlocks;
using targets::Profile;

bool isWithin(dim3 size, unsigned x, unsigned y, unsigned z) {
  return size.x >= 1 && size.x <= x && size.y >= 1 && size.y <= y && size.z >= 1 && size.z <= z;
}

/// Our frames are larger than nvcc's, which keep much in registers.
std::uint32_t extraStackBytesOf(const format::Kernel& kernel, Context& context) {
  constexpr std::size_t kLeftForTheRest = std::size_t{64} << 10;
  if (kernel.callStacks == 0) return 0;
  const std::size_t limit = context.preferences().limits[cudaLimitStackSize];
  if (limit <= kDefaultStackBytes) return 0;
  const std::size_t most = std::min<std::size_t>(kMostStackBytes, context.clContext().device().quirks.mostPrivateBytes);
  return std::min(2 * limit, (most - kLeftForTheRest) / kernel.callStacks);
}

std::uint64_t privateBytesOf(const format::Kernel& kernel, std::uint32_t extraStackBytes) {
  return kernel.privateBytes + std::uint64_t{kernel.callStacks} * extraStackBytes;
}

/// A CPU's driver keeps the variables of a whole work-group on one stack, and its compiler may copy them.
std::uint32_t mostThreadsOnStack(std::uint64_t privateBytes, const Profile& device) {
  if (!device.isCpu || privateBytes == 0) return kMostThreadsPerBlock;
  return std::min<std::uint64_t>(os::driverStackBytes() / 2 / privateBytes, kMostThreadsPerBlock);
}

[[noreturn]] void refuseBlock(const LoadedKernel& kernel, std::uint32_t threads, const Profile& device) {
  kernel.refuse("a block of " + std::to_string(threads) + " threads is too large for it on " + device.name,
                cudaErrorLaunchOutOfResources);
}

/// Each number needs a build, so there are only two.
std::uint32_t countMergeableBlocks(const format::Kernel& kernel, const LaunchShape& shape, const Profile& device) {
  constexpr std::uint32_t kFewestPerUnit = 2;
  constexpr std::uint64_t kMostLaneBytes = 128;
  if (!kernel.mergesBlocks || kernel.laneEntry.empty() || kernel.laneBytes > kMostLaneBytes) return 1;
  const std::uint32_t count = std::bit_floor(kMostThreadsPerBlock / shape.threads());
  const bool fillsDevice = shape.blocks() / count >= std::uint64_t{kFewestPerUnit} * device.computeUnits;
  return shape.grid.x % count == 0 && fillsDevice ? count : 1;
}

/// That form keeps the variables of all threads at once, and is slow to build for each shape of block. A kernel that
/// never waits can do without it.
bool suitsLanes(const LoadedKernel& kernel, const LaunchRequest& request, const Variant& usual) {
  constexpr std::uint64_t kMostCachedBytes = std::uint64_t{512} << 10;
  const format::Kernel& form = kernel.described();
  if (!usual.isInLanes || (form.mergesBlocks && request.block[2] > 1)) return false;
  const std::uint64_t lanes = roundUp(usual.parts, 32);
  const std::uint64_t bytes = (form.laneBytes + std::uint64_t{form.callStacks} * request.extraStackBytes) * lanes;
  if (form.foldingEntry.empty()) return bytes <= kMostCachedBytes && kernel.mayAffordLanes(usual);
  return bytes + privateBytesOf(form, request.extraStackBytes) <= os::driverStackBytes() / 2;
}

Variant chooseVariant(const LoadedKernel& kernel, const LaunchRequest& request, const Variant& usual,
                      const Profile& device) {
  const format::Kernel& form = kernel.described();
  const std::uint32_t threads = request.block[0] * request.block[1] * request.block[2];
  Variant variant = {
      .sharedArrayBytes = static_cast<std::uint32_t>(kernel.sharedArrayBytesFor(request.dynamicSharedBytes)),
      .extraStackBytes = request.extraStackBytes,
      .dynamicSharedBytes = kernel.needs(Feature::DynamicSharedSize) ? request.dynamicSharedBytes : 0,
      .childSharedBytes = request.childSharedBytes,
      .takesAddresses = request.takesAddresses,
      .hasOddWarp = device.warps == targets::Warps::InLockstep && form.hidesFragments && threads % 64 != 0,
      .reachesHostMemory = request.reachesHostMemory};
  if (threads > kernel.mostThreadsInDefaultBuild) variant.blockThreads = roundUp(threads, 128);
  const std::uint32_t workItems =
      std::min(kernel.mostWorkItems, mostThreadsOnStack(privateBytesOf(form, request.extraStackBytes), device));
  if (suitsLanes(kernel, request, usual)) {
    variant.isInLanes = true;
    variant.parts = usual.parts;
    variant.block = usual.block;
  } else if (threads > workItems) {
    variant.parts = (threads + workItems - 1) / workItems;
    variant.block = request.block;
  } else if (usual.isFlat) {
    variant.isFlat = true;
    variant.block = usual.block;
  }
  // The blocks that share a multiprocessor share its registers, like one large block. Any 256 threads fit.
  const std::size_t resident = request.cooperatingBlocks * roundUp(threads, 32);
  if (resident > 256 && device.quirks.largeBlocks == LargeBlocks::FewerRegisters)
    variant.blockThreads = roundUp(resident, 128);
  return variant;
}

LaunchPlan makePlan(LoadedKernel& kernel, const LaunchRequest& request, const Profile& device) {
  const auto [x, y, z] = request.block;
  const Variant usual = Variant::usual(kernel.described(), {x, y, z * request.mergeableBlocks});
  const Variant variant = chooseVariant(kernel, request, usual, device);
  LaunchPlan plan = {.request = request,
                     .variant = variant,
                     .mergedBlocks = variant.isInLanes ? request.mergeableBlocks : 1,
                     .general = kernel.build(variant, variant.sharedArrayBytes ? 0 : request.dynamicSharedBytes)};
  if (variant == usual && !variant.isFlat && request.cooperatingBlocks == 0) plan.specializer = kernel.specializer();
  if (plan.specializer && variant == Variant()) plan.chainable = kernel.chainable();
  return plan;
}

}  // namespace

void validateLaunch(const LoadedKernel& kernel, const LaunchShape& shape, void** arguments, Context& context) {
  const format::Kernel& form = kernel.described();
  const Profile& device = context.clContext().device();
  const std::uint32_t threads = shape.threads();
  require(isWithin(shape.grid, INT_MAX, 65535, 65535));
  require(isWithin(shape.block, kMostThreadsPerBlock, kMostThreadsPerBlock, 64));
  require(threads <= kMostThreadsPerBlock && (form.maxThreads == 0 || threads <= form.maxThreads));
  require(shape.dynamicSharedBytes <= static_cast<std::size_t>(kernel.maxDynamicSharedBytes));
  require(arguments || kernel.ownParameters() == 0);
  if (!kernel.obstacle().empty()) kernel.refuse(kernel.obstacle(), cudaErrorNoKernelImageForDevice);
  if (static_cast<int>(threads) > kernel.maxThreads()) refuseBlock(kernel, threads, device);
  const std::uint64_t privateBytes = privateBytesOf(form, extraStackBytesOf(form, context));
  const bool waits = !form.foldingEntry.empty();
  if (mostThreadsOnStack(privateBytes, device) < (waits ? threads : 1)) {
    kernel.refuse("its threads have " + std::to_string(privateBytes) +
                      " bytes of variables each, and the driver's stack is too small for a block of them",
                  cudaErrorLaunchOutOfResources);
  }
}

LaunchRequest requestOf(const LoadedKernel& kernel, const LaunchShape& shape, Context& context, bool isCooperative) {
  LaunchRequest request = {
      .block = {shape.block.x, shape.block.y, shape.block.z},
      .dynamicSharedBytes = static_cast<std::uint32_t>(shape.dynamicSharedBytes),
      .extraStackBytes = extraStackBytesOf(kernel.described(), context),
      .mergeableBlocks = countMergeableBlocks(kernel.described(), shape, context.clContext().device())};
  const std::size_t multiprocessors = context.properties().multiProcessorCount;
  if (isCooperative) request.cooperatingBlocks = roundUp(shape.blocks(), multiprocessors) / multiprocessors;
  return request;
}

const LaunchPlan& planOf(LoadedKernel& kernel, const LaunchRequest& request, Context& context) {
  std::optional<LaunchPlan>& plan = kernel.latestPlan;
  if (plan && plan->request == request) return *plan;
  return plan.emplace(makePlan(kernel, request, context.clContext().device()));
}

void askForLess(LoadedKernel& kernel, std::uint32_t threads, const Profile& device) {
  constexpr std::uint32_t kFewestWorkItems = 8;
  const std::uint32_t workItems = std::min(threads, kernel.mostWorkItems);
  kernel.latestPlan.reset();
  if (device.quirks.largeBlocks == LargeBlocks::FewerRegisters && threads <= kernel.mostThreadsInDefaultBuild) {
    // The kernel has too many registers for this block. nvcc's build of it may well have had fewer.
    kernel.mostThreadsInDefaultBuild = threads - 1;
  } else if (device.quirks.largeBlocks == LargeBlocks::SmallerGroups && workItems > kFewestWorkItems) {
    kernel.mostWorkItems = std::bit_ceil(workItems) / 2;
  } else {
    refuseBlock(kernel, threads, device);
  }
}

}  // namespace cu2cl::runtime
