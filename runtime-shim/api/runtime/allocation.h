// What the families of calls keep about allocations, and must forget when the memory goes.
#pragma once

#include "api/runtime/entry.h"

namespace cu2cl::api {

/// For a context that is about to end, and take its memory with it.
void forgetAllocationsOf(const runtime::Context& context);

/// Takes it out of the statistics of its pool, if it has one.
void leavePool(const runtime::Allocation& allocation);
/// Makes the device's pools as they were at the start.
void resetPools(int device);

inline bool isManaged(const runtime::Allocation& allocation) {
  return allocation.kind == runtime::Allocation::Kind::Managed ||
         allocation.kind == runtime::Allocation::Kind::ManagedVariable;
}

/// Forgets the hints about managed memory.
void forgetAdvice(const runtime::Allocation& allocation);

/// Whether kernels on `device` can use the memory of `peer`.
bool canAccessPeer(int device, int peer);
/// Disables access from and to the device.
void forgetPeersOf(int device);

}  // namespace cu2cl::api
