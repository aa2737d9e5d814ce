#pragma once

#include <dlfcn.h>

#include <span>

namespace cu2cl::libraries {

/// The first of these libraries that is installed and has the function, or null.
inline void* openFirstWith(const char* function, std::span<const char* const> names) {
  for (const char* name : names) {
    void* handle = dlopen(name, RTLD_NOW);
    if (handle != nullptr && dlsym(handle, function) != nullptr) return handle;
  }
  return nullptr;
}

}  // namespace cu2cl::libraries
