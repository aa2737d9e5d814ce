// All that the loader and the runtime agree on. Programs of every release meet here, so none of it may change.
#pragma once

namespace cu2cl::loader {

/// The runtime's name in the dynamic linker, by which a loader finds the copy that another has loaded.
inline constexpr const char* kRuntimeName = "libcu2cl_core.so";

/// A runtime serves the programs of its own revision and of all before it. Raise it with each release.
inline constexpr unsigned kRevision = 2;

}  // namespace cu2cl::loader

/// Tells the runtime that the file which holds `client` is about to call it. Returns the runtime's revision.
extern "C" __attribute__((visibility("default"))) unsigned cu2clAttach(const void* client);
