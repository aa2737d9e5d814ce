/* libcu++ reaches the driver API by opening the driver's library, which knows nothing of our streams and memory, and
   which cannot be replaced since its OpenCL stands on it. These lead to our functions, and pass other requests on. */
#pragma once

#include <dlfcn.h>
#include <string.h>

inline void* cu2clOpenLibrary(const char* name, int flags) {
  return dlopen(name != nullptr && strcmp(name, "libcuda.so.1") == 0 ? nullptr : name, flags);
}

inline void* cu2clFindSymbol(void* library, const char* name) {
  return strcmp(name, "cuGetProcAddress_v2") == 0 ? reinterpret_cast<void*>(&cuGetProcAddress) : dlsym(library, name);
}

#define dlopen cu2clOpenLibrary
#define dlsym cu2clFindSymbol
