// All that the runtime knows of a device: what its driver reports, and how that driver must be treated.
// Code outside this folder reads the named facts here, and never asks who made the device.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "format/forms.h"
#include "opencl/device_info.h"

namespace cu2cl::targets {

class Driver;

inline constexpr std::uint32_t kMostThreadsPerBlock = 1024;
inline constexpr std::uint32_t kNoLimit = std::numeric_limits<std::uint32_t>::max();

/// How a device runs the threads of a warp.
enum class Warps : std::uint8_t { Scheduled, InSubGroups, InLockstep, Independent };

/// For `Warps::InSubGroups`.
struct SubGroups {
  std::uint32_t mostLanes = 0;  ///< None has fewer than 32, unless it is a block's last.
  std::string attribute;        ///< What a kernel needs for that.
  std::string matrixOptions;    ///< They turn on the matrix cores, if a probe finds that those work.
};

/// Unified shared memory, by when a kernel and the host see each other's writes to the host's part of it.
enum class Usm : std::uint8_t { None, BetweenKernels, Coherent };

/// What helps when a driver refuses a block as too large for a kernel.
enum class LargeBlocks : std::uint8_t { SmallerGroups, FewerRegisters, Nothing };

/// Which of several drivers a program gets, other things being equal. Any other comes before a last resort.
enum class Preference : std::uint8_t { LastResort, Simulator, Ordinary, MakersOwn };

/// `docs/drivers.md` has the cause of each.
struct Quirks {
  // Building.
  format::WorkArounds workArounds;
  /// A larger block needs a build of its own.
  std::uint32_t mostThreadsInDefaultBuild = kNoLimit;
  /// A kernel with more of them compiles far sooner in its scheduled form.
  std::uint32_t mostBranchesWithBarriers = kNoLimit;
  bool foldsScheduledBlocks = false;  ///< One work-item should run the whole block.
  bool dropsStoresToSharedScalars = false;
  bool buildsInBackground = false;      ///< A build on another thread does not hold up launches in another context.
  std::string attributeOfFunctions;     ///< For every function of a program.
  std::string attributeWithBarriers;    ///< The same, in a kernel that has barriers.
  std::string prologueWithBarriers;     ///< For the start of such a kernel.
  std::string prologue;                 ///< For the start of any.
  std::string attributeOfStateMachine;  ///< For a kernel's scheduled form.
  std::string attributeOfLoneWorkItem;  ///< For a kernel in which one runs a whole block.
  std::string debugOptions;             ///< Empty unless the host's debugger can see into kernels.
  bool compilesAtLaunch = false;        ///< For each shape of work-group, and counts that as the kernel's time.
  bool vectorizesWorkItems = false;     ///< Better than the lane form, for a kernel that never waits.

  // Launching.
  LargeBlocks largeBlocks = LargeBlocks::SmallerGroups;
  bool checksSharedMemory = false;  ///< It has more than it reports, and refuses a launch that asks for too much.
  /// Beyond this much shared memory in all, the dynamic part must be a static array.
  std::uint32_t mostSharedBytesWithArgument = kNoLimit;
  std::uint32_t mostPrivateBytes = kNoLimit;  ///< Of one thread.
  std::size_t mostArgumentBytes = kNoLimit;
  bool rejectsNullPointers = false;
  bool addsRealsOnlyInDeviceMemory = false;  ///< Its fast atomic addition does nothing to the host's.
  bool abortsAtFault = false;                ///< A kernel's bad address ends the process.

  // Memory.
  bool copiesBuffersOverSvm = false;  ///< It copies all of one to the host when it is released.
  bool cachesFineSvm = false;         ///< A running kernel and the host see each other's writes only with SVM atomics.
  bool cachesVolatileData = false;    ///< Blocks see each other's writes only across fences.
  bool cachesAcrossFences = false;    ///< They see them only by volatile accesses.

  // Queues.
  bool needsFlush = true;  ///< Or a command may not start.
  bool profilingIsCostly = false;
  bool markersAreCostly = false;  ///< A barrier takes half as long, but has no times.
  bool runsCommandsInFlush = false;
  bool waitingThreadIsComputeUnit = false;

  cl_int faultCode = CL_OUT_OF_RESOURCES;  ///< What calls return after a kernel has used a bad address.
  bool readsVisibleDevices = false;        ///< It has applied CUDA_VISIBLE_DEVICES itself.
};

enum class Watchdog : std::uint8_t { Unknown, Absent, Present };

struct Profile : opencl::DeviceInfo {
  const Driver* driver = nullptr;
  Quirks quirks;
  Preference preference = Preference::Ordinary;
  Warps warps = Warps::Scheduled;
  bool warpsNeedProbe = false;  ///< They hold only if the driver can build the support library's warp operations.
  SubGroups subGroups;
  bool runsLanes = false;              ///< Its compiler makes vector instructions of the loops of the lane form.
  bool hasMatrixCores = false;         ///< The support library can use them for `mma`, though it runs no PTX.
  bool hasConstantBank = false;        ///< It reads constants faster if they are built into the kernel.
  bool runsChains = false;             ///< Its driver can join kernels, so that one command runs many launches.
  int ptxCapability = 0;               ///< 90 if it runs the PTX of compute capability 9.0, and 0 if it runs none.
  bool mayUseBufferAddresses = false;  ///< A probe decides.
  bool mayUseGenericSpace = true;      ///< The support library knows whether there is one.
  Usm usm = Usm::None;
  std::vector<cl_ulong> largeAllocationProperties;  ///< They let such memory exceed `largestAllocation`.
  Watchdog watchdog = Watchdog::Unknown;
  std::uint32_t memoryBusBits = 0;  ///< 0 if the driver does not tell.
  std::uint32_t pciDomain = 0;
  std::uint32_t pciBus = 0;
  std::uint32_t pciDevice = 0;

  /// The bytes that the lane form keeps on either side of shared memory, if a block of the largest size leaves room.
  std::uint32_t sharedMargin() const { return runsLanes && localMemory >= 256 << 10 ? 8 << 10 : 0; }
  bool runsPtx() const { return ptxCapability != 0; }
  /// The most threads of a block that one work-group can hold.
  std::uint32_t largestWorkGroup() const { return std::min<std::size_t>(maxWorkGroup, kMostThreadsPerBlock); }
  /// Whether kernels can use any of the program's memory at its host address.
  bool sharesHostMemory() const { return isCpu && svm == opencl::Svm::Fine; }
  bool usesUsm() const { return usm != Usm::None && !sharesHostMemory(); }
  /// A CPU's instructions round correctly, whatever its driver promises.
  bool dividesInexactly() const { return isGpu && !roundsDivisionCorrectly; }
  /// Whether the host and a running kernel see each other's writes to pinned and managed memory.
  bool hasCoherentHostMemory() const {
    if (usesUsm()) return usm == Usm::Coherent;
    return mayUseBufferAddresses || (svm == opencl::Svm::Fine && (hasSvmAtomics || !quirks.cachesFineSvm));
  }
  /// Whether a pointer means the same in a kernel as on the host, so that it can be stored in memory.
  bool hasRealAddresses() const { return mayUseBufferAddresses || usesUsm() || svm != opencl::Svm::None; }
};

}  // namespace cu2cl::targets
