#include "targets/nvidia_registers.h"

#include <cstdlib>

namespace cu2cl::targets {
namespace {

constexpr int kMostRegistersToGiveUp = 16;
constexpr int kBytesInRegister = 4;

/// Adds the numbers that stand right before each `unit`.
int total(const std::string& log, std::string_view unit) {
  int sum = 0;
  for (std::size_t at = 0; (at = log.find(unit, at + 1)) != std::string::npos;)
    sum += std::atoi(&log[log.find_last_not_of("0123456789", at - 1) + 1]);
  return sum;
}

}  // namespace

RegisterUse registerUseIn(const std::string& log) {
  constexpr std::string_view kBefore = ": Used ";
  const std::size_t found = log.find(kBefore);
  if (found == std::string::npos) return {};
  return {std::atoi(&log[found + kBefore.size()]), total(log, " bytes spill stores")};
}

bool narrowlyMissesTwoBlocks(RegisterUse use) {
  return use.registers > kRegistersForTwoBlocks && use.registers <= kRegistersForTwoBlocks + kMostRegistersToGiveUp;
}

bool spillsLittleMore(RegisterUse limited, RegisterUse unlimited) {
  return limited.spilledBytes - unlimited.spilledBytes <= kMostRegistersToGiveUp * kBytesInRegister;
}

}  // namespace cu2cl::targets
