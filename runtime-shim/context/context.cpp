#include "context/context.h"

#include <algorithm>
#include <utility>

#include "common/error.h"
#include "context/device_properties.h"

namespace cu2cl::runtime {
namespace {

/// What drivers return, from any call, once a kernel has faulted or the device has been reset.
bool meansFault(cl_int code, const targets::Profile& device) {
  constexpr cl_int kCodes[] = {CL_OUT_OF_RESOURCES, CL_INVALID_COMMAND_QUEUE, CL_INVALID_CONTEXT,
                               CL_DEVICE_NOT_AVAILABLE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST};
  return code == device.quirks.faultCode || std::ranges::find(kCodes, code) != std::end(kCodes);
}

bool mayHaveWatchdog(const targets::Profile& device) {
  return device.isGpu && device.watchdog != targets::Watchdog::Absent;
}

}  // namespace

Context::Context(int ordinal, const targets::Profile& device)
    : ordinal_(ordinal),
      properties_(propertiesOf(device)),
      clContext_(device),
      memory_(*this, clContext_),
      streams_(*this, clContext_, memory_, preferences_.limits[cudaLimitPrintfFifoSize]) {}

Address Context::heap() {
  std::call_once(heapMade_, [&] {
    // Rounding each allocation up to a power of two can take twice what CUDA's heap would.
    const std::array<std::uint64_t, 34> header = {2 * preferences_.limits[cudaLimitMallocHeapSize] + sizeof header};
    const Allocation heap = memory_.allocate(Allocation::Kind::Internal, header[0]);
    memory_.writeNow(heap, header.data(), sizeof header);
    heap_ = heap.address;
  });
  return heap_;
}

void Context::settle() {
  std::multimap<std::uint64_t, std::shared_ptr<Stream>> printing;
  for (const std::shared_ptr<Stream>& stream : streams_.all()) {
    if (const std::uint64_t since = stream->output().pendingSince()) printing.emplace(since, stream);
  }
  for (const auto& [since, stream] : printing) setStickyError(stream->printOutput());
  checkUsable();
}

void Context::synchronize(Stream& stream) {
  stream.orderImplicitly();
  stream.finish();
  settle();
}

void Context::synchronize() {
  for (const std::shared_ptr<Stream>& stream : streams_.all()) stream->finish();
  settle();
}

void Context::checkUsable() const {
  const cudaError_t error = stickyError_;
  require(error == cudaSuccess, error);
}

bool Context::setStickyError(cudaError_t code) {
  cudaError_t none = cudaSuccess;
  return stickyError_.compare_exchange_strong(none, code);
}

cudaError_t Context::explain(const opencl::Error& error) {
  if (!meansFault(error.code(), clContext_.device())) {
    report(error.what());
    const bool noMemory = error.code() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.code() == CL_OUT_OF_HOST_MEMORY;
    return noMemory ? cudaErrorMemoryAllocation : cudaErrorUnknown;
  }
  if (setStickyError(cudaErrorIllegalAddress)) {
    std::string message =
        std::string("a kernel faulted, or the driver reset the device (cudaErrorIllegalAddress): ") + error.what();
    for (const std::shared_ptr<Stream>& stream : streams_.all()) message += stream->kernelsInFlight().describe();
    message += "\n  What the device held is lost. CU2CL_CHECK=1 finds a kernel's access out of bounds.";
    if (mayHaveWatchdog(clContext_.device()))
      message +=
          " A GPU's driver may also reset it when one kernel runs for some seconds, above all if it drives a display.";
    report(message);
  }
  return stickyError_;
}

}  // namespace cu2cl::runtime
