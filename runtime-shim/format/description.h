// The description of a translated source: all that the translator and the shim share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::format {

/// Stored ports and objects name their version; the reader accepts every version up to this one.
inline constexpr unsigned kFormatVersion = 1;

/// One parameter of an OpenCL kernel. The CUDA kernel's own come first, in order; the shim supplies the rest.
struct Parameter {
  enum class Kind : std::uint8_t {
    Value,          ///< `size` bytes of the caller's argument.
    Pointer,        ///< The caller's argument, a device address.
    Variable,       ///< The address of `Description::variables[variable]`.
    DynamicShared,  ///< Local memory of the size that the launch asks for.
    Output,         ///< The buffer that takes `printf` records and traps.
    Heap,           ///< The memory behind `malloc` in kernels.
    Checks,         ///< The state of the checks, in a kernel that has them.
  };
  Kind kind = Kind::Value;
  std::string name;  ///< As spelled in the OpenCL C.
  std::uint32_t size = 0;
  std::uint32_t variable = 0;
  std::uint32_t alignment = 0;  ///< Of a value, if that is not its size.

  // Only in a kernel that may be specialised.
  bool isInteger = false;
  bool boundsUnrolling = false;  ///< An integer that may be the bound of a loop with `#pragma unroll`.
  bool isReal = false;           ///< A `float` or a `double`.
  bool isWritten = false;        ///< The kernel may write through it.
  bool isConstant = false;       ///< A variable that no kernel writes.
  bool mayBeRestrict = false;    ///< In a launch whose written buffers overlap no others.
};

/// What a kernel needs of a device beyond OpenCL C 1.2.
enum class Feature : std::uint8_t {
  Double,
  InlinePtx,
  StoredPointers,     ///< It follows pointers that it loads from memory, so device addresses must be real.
  Children,           ///< It launches kernels, or copies or fills memory in a stream.
  DynamicSharedSize,  ///< It reads that size, and so is built for each.
  SystemAtomics,
  Matrices,        ///< It has operations for matrix cores.
  RealAtomics,     ///< It adds to floating-point numbers atomically.
  TaggedPointers,  ///< It has pointers whose space is known only at run time.
  Fences,          ///< It orders its accesses for other blocks.
};

/// Whether a kernel's result may depend on the lanes of a warp running in step.
enum class LaneRaces : std::uint8_t { None, Found, Unknown };

/// A kernel in the scheduled source that does what `entry` does, with `double` in software.
struct SoftDoubleForm {
  std::string entry;
  std::string softEntry;
};

/// Stands for the name of a scheduled form that the kernel has, and that its translation was not asked for.
inline constexpr std::string_view kOmittedEntry = "?";

struct Kernel {
  std::string key;       ///< What the host stub registers under.
  std::string name;      ///< The CUDA name with its template arguments, for messages.
  std::string location;  ///< `file:line` of the definition.
  std::string entry;     ///< The OpenCL kernel in the plain source.
  /// In a port, what the host's stub must pass: for each argument `p` if it is a pointer, `f` if it is a floating-point
  /// number and `b` otherwise, then its size and a space.
  std::optional<std::string> signature;
  /// The OpenCL kernel in the scheduled source, if `entry` needs more of a device than work-groups.
  std::string scheduledEntry;
  /// The same kernel, whether or not `entry` is right everywhere, if a work-item of it can run several threads.
  std::string foldingEntry;
  bool suitsLockstep = false;    ///< `entry` is also right where the lanes of a warp run in step.
  std::string lockstepObstacle;  ///< Why it is not, with the place.
  /// The kernel in the scheduled source that such a device runs instead, if its lanes race: it says where they meet.
  std::string lockstepEntry;
  /// The kernel that a device with sub-groups can run in place of `scheduledEntry`: `entry`, or one in the scheduled
  /// source with the same parameters.
  std::string subGroupEntry;
  std::vector<SoftDoubleForm> softDoubleForms;
  /// The kernel in the scheduled source in which one work-item runs a block, a statement at a time. It takes the same
  /// parameters as `foldingEntry`.
  std::string laneEntry;
  std::string laneObstacle;         ///< Why a kernel that waits has none, with the place.
  std::uint64_t laneBytes = 0;      ///< What that form keeps for each thread.
  bool mergesBlocks = false;        ///< It runs neighbouring blocks together, which its `threadIdx.z` numbers.
  bool multipliesInUnison = false;  ///< All threads of a block come to each product of matrices together.
  bool hidesFragments = false;      ///< It cannot tell which lane holds which element of a `wmma` fragment.
  bool spins = false;               ///< It has a loop that waits for other threads.
  bool confinesPointers = false;    ///< It leaves the value of no pointer in memory.
  bool maySpecialize = false;       ///< Its result does not depend on what the driver's optimiser knows.
  bool mayShareGroup = false;       ///< A work-group may run several of its blocks in turn: see launch/tuning.cpp.
  LaneRaces laneRaces = LaneRaces::None;
  std::vector<std::string> racingLines;  ///< `file:line` of accesses that may race with earlier ones.
  std::vector<Parameter> parameters;
  std::vector<Parameter> scheduledParameters;  ///< What the scheduled entry takes after those.
  std::vector<Feature> features;
  std::uint32_t staticSharedBytes = 0;
  std::uint64_t privateBytes = 0;  ///< A thread's variables along its deepest chain of calls, with the default stacks.
  std::uint32_t callStacks = 0;    ///< How many of those are stacks for recursion, which `cudaLimitStackSize` enlarges.
  std::uint32_t branchesWithBarriers = 0;
  std::uint32_t maxThreads = 0;           ///< From `__launch_bounds__`, else 0.
  std::uint32_t minBlocks = 0;            ///< Likewise: how many blocks are to fit on a multiprocessor.
  std::vector<std::string> checkedLines;  ///< If it has checks: `file:line` for each number that they report.
  std::uint32_t checkedGranule = 0;       ///< The bytes of shared memory that they watch as one; 0 if they watch none.
  std::string error;  ///< `file:line:column: cause` if it could not be translated; it then has no entry.
};

