// What an OpenCL driver needs done in its own way. This class serves for a driver that needs nothing.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "opencl/objects.h"
#include "targets/chains.h"
#include "targets/profile.h"

namespace cu2cl::targets {

/// A kernel's `__launch_bounds__`, by which a compiler chooses how many registers to use. 0 is no bound.
struct LaunchBounds {
  std::uint32_t maxThreads = 0;
  std::uint32_t minBlocks = 0;
};

/// What some of a kernel's pointers point to, by their places among its parameters.
using Constants = std::map<std::size_t, std::shared_ptr<const std::string>>;

struct ProgramSource {
  std::string text;
  std::string options;
  /// A kernel whose global pointers are to be set as plain 64-bit values, on a device that may use buffers' addresses.
  std::string entryTakingAddresses;
  LaunchBounds bounds;
  bool isScheduled = false;
  Constants constants;  ///< For the constant bank of a device that has one.
};

/// What OpenCL does not tell of a compute unit.
struct Multiprocessor {
  int threads = 0;
  int blocks = 0;
  std::size_t sharedBytes = 0;
  std::size_t sharedBytesPerBlock = 0;
};

/// Memory whose pages go to whichever of the host and the device touches them.
class Pager {
 public:
  enum class Side : std::uint8_t { Host, Device };

  virtual ~Pager() = default;

  /// Null if there is no room.
  virtual std::shared_ptr<void> allocate(std::size_t size) const = 0;
  /// Takes pages there ahead of their use, and returns whether it could.
  virtual bool move(std::uintptr_t start, std::size_t size, Side to) const = 0;
};

class Driver {
 public:
  constexpr Driver() = default;
  Driver(const Driver&) = delete;

  /// Runs before any driver is loaded.
  virtual void prepareToLoad() const {}
  /// Adds the facts and the quirks of this driver to a profile that has OpenCL's own.
  virtual void describe(Profile& /*device*/) const {}
  /// Runs before anything is built for the device.
  virtual void prepareToBuild(const Profile& /*device*/) const {}

  virtual Multiprocessor multiprocessor(const Profile& device) const;
  /// For a device that has a context, and uses buffers' addresses. Null if it has none.
  virtual std::unique_ptr<Pager> findPager(const Profile& /*device*/) const { return nullptr; }

  /// Each starts with a space. `blockThreads` is the block that the build must suit, or 0 for the driver's default.
  virtual std::string buildOptions(const Profile& /*device*/, std::uint32_t /*blockThreads*/) const { return {}; }
  virtual std::string kernelAttributes(std::uint32_t /*blockThreads*/) const { return {}; }

  struct Build {
    opencl::Program program;
    std::string binary;  ///< Empty if it is not wanted, or not worth keeping.
  };
  virtual Build build(const opencl::Compiler& compiler, const ProgramSource& source, bool wantsBinary) const;
  virtual opencl::Program load(const opencl::Compiler& compiler, std::string_view binary,
                               const std::string& options) const;

  /// Binaries of the kernels of `BufferAddresses`.
  struct AddressKernels {
    std::string all;
    // Each alone.
    std::string copy;
    std::string fill;
  };
  /// For a device that may use buffers' addresses.
  virtual AddressKernels addressKernels() const { return {}; }

  /// For a device that runs chains. Nothing if the program's one kernel cannot be in one.
  virtual std::optional<ChainMember> chainMemberOf(std::string_view /*binary*/) const { return std::nullopt; }
  /// The binary of the kernel that runs chains of these, whose links lie `linkBytes` apart.
  virtual std::string chainOf(std::span<const ChainMember> /*members*/, std::uint32_t /*linkBytes*/) const {
    return {};
  }

  virtual bool countsRegisters() const { return false; }
  /// How many registers a thread takes in a program of one kernel; 0 if that cannot be found.
  virtual int registersOf(const opencl::Compiler& /*compiler*/, const std::string& /*binary*/,
                          const std::string& /*options*/) const {
    return 0;
  }

 protected:
  /// Drivers are constants, which a program's static destructors may still need.
  ~Driver() = default;
};

// Each is in the file of its maker.
const Driver& amdDriver();
const Driver& intelCpuDriver();
const Driver& intelGpuDriver();
const Driver& nvidiaDriver();
const Driver& oclgrindDriver();
const Driver& poclDriver();
const Driver& rusticlDriver();

}  // namespace cu2cl::targets
