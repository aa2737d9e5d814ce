// NVIDIA's driver.
#include <random>

#include "targets/driver.h"
#include "targets/nvidia_chains.h"
#include "targets/nvidia_constants.h"
#include "targets/nvidia_kernels.h"
#include "targets/nvidia_pager.h"
#include "targets/nvidia_ptx.h"
#include "targets/nvidia_registers.h"

namespace cu2cl::targets {
namespace {

using opencl::query;

// The headers lack these three.
constexpr cl_device_info kPciBus = 0x4008;
constexpr cl_device_info kPciSlot = 0x4009;
constexpr cl_device_info kPciDomain = 0x400A;

constexpr cl_int kIllegalAccess = -9999;
constexpr std::size_t kKibibyte = 1024;

/// From the CUDA programming guide.
struct Generation {
  int firstCapability;
  int threads;
  int blocks;
  std::size_t sharedKibibytes;
  std::size_t sharedKibibytesPerBlock;
};

constexpr Generation kGenerations[] = {
    {0, 2048, 16, 48, 48},   {50, 2048, 32, 64, 48},  {52, 2048, 32, 96, 48},   {60, 2048, 32, 64, 48},
    {61, 2048, 32, 96, 48},  {70, 2048, 32, 96, 96},  {75, 1024, 16, 64, 64},   {80, 2048, 32, 164, 163},
    {86, 1536, 16, 100, 99}, {89, 1536, 24, 100, 99}, {90, 2048, 32, 228, 227}, {120, 1536, 24, 100, 99},
};

/// The PTX is always edited, so assembling it as it is would waste a third of a build. A kernel that the assembler
/// refuses stops that, and the driver still gives the PTX.
std::string compileToPtx(const opencl::Compiler& compiler, const std::string& source, const std::string& options) {
  try {
    compiler.fromSource(source + kRefusedKernel, options);
  } catch (const opencl::BuildError& error) {
    if (std::string ptx = error.binary(); removeRefusedKernel(ptx)) return ptx;
  }
  return opencl::binaryOf(compiler.fromSource(source, options));
}

/// The options are always the same, so that the driver's own cache knows the text again.
opencl::Program assemble(const opencl::Compiler& compiler, std::string_view ptx, const std::string& options) {
  return compiler.fromBinary(ptx, options + " -cl-nv-verbose");
}

/// Only the assembler's log tells, and there is none for a text that is in the driver's own cache.
RegisterUse assembleAfresh(const opencl::Compiler& compiler, const std::string& binary, const std::string& options) {
  const std::string ptx = binary.substr(0, binary.find('\0'));
  const std::string fresh = ptx + "\n// " + std::to_string(std::random_device()()) + '\n';
  return registerUseIn(opencl::buildLogOf(assemble(compiler, fresh, options), compiler.device));
}

RegisterUse registerUseOf(const opencl::Compiler& compiler, const Driver::Build& built, const std::string& options) {
  const RegisterUse logged = registerUseIn(opencl::buildLogOf(built.program, compiler.device));
  return logged.registers != 0 ? logged : assembleAfresh(compiler, built.binary, options);
}

Driver::Build assembleForOccupancy(const opencl::Compiler& compiler, const std::string& ptx,
                                   const std::string& options) {
  Driver::Build unlimited = {assemble(compiler, ptx, options), ptx};
  const std::optional<std::string> limitedPtx = limitRegisters(ptx, kRegistersForTwoBlocks);
  if (!limitedPtx) return unlimited;
  const RegisterUse use = registerUseOf(compiler, unlimited, options);
  if (!narrowlyMissesTwoBlocks(use)) return unlimited;
  Driver::Build limited = {assemble(compiler, *limitedPtx, options), *limitedPtx};
  return std::move(spillsLittleMore(registerUseOf(compiler, limited, options), use) ? limited : unlimited);
}

class Nvidia final : public Driver {
  void describe(Profile& device) const override {
    device.preference = Preference::MakersOwn;
    device.warps = Warps::Independent;
    device.ptxCapability = 10 * query<cl_int>(device.id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                           query<cl_int>(device.id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    device.mayUseBufferAddresses = true;
    device.hasConstantBank = true;
    device.runsChains = device.ptxCapability >= 70;
    const bool hasWatchdog = query<cl_bool>(device.id, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);
    device.watchdog = hasWatchdog ? Watchdog::Present : Watchdog::Absent;
    device.pciDomain = query<cl_uint>(device.id, kPciDomain);
    device.pciBus = query<cl_uint>(device.id, kPciBus);
    device.pciDevice = query<cl_uint>(device.id, kPciSlot) >> 3;
    device.maxWorkGroup = kMostThreadsPerBlock;
    device.quirks = {.workArounds = {.loadsRecordArguments = true, .shieldsUnrolledCounters = true},
                     .dropsStoresToSharedScalars = true,
                     .buildsInBackground = true,
                     .largeBlocks = LargeBlocks::FewerRegisters,
                     .checksSharedMemory = true,
                     .mostSharedBytesWithArgument = 47 * kKibibyte,
                     .rejectsNullPointers = true,
                     .needsFlush = false,
                     .profilingIsCostly = true,
                     .markersAreCostly = true,
                     .faultCode = kIllegalAccess,
                     .readsVisibleDevices = true};
  }

  Multiprocessor multiprocessor(const Profile& device) const override {
    constexpr std::size_t kTakenInEveryKernel = 16;
    const Generation& generation =
        *std::prev(std::ranges::upper_bound(kGenerations, device.ptxCapability, {}, &Generation::firstCapability));
    return {.threads = generation.threads,
            .blocks = generation.blocks,
            .sharedBytes = generation.sharedKibibytes * kKibibyte,
            .sharedBytesPerBlock = generation.sharedKibibytesPerBlock * kKibibyte - kTakenInEveryKernel};
  }

  std::unique_ptr<Pager> findPager(const Profile& device) const override { return findNvidiaPager(device); }

  std::string buildOptions(const Profile& device, std::uint32_t blockThreads) const override {
    constexpr std::uint32_t kRegistersPerBlock = 65536;
    constexpr std::uint32_t kAllocationUnit = 8;
    std::string options = " -DCU2CL_NVIDIA=" + std::to_string(device.ptxCapability * 10);
    if (blockThreads == 0) return options;
    const std::uint32_t registers = kRegistersPerBlock / blockThreads / kAllocationUnit * kAllocationUnit;
    return options + " -cl-nv-maxrregcount=" + std::to_string(registers);
  }

  Build build(const opencl::Compiler& compiler, const ProgramSource& source, bool /*wantsBinary*/) const override {
    std::string ptx = compileToPtx(compiler, hideOwnInstructions(source.text), source.options);
    ptx = addLaunchBounds(targetOwnArchitecture(std::move(ptx)), source.bounds);
    if (const std::string& entry = source.entryTakingAddresses; !entry.empty())
      ptx = placeDynamicShared(hidePointerParameters(std::move(ptx), entry), entry);
    return assembleForOccupancy(compiler, moveToConstantBank(std::move(ptx), source.constants), source.options);
  }

  opencl::Program load(const opencl::Compiler& compiler, std::string_view binary,
                       const std::string& options) const override {
    return assemble(compiler, binary, options);
  }

  AddressKernels addressKernels() const override { return nvidiaAddressKernels(); }

  std::optional<ChainMember> chainMemberOf(std::string_view binary) const override { return chainMemberOfPtx(binary); }

  std::string chainOf(std::span<const ChainMember> members, std::uint32_t linkBytes) const override {
    return chainOfPtx(members, linkBytes);
  }

  bool countsRegisters() const override { return true; }

  int registersOf(const opencl::Compiler& compiler, const std::string& binary,
                  const std::string& options) const override {
    return assembleAfresh(compiler, binary, options).registers;
  }
};

}  // namespace

const Driver& nvidiaDriver() {
  static constexpr Nvidia kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