/// The eight bytes at `offset` hold the address of `Description::variables[variable]` plus `addend`.
struct Relocation {
  std::uint64_t offset = 0;
  std::uint32_t variable = 0;
  std::int64_t addend = 0;
};

/// Device memory that lives as long as the module: a CUDA variable, a static local or a string literal.
struct Variable {
  std::string key;  ///< What the host shadow registers under; empty if the host cannot name it.
  std::string name;
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  bool managed = false;
  std::vector<std::uint8_t> initialBytes;  ///< The rest is zero.
  std::vector<Relocation> relocations;
};

/// OpenCL C from `line` up to the next entry came from `sourceLine` of `Description::files[file]`.
struct LineOrigin {
  std::uint32_t line = 0;
  std::uint32_t file = 0;
  std::uint32_t sourceLine = 0;
};

/// What starts at a place in the OpenCL C, by the letter that stands for it.
enum class Access : char {
  Read = 'r',  ///< An object in global memory.
  Write = 'w',
  ReadThrough = 'p',  ///< A pointer to one.
  WriteThrough = 'q',
  VolatileRead = 'v',    ///< A volatile object in global memory.
  VolatileStore = 'a',   ///< A plain assignment to one.
  VolatileUpdate = 'u',  ///< Any other.
  Division = 'd',        ///< Of floats.
  DivisionInPlace = 'e',
  End = ')',  ///< Of the latest that has not ended.
};

struct Description {
  std::string source;  ///< The CUDA file, as the user named it.
  bool fastMath = false;
  bool flushesDenormals = false;
  bool isForDebugger = false;
  bool isLowered = false;  ///< It was read from OpenCL C, so its IR starts with pointers that have their spaces.
  std::uint32_t architecture = 0;  ///< Its `__CUDA_ARCH__`, or 0 if that is not known.
  std::uint64_t fingerprint = 0;   ///< Of the sources as they were written, or 0 if that is not known.
  std::vector<Kernel> kernels;
  std::vector<Variable> variables;
  std::vector<std::string> files;
  std::vector<LineOrigin> lines;           ///< Of the plain source.
  std::vector<LineOrigin> scheduledLines;  ///< Of the scheduled source, which is built after the plain one.
  /// `line:column` and then an `Access`, for each in the order of the text, with columns from 0.
  std::string accesses;
  std::string scheduledAccesses;
  std::vector<std::uint8_t> archive;  ///< The same kernels, for a runtime that wants them with checks.
};

/// Tells whether the OpenCL C has been edited. Line endings do not count.
std::uint64_t fingerprintOf(std::string_view plainSource, std::string_view scheduledSource);

std::string_view nameOf(LaneRaces verdict);

std::string toJson(const Description& description);

/// Returns nothing, and the cause in `error`, for text that is not a whole description of a known version.
std::optional<Description> fromJson(std::string_view text, std::string& error);

}  // namespace cu2cl::format
