// What the handles that a program holds stand for.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "common/error.h"
#include "context/context.h"
#include "streams/event.h"

namespace cu2cl::runtime {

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

  void removeAllOf(const Context& context) {
    const std::lock_guard lock(mutex_);
    std::erase_if(objects_, [&](const auto& entry) { return &entry.second->context() == &context; });
  }

 private:
  mutable std::mutex mutex_;
  std::uintptr_t next_ = 0;
  std::map<Handle, std::shared_ptr<Object>> objects_;
};

using StreamTable = HandleTable<cudaStream_t, Stream>;
using EventTable = HandleTable<cudaEvent_t, Event>;

/// Throws the sticky error of the event's device.
std::shared_ptr<Event> eventOf(cudaEvent_t handle);

}  // namespace cu2cl::runtime
