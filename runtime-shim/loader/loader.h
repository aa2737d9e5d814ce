// What programs link in place of the runtime, so that a process has one runtime however many of its files use CUDA.
//
// Each loader holds the image of the runtime's shared object. The first to be called loads that, and the others find it
// by its name. It is never unloaded, and is in no file's scope, so nothing binds to it by accident.
#pragma once

namespace cu2cl::loader {

/// Null, after a message, if there is no runtime that can serve this file. It needs no C++ library.
void* findFunction(const char* name);

}  // namespace cu2cl::loader
