// Copies and fills, with CUDA's rules for when the host waits.
#pragma once

#include "driver_types.h"
#include "memory/address_space.h"
#include "streams/stream.h"

namespace cu2cl::runtime {

/// Memory laid out in rows. With one row, the pitch does not matter.
struct Rows {
  Address start = 0;
  std::size_t pitch = 0;
};

struct Area {
  std::size_t width = 0;  ///< In bytes.
  std::size_t height = 1;
};

/// What a fill repeats: the low 1, 2 or 4 bytes of a value.
struct Pattern {
  std::uint32_t value = 0;
  unsigned size = 1;

  std::uint8_t byteAt(std::size_t offset) const { return value >> (offset % size * 8); }
  std::uint32_t word() const { return byteAt(0) | byteAt(1) << 8 | byteAt(2) << 16 | std::uint32_t{byteAt(3)} << 24; }
};

/// Whether the call is one of the `...Async` family. Neither kind always waits, nor always returns at once.
enum class Call : std::uint8_t { Synchronous, Asynchronous };

void copy(Stream& stream, Rows to, Rows from, Area area, cudaMemcpyKind kind, Call call);
/// It may name no arrays.
void copy(Stream& stream, const cudaMemcpy3DParms& box, Call call);
/// The start, the pitch and the width must be multiples of the pattern's size.
void fill(Stream& stream, Rows to, Area area, Pattern pattern);

// These throw what the transfer would, and do nothing.
void checkCopy(const cudaMemcpy3DParms& box);
void checkFill(Rows to, Area area);

/// The rows of one slice of a box that starts at `corner`.
Rows sliceOf(const cudaPitchedPtr& volume, cudaPos corner, std::size_t z);
/// Slices with no gaps between them are one tall slice.
cudaExtent joinSlices(cudaExtent extent, std::size_t toRows, std::size_t fromRows);

/// Sets `size` bytes of device memory to a `Pattern::word`, with one of the driver's own commands.
void enqueueFill(cl_command_queue queue, const Allocation& memory, Address start, std::size_t size, std::uint32_t word,
                 cl_event* event);

}  // namespace cu2cl::runtime
