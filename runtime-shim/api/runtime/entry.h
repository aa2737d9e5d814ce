// What every entry point shares: turning exceptions into CUDA's codes, and finding what a handle stands for.
#pragma once

#include "common/error.h"
#include "context/process.h"
#include "cuda_runtime_api.h"
#include "devices/devices.h"
#include "devices/failures.h"
#include "devices/handles.h"

namespace cu2cl::api {

using runtime::callInOrder;
using runtime::eventOf;
using runtime::EventTable;
using runtime::HandleTable;
using runtime::require;
using runtime::StreamTable;

/// Gives the code for the exception being handled, and makes it the thread's last error.
cudaError_t recordFailure() noexcept;

/// Gives the thread's last error, and puts `error` in its place.
cudaError_t exchangeLastError(cudaError_t error) noexcept;

/// Runs the body of an entry point. A code that the body returns is an answer, not an error to be recorded.
template <class Body>
cudaError_t enter(Body body) noexcept {
  try {
    runtime::requireUsableProcess();
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return cudaSuccess;
    } else {
      return body();
    }
  } catch (...) {
    return recordFailure();
  }
}

/// For calls that free something. Late in the program's exit they succeed at once: the system is about to free it all.
template <class Body>
cudaError_t enterToRelease(Body body) noexcept {
  return runtime::isExiting() ? cudaSuccess : enter(body);
}

/// Throws what a call of the runtime API returned.
inline void check(cudaError_t error) { require(error == cudaSuccess, error); }

/// Where the caller wants a result.
template <class T>
T& out(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// What stream 0 stands for in this thread's current call.
cudaStream_t& defaultStream();
/// Understands the special handles, and throws the sticky error of the stream's device.
std::shared_ptr<runtime::Stream> anyStreamOf(cudaStream_t handle);
/// The same, for a use that a graph cannot record: it also throws if the stream is capturing.
std::shared_ptr<runtime::Stream> streamOf(cudaStream_t handle);

/// Lets the context's work finish, and ends all handles into it, ahead of its own end.
void retire(runtime::Context& context);

}  // namespace cu2cl::api
