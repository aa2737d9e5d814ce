// Launching in three steps, which CUDA 10 removed.
#include <cstring>
#include <utility>

#include "api/runtime/entry.h"
#include "launch/kernel_arguments.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

constexpr std::size_t kMostArgumentBytes = 4096;

struct PendingLaunch {
  cudaLaunchConfig_t configuration;
  std::vector<std::byte> bytes;
  std::map<std::size_t, std::size_t> sizeAt;
};

thread_local std::optional<PendingLaunch> pending;

PendingLaunch& configured() {
  if (!pending) throw Error{cudaErrorMissingConfiguration};
  return *pending;
}

}  // namespace

cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  return enter([&] { pending = {{grid, block, sharedBytes, stream}, std::vector<std::byte>(kMostArgumentBytes)}; });
}

cudaError_t cudaSetupArgument(const void* argument, size_t size, size_t offset) {
  return enter([&] {
    PendingLaunch& launch = configured();
    require(argument && size <= kMostArgumentBytes && offset <= kMostArgumentBytes - size);
    std::memcpy(launch.bytes.data() + offset, argument, size);
    launch.sizeAt[offset] = size;
  });
}

cudaError_t cudaLaunch(const void* kernel) {
  return enter([&] {
    PendingLaunch launch = std::move(configured());
    pending.reset();
    std::vector<void*> addresses;
    auto next = launch.sizeAt.begin();
    for (const ArgumentSlot& slot : argumentSlotsOf(registry().kernelAt(kernel).declared())) {
      require(next != launch.sizeAt.end() && next->second == slot.size);
      addresses.push_back(launch.bytes.data() + next++->first);
    }
    return cudaLaunchKernelExC(&launch.configuration, kernel, addresses.data());
  });
}

// These converted a `double` argument for a GPU that had only `float`.

cudaError_t cudaSetDoubleForDevice(double* value) {
  return enter([&] { require(value != nullptr); });
}

cudaError_t cudaSetDoubleForHost(double* value) { return cudaSetDoubleForDevice(value); }
