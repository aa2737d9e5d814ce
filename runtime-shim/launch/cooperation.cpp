#include "launch/cooperation.h"

#include <algorithm>

#include "common/round_up.h"
#include "context/context.h"

namespace cu2cl::runtime {
namespace {

/// These can have 64 registers each. More would make a cooperative launch spill what nvcc's build keeps in registers.
constexpr int kCooperatingThreadsPerMultiprocessor = 1024;

/// A driver may add to a kernel's shared memory, and hands it out in units of up to this size.
constexpr std::size_t kSharedMemoryUnit = 256;

std::size_t sharedBytesOf(const LoadedKernel& kernel, std::size_t dynamicBytes, const cudaDeviceProp& device) {
  return kernel.described().staticSharedBytes + dynamicBytes + device.reservedSharedMemPerBlock;
}

/// Registers do not count, since a kernel is built again with fewer where it needs to be.
int blocksThatFit(const LoadedKernel& kernel, int threads, std::size_t dynamicBytes, const cudaDeviceProp& device) {
  if (threads > kernel.maxThreads() || dynamicBytes > static_cast<std::size_t>(kernel.maxDynamicSharedBytes)) return 0;
  const int warps = (threads + device.warpSize - 1) / device.warpSize;
  const int blocks =
      std::min(device.maxBlocksPerMultiProcessor, device.maxThreadsPerMultiProcessor / device.warpSize / warps);
  const std::size_t bytes = sharedBytesOf(kernel, dynamicBytes, device);
  return bytes == 0 ? blocks : std::min(blocks, static_cast<int>(device.sharedMemPerMultiprocessor / bytes));
}

/// Where it can be, a cooperative launch has the kernel built with few enough registers for its grid. The scheduled
/// form takes shared memory that is not described.
int blocksThatSurelyFit(const LoadedKernel& kernel, int threads, std::size_t dynamicBytes, const Context& context) {
  const int blocks = blocksThatFit(kernel, threads, dynamicBytes, context.properties());
  const bool limitsRegisters = context.clContext().device().quirks.largeBlocks == targets::LargeBlocks::FewerRegisters;
  if (blocks <= 1 || !limitsRegisters || !kernel.described().scheduledEntry.empty()) return std::min(blocks, 1);
  const cudaDeviceProp& device = context.properties();
  const std::size_t bytes = sharedBytesOf(kernel, dynamicBytes, device) + kSharedMemoryUnit;
  return std::min(blocks, static_cast<int>(device.sharedMemPerMultiprocessor / bytes));
}

int residentBlocks(const LoadedKernel& kernel, int threads, std::size_t dynamicSharedBytes, const Context& context) {
  if (!kernel.usesGridState() && !context.clContext().device().isCpu)
    return blocksThatFit(kernel, threads, dynamicSharedBytes, context.properties());
  return std::min(blocksThatSurelyFit(kernel, threads, dynamicSharedBytes, context),
                  kCooperatingThreadsPerMultiprocessor / threads);
}

}  // namespace

int blocksThatShareRegisters(int registers, int threads, const cudaDeviceProp& device) {
  // A warp's registers lie in one of the multiprocessor's four files, and are handed out eight for each thread.
  constexpr int kFiles = 4;
  constexpr int kUnit = 8;
  const int ofWarp = static_cast<int>(roundUp(registers, kUnit)) * device.warpSize;
  const int warps = device.regsPerMultiprocessor / kFiles / ofWarp * kFiles;
  // One block always fits, since a kernel is built again with fewer registers where it needs to be.
  return std::max(warps / ((threads + device.warpSize - 1) / device.warpSize), 1);
}

int occupancyOf(LoadedKernel& kernel, int threads, std::size_t dynamicSharedBytes, const Context& context) {
  const int blocks = residentBlocks(kernel, threads, dynamicSharedBytes, context);
  if (blocks <= 1 || kernel.usesGridState() || !context.clContext().device().driver->countsRegisters()) return blocks;
  return std::min(blocks,
                  blocksThatShareRegisters(kernel.registers(dynamicSharedBytes), threads, context.properties()));
}

bool runsCooperatively(const LoadedKernel& kernel, const LaunchShape& shape, const Context& context) {
  if (!shape.isCooperative && !kernel.usesGridState()) return false;
  const auto threads = static_cast<int>(shape.threads());
  const auto limit = shape.isCooperative ? blocksThatSurelyFit : residentBlocks;
  const std::uint64_t multiprocessors = context.properties().multiProcessorCount;
  const bool fits = shape.blocks() <= multiprocessors * limit(kernel, threads, shape.dynamicSharedBytes, context);
  require(fits || !shape.isCooperative, cudaErrorCooperativeLaunchTooLarge);
  return fits;
}

Address CooperativeLaunches::gridState(Context& context) {
  std::call_once(stateMade_, [&] {
    const std::uint32_t valid = 1;
    const Allocation state = context.memory().allocate(Allocation::Kind::Internal, sizeof valid);
    context.memory().writeNow(state, &valid, sizeof valid);
    state_ = state.address;
  });
  return state_;
}

void CooperativeLaunches::takeTurn(Stream& stream, const std::function<void()>& submit) {
  const std::lock_guard lock(mutex_);
  if (latest_) stream.waitFor(latest_);
  submit();
  latest_ = stream.mark();
  if (stream.context().clContext().device().quirks.waitingThreadIsComputeUnit) stream.finish();
}

}  // namespace cu2cl::runtime
