// Events, timed by the device's own clock.
#include "api/runtime/graphs.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;
using namespace cu2cl::graph;

namespace {

/// An event that the host may ask about.
std::shared_ptr<Event> observedEventOf(cudaEvent_t handle) {
  std::shared_ptr<Event> event = eventOf(handle);
  forbidInCapture(event);
  forbidUnsafeCall();
  return event;
}

}  // namespace

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return enter([&] {
    const bool timed = !(flags & cudaEventDisableTiming);
    const unsigned allowed = cudaEventBlockingSync | cudaEventDisableTiming | (timed ? 0 : cudaEventInterprocess);
    require(event && (flags & ~allowed) == 0);
    *event = EventTable::instance().add(std::make_shared<Event>(currentContext(), timed));
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return enterToRelease([&] { EventTable::instance().remove(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t eventHandle, cudaStream_t streamHandle, unsigned flags) {
  return enter([&] {
    require(flags <= cudaEventRecordExternal);
    const std::shared_ptr<Event> event = eventOf(eventHandle);
    const std::shared_ptr<Stream> stream = anyStreamOf(streamHandle);
    if (flags == cudaEventRecordExternal) return recordOnly(*stream, EventRecord{eventHandle});
    if (!recordFork(*stream, event)) EventRecord{eventHandle}.run(*stream);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return enter([&] {
    const std::shared_ptr<Event> event = observedEventOf(handle);
    if (!event->marker().complete()) return cudaErrorNotReady;
    event->context().settle();
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return enter([&] {
    const std::shared_ptr<Event> event = observedEventOf(handle);
    event->marker().wait();
    event->context().settle();
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t streamHandle, cudaEvent_t eventHandle, unsigned flags) {
  return enter([&] {
    require(flags <= cudaEventWaitExternal);
    const std::shared_ptr<Stream> stream = anyStreamOf(streamHandle);
    const std::shared_ptr<Event> event = eventOf(eventHandle);
    if (flags == cudaEventWaitExternal) return recordOnly(*stream, EventWait{eventHandle});
    if (!recordJoin(stream, event)) EventWait{eventHandle}.run(*stream);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t startHandle, cudaEvent_t endHandle) {
  return enter([&] {
    require(milliseconds != nullptr);
    const std::shared_ptr<Event> start = eventOf(startHandle);
    const std::shared_ptr<Event> end = eventOf(endHandle);
    forbidInCapture(start);
    forbidInCapture(end);
    const cu2cl::opencl::Event first = start->marker();
    const cu2cl::opencl::Event second = end->marker();
    require(start->timed() && end->timed() && first && second && &start->context() == &end->context(),
            cudaErrorInvalidResourceHandle);
    if (!first.complete() || !second.complete()) return cudaErrorNotReady;
    const auto nanoseconds = static_cast<std::int64_t>(second.nanoseconds(CL_PROFILING_COMMAND_END) -
                                                       first.nanoseconds(CL_PROFILING_COMMAND_END));
    *milliseconds = static_cast<float>(static_cast<double>(nanoseconds) / 1e6);
    return cudaSuccess;
  });
}
