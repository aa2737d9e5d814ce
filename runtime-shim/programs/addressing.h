// How a kernel is given its pointers.
#pragma once

#include <cstdint>

namespace cu2cl::runtime {

enum class Addressing : std::uint8_t {
  BufferAddress,
  Svm,  ///< Or unified shared memory.
  /// Addresses are made up, and a kernel gets each pointer as a buffer and an offset.
  BufferOffset,
};

}  // namespace cu2cl::runtime
