// How many registers NVIDIA's assembler gives a kernel, and when fewer are better.
#pragma once

#include <string>

namespace cu2cl::targets {

struct RegisterUse {
  int registers = 0;  ///< 0 if unknown.
  int spilledBytes = 0;
};

/// From the assembler's verbose log of a program with one kernel.
RegisterUse registerUseIn(const std::string& log);

/// Two blocks of 256 threads fit on a multiprocessor with this many, and only one with more. The assembler, which does
/// not know the block, often misses it by a few.
inline constexpr int kRegistersForTwoBlocks = 128;

bool narrowlyMissesTwoBlocks(RegisterUse use);
/// Whether a build with fewer registers has not paid too much for them.
bool spillsLittleMore(RegisterUse limited, RegisterUse unlimited);

}  // namespace cu2cl::targets
