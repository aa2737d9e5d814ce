#include "launch/tuning.h"

#include <istream>

#include "common/round_up.h"
#include "programs/kernel_definition.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t kMergedBlocks = 4;
/// A block that stays longer has enough loads in flight, and hides the time that it takes to start one.
constexpr std::chrono::nanoseconds kLongestLifeToMerge = 4us;
constexpr std::uint64_t kFewestWaves = 2;

std::uint64_t volumeOf(const Assumptions::Shape& shape) { return std::uint64_t{shape[0]} * shape[1] * shape[2]; }

/// The kernel becomes a function of the block's index, which a new kernel calls for each of its blocks.
std::string withBlocksInTurn(const std::string& text, const std::string& entry) {
  KernelDefinition definition(text, entry);
  std::string arguments;
  for (const std::string_view name : definition.parameterNames()) arguments += ", " + std::string(name);
  const std::string head = definition.head();
  definition.turnIntoFunction("cu_run_block", "uint cu_block_x");
  return definition.editedText() + head + " {\n  CU2CL_FOR_EACH_BLOCK(cu_run_block(cu_block_x" + arguments + "));\n}\n";
}

bool shouldMerge(const format::Kernel& kernel, const Assumptions& assumptions, const targets::Profile& device,
                 std::chrono::nanoseconds time) {
  const std::optional<Assumptions::Shape>& grid = assumptions.grid();
  const std::optional<Assumptions::Shape>& block = assumptions.block();
  if (!kernel.mayShareGroup || !block || !grid || grid->front() <= kMergedBlocks) return false;
  if (time == 0ns) return true;
  const targets::Multiprocessor unit = device.driver->multiprocessor(device);
  const std::uint64_t resident =
      std::clamp<std::uint64_t>(unit.threads / roundUp(volumeOf(*block), 32), 1, unit.blocks);
  const std::uint64_t waves = volumeOf(*grid) / resident / device.computeUnits;
  return device.isGpu && waves >= kFewestWaves * kMergedBlocks && time / waves <= kLongestLifeToMerge;
}

}  // namespace

std::vector<Tuning> tuningsFor(const format::Kernel& kernel, const Assumptions& assumptions,
                               const targets::Profile& device, std::chrono::nanoseconds time) {
  const Tuning likely = {.usesConstantBank = !assumptions.constants().empty(),
                         .mergedBlocks = shouldMerge(kernel, assumptions, device, time) ? kMergedBlocks : 1};
  std::vector<Tuning> tunings = {likely};
  if (device.runsPtx() && assumptions.block() && kernel.minBlocks == 0)
    tunings.emplace_back(likely).spendsRegisters = true;
  // The constant bank is slow if lanes read different places.
  if (likely != Tuning()) tunings.emplace_back();
  return tunings;
}

ProgramSource tuned(ProgramSource program, const std::string& entry, const Assumptions& assumptions,
                    const Tuning& tuning) {
  if (tuning.usesConstantBank) program.constants = assumptions.constants();
  if (tuning.spendsRegisters) program.bounds = {.maxThreads = targets::kMostThreadsPerBlock, .minBlocks = 1};
  if (tuning.mergedBlocks == 1) return program;
  program.options += " -DCU2CL_MERGED_BLOCKS=" + std::to_string(tuning.mergedBlocks);
  program.text = withBlocksInTurn(program.text, entry);
  return program;
}

std::ostream& operator<<(std::ostream& stream, const Tuning& tuning) {
  return stream << tuning.usesConstantBank << ' ' << tuning.mergedBlocks << ' ' << tuning.spendsRegisters;
}

std::istream& operator>>(std::istream& stream, Tuning& tuning) {
  return stream >> tuning.usesConstantBank >> tuning.mergedBlocks >> tuning.spendsRegisters;
}

std::string describe(const Tuning& tuning) {
  std::string text;
  if (tuning.usesConstantBank) text += ", constant bank";
  if (tuning.mergedBlocks != 1) text += ", " + std::to_string(tuning.mergedBlocks) + " blocks in a group";
  if (tuning.spendsRegisters) text += ", more registers";
  return text;
}

}  // namespace cu2cl::runtime
