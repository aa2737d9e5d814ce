// Streams, and host functions that run in them.
#include "api/runtime/graphs.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

std::shared_ptr<Stream> findStream(cudaStream_t handle) {
  if (handle == cudaStreamLegacy) return currentContext().streams().legacy();
  if (handle == cudaStreamPerThread) return currentContext().streams().perThread();
  devices();  // With no device, or late in the exit, that is the error.
  std::shared_ptr<Stream> stream = StreamTable::instance().at(handle);
  stream->context().checkUsable();
  return stream;
}

}  // namespace

cudaStream_t& cu2cl::api::defaultStream() {
  thread_local cudaStream_t stream = cudaStreamLegacy;
  return stream;
}

std::shared_ptr<Stream> cu2cl::api::anyStreamOf(cudaStream_t handle) {
  std::shared_ptr<Stream> stream = findStream(handle ? handle : defaultStream());
  stream->context().launcher().preloader().await();
  return stream;
}

std::shared_ptr<Stream> cu2cl::api::streamOf(cudaStream_t handle) {
  std::shared_ptr<Stream> stream = anyStreamOf(handle);
  graph::forbidInCapture(*stream);
  return stream;
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return enter([&] {
    require(stream && (flags & ~cudaStreamNonBlocking) == 0);
    *stream = StreamTable::instance().add(currentContext().streams().create(flags));
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return enterToRelease([&] {
    cu2cl::graph::abandonCapture(*StreamTable::instance().at(stream));
    StreamTable::instance().remove(stream);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return enter([&] { out(flags) = anyStreamOf(stream)->flags(); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return enter([&] { out(id) = anyStreamOf(stream)->id(); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return enter([&] { out(device) = anyStreamOf(stream)->context().ordinal(); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return enter([&] {
    const std::shared_ptr<Stream> stream = streamOf(handle);
    cu2cl::graph::forbidUnsafeCall();
    stream->context().synchronize(*stream);
  });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return enter([&] {
    const std::shared_ptr<Stream> stream = streamOf(handle);
    cu2cl::graph::forbidUnsafeCall();
    stream->orderImplicitly();
    if (!stream->isIdle()) return cudaErrorNotReady;
    stream->context().settle();
    return cudaSuccess;
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* userData, unsigned flags) {
  return enter([&] {
    require(callback && flags == 0);
    callInOrder(*streamOf(stream), [=](cudaError_t status) { callback(stream, status, userData); });
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* userData) {
  return enter([&] {
    require(function != nullptr);
    perform(*anyStreamOf(stream), cu2cl::graph::HostCall{{function, userData}});
  });
}
