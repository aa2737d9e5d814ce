// Events, timed by the device's own clock.
#include "api/entry.h"

using namespace cu2cl::api;
using namespace cu2cl::core;

namespace {

std::shared_ptr<Event> eventOf(cudaEvent_t handle) {
  devices();  // With no device, or late in the exit, that is the error.
  std::shared_ptr<Event> event = EventTable::instance().at(handle);
  event->context().checkUsable();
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
    require(flags == cudaEventRecordDefault);
    const std::shared_ptr<Event> event = eventOf(eventHandle);
    const std::shared_ptr<Stream> stream = streamOf(streamHandle);
    require(&event->context() == &stream->context(), cudaErrorInvalidResourceHandle);
    event->record(*stream);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return enter([&] {
    const std::shared_ptr<Event> event = eventOf(handle);
    if (!event->marker().complete()) return cudaErrorNotReady;
    event->context().settle();
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return enter([&] {
    const std::shared_ptr<Event> event = eventOf(handle);
    event->marker().wait();
    event->context().settle();
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t streamHandle, cudaEvent_t eventHandle, unsigned flags) {
  return enter([&] {
    require(flags == cudaEventWaitDefault);
    const std::shared_ptr<Stream> stream = streamOf(streamHandle);
    const std::shared_ptr<Event> event = eventOf(eventHandle);
    if (&event->context() == &stream->context()) return stream->waitFor(event->marker());
    // A queue cannot wait for an event of another OpenCL context, but a thread can.
    stream->callOnHost([marker = event->marker()] { enter([&] { marker.wait(); }); });
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t startHandle, cudaEvent_t endHandle) {
  return enter([&] {
    require(milliseconds != nullptr);
    const std::shared_ptr<Event> start = eventOf(startHandle);
    const std::shared_ptr<Event> end = eventOf(endHandle);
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
