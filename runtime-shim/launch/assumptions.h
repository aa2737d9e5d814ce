// What a launch shows that nvcc cannot know, and the build of a kernel that counts on it.
#pragma once

#include <array>
#include <iosfwd>
#include <optional>
#include <span>

#include "format/description.h"
#include "memory/address_space.h"
#include "programs/cl_context.h"
#include "vector_types.h"

namespace cu2cl::runtime {

struct LaunchValues {
  dim3 block;
  void** arguments;
  std::span<const Address> addresses;  ///< By parameter.
};

/// The values of numbers, which pointers are aligned, the block's shape, and that what the kernel writes lies in
/// allocations of its own.
class Assumptions {
 public:
  /// All that is true of the launch.
  Assumptions(const format::Kernel& kernel, const LaunchValues& launch);
  /// Nothing unless the stream has what `write` wrote for this kernel.
  static std::optional<Assumptions> read(const format::Kernel& kernel, std::istream& stream);
  void write(std::ostream& stream) const;

  bool imply(const Assumptions& others) const;
  void keepOnlyThoseOf(const Assumptions& others);

  /// Needs the kernel's plain form, as the translator wrote it.
  ProgramSource applyTo(ProgramSource program, const std::string& entry, bool isInLanes) const;

  const std::optional<std::array<unsigned, 3>>& block() const { return block_; }
  /// Such as `n = 512, block 32x8x1, restrict a, restrict b`.
  std::string describe() const;

 private:
  explicit Assumptions(const format::Kernel& kernel) : kernel_(&kernel), values_(kernel.parameters.size()) {}

  using Fact = std::optional<std::uint64_t>;
  using Shape = std::array<unsigned, 3>;

  bool isRestrict(const format::Parameter& parameter) const { return writesOnlyItsOwn_ && parameter.mayBeRestrict; }

  const format::Kernel* kernel_;
  std::vector<Fact> values_;  ///< By parameter: a number's bits, or a pointer's alignment.
  std::optional<Shape> block_;
  bool writesOnlyItsOwn_ = false;
};

}  // namespace cu2cl::runtime
