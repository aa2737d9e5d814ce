// What a launch shows that nvcc cannot know, and the build of a kernel that counts on it.
#pragma once

#include <array>
#include <iosfwd>
#include <optional>
#include <span>

#include "format/description.h"
#include "launch/variable_contents.h"
#include "memory/address_space.h"
#include "programs/cl_context.h"
#include "vector_types.h"

namespace cu2cl::runtime {

struct LaunchValues {
  std::optional<dim3> grid;
  dim3 block;
  void** arguments;
  std::span<const Address> addresses;  ///< By parameter.
  const VariableContents* variables;   ///< Null if they are of no use.
};

/// The values of numbers and of constant variables, which pointers are aligned, the shapes of the grid and the block,
/// and that what the kernel writes lies in allocations of its own.
class Assumptions {
 public:
  using Shape = std::array<unsigned, 3>;

  /// All that is true of the launch.
  Assumptions(const format::Kernel& kernel, const LaunchValues& launch);
  /// Nothing unless the stream has what `write` wrote for this kernel.
  static std::optional<Assumptions> read(const format::Kernel& kernel, std::istream& stream);
  void write(std::ostream& stream) const;

  bool imply(const Assumptions& others) const;
  void keepOnlyThoseOf(const Assumptions& others);

  /// Needs the kernel's plain form, as the translator wrote it.
  ProgramSource applyTo(ProgramSource program, const std::string& entry, bool isInLanes) const;

  const std::optional<Shape>& grid() const { return grid_; }
  const std::optional<Shape>& block() const { return block_; }
  const targets::Constants& constants() const { return constants_; }
  /// Such as `n = 512, block 32x8x1, restrict a, restrict b`.
  std::string describe() const;

 private:
  explicit Assumptions(const format::Kernel& kernel) : kernel_(&kernel), values_(kernel.parameters.size()) {}

  using Fact = std::optional<std::uint64_t>;

  bool isRestrict(const format::Parameter& parameter) const { return writesOnlyItsOwn_ && parameter.mayBeRestrict; }

  const format::Kernel* kernel_;
  std::vector<Fact> values_;  ///< By parameter: a number's bits, or a pointer's alignment.
  targets::Constants constants_;
  std::optional<Shape> grid_;
  std::optional<Shape> block_;
  bool writesOnlyItsOwn_ = false;
};

}  // namespace cu2cl::runtime
