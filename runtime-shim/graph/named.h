// Objects that have a handle for exactly as long as they live, whoever owns them.
#pragma once

#include <mutex>
#include <unordered_map>

#include "common/error.h"

namespace cu2cl::graph {

/// Handles are never used twice, so a stale one is always noticed.
template <class Handle, class Object>
class Named {
 public:
  Named(const Named&) = delete;
  Named& operator=(const Named&) = delete;

  Handle handle() const { return handle_; }

  static Object& at(Handle handle) {
    const std::lock_guard lock(table().mutex);
    const auto found = table().objects.find(handle);
    runtime::require(found != table().objects.end());
    return static_cast<Object&>(*found->second);
  }

 private:
  friend Object;

  struct Table {
    std::mutex mutex;
    std::uintptr_t latest = 0;
    std::unordered_map<Handle, Named*> objects;
  };

  Named() {
    const std::lock_guard lock(table().mutex);
    handle_ = reinterpret_cast<Handle>(table().latest += 16);
    table().objects.emplace(handle_, this);
  }

  ~Named() {
    const std::lock_guard lock(table().mutex);
    table().objects.erase(handle_);
  }

  static Table& table() {
    static Table& instance = *new Table;
    return instance;
  }

  Handle handle_;
};

}  // namespace cu2cl::graph
