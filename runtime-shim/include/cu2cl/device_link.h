// How the host code of a relocatable source finds the module that a device link has made. Objects and ports that users
// keep include it, so it may grow and never changes.
#pragma once

#include "host_support.h"

#pragma GCC system_header

/// In place of `CU2CL_MODULE`: all of this source's device code is in the module that the function `hook` returns.
#define CU2CL_LINKED_MODULE(hook)              \
  extern "C" cu2clModule* hook();              \
  namespace cu2cl {                            \
  namespace {                                  \
  cu2clModule* thisModule() { return hook(); } \
  }                                            \
  }

/// In place of `CU2CL_MODULE`: the source has a module of its own, which it gives up if a device link defines `hook`.
#define CU2CL_LINKABLE_MODULE(hook, description, source, scheduledSource) \
  CU2CL_LINKABLE_MODULE_FROM(hook, registerModule(description, source, scheduledSource))
#define CU2CL_LINKABLE_ARCHIVE(hook, bytes) CU2CL_LINKABLE_MODULE_FROM(hook, registerArchive(bytes))

#define CU2CL_LINKABLE_MODULE_FROM(hook, registration)                                \
  extern "C" __attribute__((__weak__, __visibility__("hidden"))) cu2clModule* hook(); \
  namespace cu2cl {                                                                   \
  namespace {                                                                         \
  cu2clModule* thisModule() {                                                         \
    if (!cu2cl_module) cu2cl_module = hook ? hook() : registration;                   \
    return cu2cl_module;                                                              \
  }                                                                                   \
  __attribute__((__destructor__(101))) void unregisterModule() {                      \
    if (!hook) cu2clUnregisterModule(thisModule());                                   \
  }                                                                                   \
  }                                                                                   \
  }

/// Follows the `CU2CL_MODULE` of a port's linked device code.
#define CU2CL_HOOK(hook) \
  extern "C" CU2CL_HIDDEN cu2clModule* hook() { return ::cu2cl::thisModule(); }

/// The same in the object of a device link. A library's own link gives way to one that its user makes.
#define CU2CL_OBJECT_HOOK(hook) \
  extern "C" __attribute__((__weak__, __visibility__("hidden"))) cu2clModule* hook() { return ::cu2cl::thisModule(); }
