// How a library's functions fail: they throw one of its statuses, which its entry points return.
#pragma once

#include <cstdio>
#include <new>

#include "common/runtime.h"

namespace cu2cl::libraries {

template <class Status>
struct Refusal {
  Status status;
};

template <class Status>
void require(bool holds, Status otherwise) {
  if (!holds) throw Refusal<Status>{otherwise};
}

/// For what the toolkit's library can do and ours cannot. It is said aloud, since many programs never look at a status.
template <class Status>
void requireSupport(bool holds, Status otherwise, const char* message) {
  if (!holds) std::fprintf(stderr, "cu2cl: %s\n", message);
  require(holds, otherwise);
}

/// Runs the body of an entry point. In every library, the status 0 is success.
template <auto OutOfMemory, decltype(OutOfMemory) DeviceFailed, class Body>
auto statusOf(Body body) {
  using Status = decltype(OutOfMemory);
  try {
    body();
    return Status{};
  } catch (const Refusal<Status>& refusal) {
    return refusal.status;
  } catch (const RuntimeFailure& failure) {
    return failure.code == cudaErrorMemoryAllocation ? OutOfMemory : DeviceFailed;
  } catch (const std::bad_alloc&) {
    return OutOfMemory;
  }
}

}  // namespace cu2cl::libraries
