// Access to other devices' memory. Each device has an OpenCL context of its own, so copies between any two work, and
// kernels reach a peer's memory only where both devices use the host's.
#include <set>

#include "api/runtime/allocation.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

struct Enabled {
  std::mutex mutex;
  std::set<std::pair<int, int>> pairs;
};

Enabled& enabled() {
  static Enabled& instance = *new Enabled;
  return instance;
}

/// Returns whether it was enabled before.
bool setPeerAccess(int peer, bool isWanted) {
  const std::pair devices(currentContext().ordinal(), peer);
  const std::lock_guard lock(enabled().mutex);
  return isWanted ? !enabled().pairs.insert(devices).second : enabled().pairs.erase(devices) > 0;
}

cudaMemcpy3DParms withinOneSpace(const cudaMemcpy3DPeerParms* given) {
  const cudaMemcpy3DPeerParms& copy = out(given);
  deviceAt(copy.srcDevice);
  deviceAt(copy.dstDevice);
  return {copy.srcArray, copy.srcPos, copy.srcPtr, copy.dstArray,
          copy.dstPos,   copy.dstPtr, copy.extent, cudaMemcpyDeviceToDevice};
}

}  // namespace

bool cu2cl::api::canAccessPeer(int device, int peer) {
  const auto usesHostMemory = [](int ordinal) { return deviceAt(ordinal).properties().pageableMemoryAccess; };
  return usesHostMemory(device) + usesHostMemory(peer) == 2 && device != peer;
}

void cu2cl::api::forgetPeersOf(int device) {
  const std::lock_guard lock(enabled().mutex);
  std::erase_if(enabled().pairs,
                [&](std::pair<int, int> pair) { return pair.first == device || pair.second == device; });
}

cudaError_t cudaDeviceCanAccessPeer(int* canAccess, int device, int peer) {
  return enter([&] { out(canAccess) = canAccessPeer(device, peer); });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return enter([&] {
    require(flags == 0);
    require(canAccessPeer(currentOrdinal(), peer), cudaErrorPeerAccessUnsupported);
    require(!setPeerAccess(peer, true), cudaErrorPeerAccessAlreadyEnabled);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return enter([&] {
    deviceAt(peer);
    require(setPeerAccess(peer, false), cudaErrorPeerAccessNotEnabled);
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int from, int to) {
  return enter([&] {
    const bool isDirect = canAccessPeer(from, to);
    require(from != to, cudaErrorInvalidDevice);
    require(attribute >= cudaDevP2PAttrPerformanceRank && attribute <= cudaDevP2PAttrCudaArrayAccessSupported);
    out(value) =
        isDirect && (attribute == cudaDevP2PAttrAccessSupported || attribute == cudaDevP2PAttrNativeAtomicSupported);
  });
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy) { return cudaMemcpy3DPeerAsync(copy, nullptr); }

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream) {
  return enter([&] {
    const cudaMemcpy3DParms plain = withinOneSpace(copy);
    return cudaMemcpy3DAsync(&plain, stream);
  });
}
