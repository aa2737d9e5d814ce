// What the driver API's entry points share. Most of them call the runtime API, whose handles and codes are the same.
#pragma once

#include "api/runtime/entry.h"
#include "cuda.h"

namespace cu2cl::driver_api {

using api::check;
using api::out;
using runtime::require;

CUresult resultOf(cudaError_t error);

/// Throws unless `cuInit` or the runtime API has been called.
void requireInitialized();

/// Runs the body of an entry point, and leaves the runtime API's last error as it was.
template <class Body>
CUresult enterAnyTime(Body body) noexcept {
  const cudaError_t last = cudaPeekAtLastError();
  const cudaError_t error = api::enter(body);
  api::exchangeLastError(last);
  return resultOf(error);
}

template <class Body>
CUresult enterWithoutContext(Body body) noexcept {
  return enterAnyTime([&] {
    requireInitialized();
    return body();
  });
}

/// For a call that acts on the thread's context, which unlike the runtime API it does not choose by itself.
template <class Body>
CUresult enter(Body body) noexcept {
  return enterWithoutContext([&] {
    require(runtime::threadContext().has_value(), cudaErrorDeviceUninitialized);
    return body();
  });
}

/// For a call that needs a context only to say what a default stream means.
template <class Body>
CUresult enter(CUstream stream, Body body) noexcept {
  return runtime::addressOf(stream) <= runtime::addressOf(CU_STREAM_PER_THREAD) ? enter(body)
                                                                                : enterWithoutContext(body);
}

/// Late in the program's exit, freeing succeeds at once.
template <class Body>
CUresult enterToRelease(Body body) noexcept {
  return runtime::isExiting() ? CUDA_SUCCESS : enterWithoutContext(body);
}

/// Stores the pointer that `produce` gives, as the driver API's integer.
cudaError_t asInteger(CUdeviceptr* address, auto produce) {
  require(address != nullptr);
  void* pointer = nullptr;
  const cudaError_t error = produce(&pointer);
  *address = runtime::addressOf(pointer);
  return error;
}

CUcontext handleOf(runtime::ContextId id);
runtime::ContextId idOf(CUcontext handle);

/// Makes a context the thread's for a while.
class ContextScope {
 public:
  explicit ContextScope(runtime::ContextId id) { runtime::setThreadContext(id); }
  ContextScope(const ContextScope&) = delete;
  ~ContextScope() { runtime::setThreadContext(previous_); }

 private:
  std::optional<runtime::ContextId> previous_ = runtime::threadContext();
};

}  // namespace cu2cl::driver_api
