// Copies and fills, with CUDA's rules for when the host waits.
#pragma once

#include "core/address_space.h"
#include "core/stream.h"

namespace cu2cl::core {

/// Memory laid out in rows. With one row, the pitch does not matter.
struct Rows {
  Address start = 0;
  std::size_t pitch = 0;
};

struct Area {
  std::size_t width = 0;  ///< In bytes.
  std::size_t height = 1;
};

/// Whether the call is one of the `...Async` family. Neither kind always waits, nor always returns at once.
enum class Call : std::uint8_t { Synchronous, Asynchronous };

void copy(Stream& stream, Rows to, Rows from, Area area, cudaMemcpyKind kind, Call call);
void fill(Stream& stream, Rows to, Area area, std::uint8_t value);

/// Sets `size` bytes of device memory with one of the driver's own commands.
void enqueueFill(cl_command_queue queue, const Allocation& memory, Address start, std::size_t size, std::uint8_t value,
                 cl_event* event);

}  // namespace cu2cl::core
