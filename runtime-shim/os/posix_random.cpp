// Compilers call `srand` and `rand` to name files. Drivers load them when they first need them, with the C library
// ahead of us in their scope, so it is the C library's own entries that must lead here.
#include <cstdlib>
#include <random>

#include "os/driver_calls.h"
#include "os/loaded_files.h"
#include "os/os.h"
#include "os/posix_driver_threads.h"

namespace cu2cl::os {
namespace {

thread_local unsigned scopes = 0;

/// Null in the program's own code, which gets the C library's numbers by their other name, `random`.
unsigned* ownSeed() {
  thread_local const bool isDrivers = scopes == 0 && isDriverThread();
  if (scopes == 0 && !isDrivers) return nullptr;
  thread_local unsigned seed = std::random_device()();
  return &seed;
}

int nextNumber() {
  unsigned* seed = ownSeed();
  return seed ? rand_r(seed) : static_cast<int>(random());
}

void reseed(unsigned value) {
  if (!ownSeed()) srandom(value);
}

void redirectRandomNumbers() {
  constexpr const char* kLibrary = "libc.so.6";
  if (!redirectFunction(kLibrary, "rand", reinterpret_cast<const void*>(nextNumber)) ||
      !redirectFunction(kLibrary, "srand", reinterpret_cast<const void*>(reseed)))
    writeError("cu2cl: cannot keep the driver's compiler from changing the sequence of rand()\n");
}

}  // namespace

OwnRandomNumbers::OwnRandomNumbers() {
  [[maybe_unused]] static const bool isRedirected = (redirectRandomNumbers(), true);
  ++scopes;
}

OwnRandomNumbers::~OwnRandomNumbers() { --scopes; }

}  // namespace cu2cl::os
