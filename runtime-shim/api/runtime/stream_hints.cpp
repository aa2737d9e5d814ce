// The priority and other attributes of a stream. CUDA defines them as hints, and here they are only remembered.
#include <algorithm>

#include "api/runtime/entry.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

// As in CUDA, so that programs which want distinct priorities find them.
constexpr int kLeastPriority = 0;
constexpr int kGreatestPriority = -5;

}  // namespace

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return enter([&] {
    currentContext();
    if (least) *least = kLeastPriority;
    if (greatest) *greatest = kGreatestPriority;
  });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  if (const cudaError_t error = cudaStreamCreateWithFlags(stream, flags)) return error;
  const cudaStreamAttrValue value = {.priority = priority};
  return cudaStreamSetAttribute(*stream, cudaStreamAttributePriority, &value);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return enter([&] { out(priority) = anyStreamOf(stream)->hints().priority; });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t handle, cudaStreamAttrID attribute, const cudaStreamAttrValue* given) {
  return enter([&] {
    const std::shared_ptr<Stream> stream = anyStreamOf(handle);
    const cudaStreamAttrValue& value = out(given);
    StreamHints hints = stream->hints();
    switch (attribute) {
    case cudaStreamAttributePriority:
      hints.priority = std::clamp(value.priority, kGreatestPriority, kLeastPriority);
      break;
    case cudaStreamAttributeAccessPolicyWindow: hints.window = value.accessPolicyWindow; break;
    case cudaStreamAttributeSynchronizationPolicy: hints.synchronization = value.syncPolicy; break;
    default: throw Error{cudaErrorInvalidValue};
    }
    stream->setHints(hints);
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue* value) {
  return enter([&] {
    const StreamHints hints = anyStreamOf(stream)->hints();
    switch (attribute) {
    case cudaStreamAttributePriority: out(value).priority = hints.priority; break;
    case cudaStreamAttributeAccessPolicyWindow: out(value).accessPolicyWindow = hints.window; break;
    case cudaStreamAttributeSynchronizationPolicy: out(value).syncPolicy = hints.synchronization; break;
    default: throw Error{cudaErrorInvalidValue};
    }
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return enter([&] { anyStreamOf(to)->setHints(anyStreamOf(from)->hints()); });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return enter([] { currentContext(); });
}
