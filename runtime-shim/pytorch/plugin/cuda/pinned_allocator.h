#pragma once

#include <c10/core/Allocator.h>
#include <c10/cuda/CUDAStream.h>

namespace cu2cl::pytorch {

c10::Allocator* pinnedAllocator();

/// Keeps the allocator's memory at `address` from reuse until `stream` is done with it. Says whether it is its memory.
bool recordPinnedUse(const void* address, c10::cuda::CUDAStream stream);

}  // namespace cu2cl::pytorch
