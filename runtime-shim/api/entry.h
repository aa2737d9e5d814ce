// What every entry point shares: turning exceptions into CUDA's codes, and finding what a handle stands for.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/error.h"
#include "core/event.h"
#include "core/process.h"
#include "core/runtime.h"
#include "cuda_runtime_api.h"

namespace cu2cl::api {

using core::require;

/// Gives the code for the exception being handled, and makes it the thread's last error.
cudaError_t recordFailure() noexcept;

/// Gives the thread's last error, and puts `error` in its place.
cudaError_t exchangeLastError(cudaError_t error) noexcept;

/// Runs the body of an entry point. A code that the body returns is an answer, not an error to be recorded.
template <class Body>
cudaError_t enter(Body body) noexcept {
  try {
    core::requireUsableProcess();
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
  return core::isExiting() ? cudaSuccess : enter(body);
}

/// Throws what a call of the runtime API returned.
inline void check(cudaError_t error) { require(error == cudaSuccess, error); }

/// Where the caller wants a result.
template <class T>
T& out(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// Handles are numbers that are never used twice, so a stale one is always noticed.
template <class Handle, class Object, cudaError_t kStale = cudaErrorInvalidResourceHandle>
class HandleTable {
 public:
  static HandleTable& instance() {
    static HandleTable& table = *new HandleTable;
    return table;
  }

  Handle add(std::shared_ptr<Object> object) {
    const std::lock_guard lock(mutex_);
    const auto handle = reinterpret_cast<Handle>(next_ += 16);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  std::shared_ptr<Object> at(Handle handle) const {
    const std::lock_guard lock(mutex_);
    const auto found = objects_.find(handle);
    require(found != objects_.end(), kStale);
    return found->second;
  }

  void remove(Handle handle) {
    const std::lock_guard lock(mutex_);
    require(objects_.erase(handle) > 0, kStale);
  }

  void removeAllOf(const core::Context& context) {
    const std::lock_guard lock(mutex_);
    std::erase_if(objects_, [&](const auto& entry) { return &entry.second->context() == &context; });
  }

 private:
  mutable std::mutex mutex_;
  std::uintptr_t next_ = 0;
  std::map<Handle, std::shared_ptr<Object>> objects_;
};

using StreamTable = HandleTable<cudaStream_t, core::Stream>;
using EventTable = HandleTable<cudaEvent_t, core::Event>;

/// What stream 0 stands for in this thread's current call.
cudaStream_t& defaultStream();
/// Understands the special handles, and throws the sticky error of the stream's device.
std::shared_ptr<core::Stream> anyStreamOf(cudaStream_t handle);
/// The same, for a use that a graph cannot record: it also throws if the stream is capturing.
std::shared_ptr<core::Stream> streamOf(cudaStream_t handle);
std::shared_ptr<core::Event> eventOf(cudaEvent_t handle);

/// `function` is given the device's status, and sees the output of earlier kernels already printed.
void callInOrder(core::Stream& stream, std::function<void(cudaError_t)> function);

/// Lets the context's work finish, and ends all handles into it, ahead of its own end.
void retire(core::Context& context);

}  // namespace cu2cl::api
