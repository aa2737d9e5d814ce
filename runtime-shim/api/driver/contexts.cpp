// Contexts, primary and created, and each thread's stack of them.
#include <array>

#include "api/driver/entry.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

constexpr unsigned kOrdinalBits = 16;

/// The contexts below the thread's current one. It has no destructor, so that static destructors can still use it.
struct Stack {
  std::array<std::optional<ContextId>, 64> entries;
  std::size_t depth = 0;
};
thread_local Stack covered;

struct Records {
  std::mutex mutex;
  std::map<ContextId, unsigned> flags;  ///< Of created contexts.
  std::map<CUcontext, unsigned> attachments;
  std::map<CUdevice, unsigned> retains;
};

Records& records() {
  static Records& instance = *new Records;
  return instance;
}

/// It starts a primary context, and throws for a created one that has ended.
ContextId liveIdOf(CUcontext handle) {
  const ContextId id = idOf(handle);
  contextAt(id);
  return id;
}

void push(ContextId id) {
  require(covered.depth < covered.entries.size(), cudaErrorMemoryAllocation);
  if (threadContext()) covered.entries[covered.depth++] = threadContext();
  setThreadContext(id);
}

void pop() { setThreadContext(covered.depth > 0 ? covered.entries[--covered.depth] : std::nullopt); }

cudaError_t resetPrimary(CUdevice device) {
  deviceAt(device);
  const ContextScope scope({.ordinal = device});
  return cudaDeviceReset();
}

}  // namespace

CUcontext cu2cl::driver_api::handleOf(ContextId id) {
  return static_cast<CUcontext>(pointerTo(Address{id.serial} << kOrdinalBits | (id.ordinal + 1)));
}

ContextId cu2cl::driver_api::idOf(CUcontext handle) {
  const Address bits = addressOf(handle);
  const ContextId id = {static_cast<std::uint32_t>(bits >> kOrdinalBits),
                        static_cast<int>(bits % (1 << kOrdinalBits)) - 1};
  require(static_cast<std::size_t>(id.ordinal) < devices().size(), cudaErrorDeviceUninitialized);
  return id;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return enterWithoutContext([&] {
    out(context) = handleOf(idOf(deviceAt(device).context()));
    const std::lock_guard lock(records().mutex);
    ++records().retains[device];
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  // The runtime API may be using the context too, and keeps no count, so it lasts until it is reset.
  return enterToRelease([&] {
    deviceAt(device);
    const std::lock_guard lock(records().mutex);
    require(records().retains[device] > 0, cudaErrorDeviceUninitialized);
    --records().retains[device];
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return enterToRelease([&] { return resetPrimary(device); });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  return enterWithoutContext([&] {
    require((flags & ~CU_CTX_FLAGS_MASK) == 0);
    deviceAt(device).flags = flags;
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  return enterWithoutContext([&] {
    out(flags) = deviceAt(device).flags;
    out(active) = deviceAt(device).startedContext() != nullptr;
  });
}

CUresult cuCtxCreate_v2(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate_v4(context, nullptr, flags, device);
}

CUresult cuCtxCreate_v4(CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device) {
  return enterWithoutContext([&] {
    require(context && (flags & ~CU_CTX_FLAGS_MASK) == 0);
    require(!parameters || (!parameters->execAffinityParams && !parameters->cigParams), cudaErrorNotSupported);
    const ContextId id = createContext(device);
    push(id);
    *context = handleOf(id);
    const std::lock_guard lock(records().mutex);
    records().flags[id] = flags;
  });
}

CUresult cuCtxDestroy(CUcontext context) {
  return enterToRelease([&] {
    require(context != nullptr);
    const ContextId id = idOf(context);
    require(id.serial != 0, cudaErrorDeviceUninitialized);
    {
      const ContextScope scope(id);
      cu2cl::api::retire(contextAt(id));
    }
    destroyContext(id);
    if (threadContext() == id) pop();
    const std::lock_guard lock(records().mutex);
    records().flags.erase(id);
  });
}

CUresult cuCtxAttach(CUcontext* context, unsigned flags) {
  return enter([&] {
    require(flags == 0);
    const std::lock_guard lock(records().mutex);
    ++records().attachments[out(context) = handleOf(*threadContext())];
  });
}

CUresult cuCtxDetach(CUcontext context) {
  std::unique_lock lock(records().mutex);
  if (unsigned& attachments = records().attachments[context]; attachments > 0) {
    --attachments;
    return CUDA_SUCCESS;
  }
  records().attachments.erase(context);
  lock.unlock();
  return cuCtxDestroy(context);
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return enterWithoutContext([&] {
    require(context != nullptr);
    push(liveIdOf(context));
  });
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return enter([&] {
    if (context) cuCtxGetCurrent(context);
    pop();
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return enterWithoutContext([&] { context ? setThreadContext(liveIdOf(context)) : pop(); });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return enterWithoutContext([&] {
    const std::optional<ContextId> id = threadContext();
    out(context) = id ? handleOf(*id) : nullptr;
  });
}

CUresult cuCtxGetDevice(CUdevice* device) {
  return enter([&] { out(device) = currentOrdinal(); });
}

CUresult cuCtxGetFlags(unsigned* flags) {
  return enter([&] {
    const ContextId id = idOf(currentContext());
    const std::lock_guard lock(records().mutex);
    out(flags) = id.serial == 0 ? deviceAt(id.ordinal).flags | CU_CTX_MAP_HOST : records().flags[id];
  });
}

CUresult cuCtxGetId(CUcontext context, unsigned long long* id) {
  if (!context) return enter([&] { out(id) = addressOf(handleOf(idOf(currentContext()))); });
  return enterWithoutContext([&] { out(id) = addressOf(handleOf(liveIdOf(context))); });
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned* version) {
  constexpr unsigned kLatestChangeOfContexts = 3020;
  unsigned long long id = 0;
  const CUresult result = cuCtxGetId(context, &id);
  return result != CUDA_SUCCESS ? result : enterAnyTime([&] { out(version) = kLatestChangeOfContexts; });
}

CUresult cuCtxSynchronize() { return enter(cudaDeviceSynchronize); }

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return enter([&] { return cudaDeviceSetLimit(static_cast<cudaLimit>(limit), value); });
}

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  return enter([&] { return cudaDeviceGetLimit(value, static_cast<cudaLimit>(limit)); });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache preference) {
  return enter([&] { return cudaDeviceSetCacheConfig(static_cast<cudaFuncCache>(preference)); });
}

CUresult cuCtxGetCacheConfig(CUfunc_cache* preference) {
  return enter([&] { out(preference) = static_cast<CUfunc_cache>(currentContext().preferences().cache.load()); });
}

CUresult cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return enter([&] { return cudaDeviceGetStreamPriorityRange(least, greatest); });
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return enter([&] { return cudaDeviceEnablePeerAccess(liveIdOf(peer).ordinal, flags); });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return enter([&] { return cudaDeviceDisablePeerAccess(liveIdOf(peer).ordinal); });
}
