#include "core/context.h"

#include <algorithm>
#include <utility>

#include "core/device_properties.h"
#include "core/error.h"

namespace cu2cl::core {
namespace {

/// What drivers return, from any call, once a kernel has faulted or the device has been reset.
bool meansFault(cl_int code) {
  constexpr cl_int kCodes[] = {CL_OUT_OF_RESOURCES,
                               CL_INVALID_COMMAND_QUEUE,
                               CL_INVALID_CONTEXT,
                               CL_DEVICE_NOT_AVAILABLE,
                               CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                               opencl::kNvidiaIllegalAccess};
  return std::ranges::find(kCodes, code) != std::end(kCodes);
}

/// Only NVIDIA's driver says whether it has one.
bool mayHaveWatchdog(const opencl::DeviceInfo& device) {
  return device.driver == opencl::Driver::Nvidia ? device.hasWatchdog : device.isGpu;
}

}  // namespace

Context::Context(int ordinal, const opencl::DeviceInfo& device)
    : ordinal_(ordinal),
      properties_(propertiesOf(device)),
      connection_(device),
      memory_(*this, connection_),
      streams_(*this) {}

std::shared_ptr<LoadedModule> Context::load(const std::shared_ptr<Module>& module) {
  const std::lock_guard lock(modulesMutex_);
  if (const auto found = modules_.find(module.get()); found != modules_.end()) return found->second;

  // Unloaded libraries are cleared away here, since a module is also unregistered at exit, when the driver may be gone.
  const auto isUnregistered = [](const auto& entry) { return !registry().contains(entry.first); };
  if (std::ranges::any_of(modules_, isUnregistered)) {
    for (const std::shared_ptr<Stream>& stream : streams_.all()) stream->finish();
    std::erase_if(modules_, isUnregistered);
  }
  auto loaded = std::make_shared<LoadedModule>(*this, module);
  modules_.emplace(module.get(), loaded);
  return loaded;
}

Function Context::functionAt(const void* stub) {
  const std::uint64_t removals = registry().removals();
  std::unique_lock lock(modulesMutex_);
  if (std::exchange(removalsSeen_, removals) != removals) functions_.clear();
  if (const auto found = functions_.find(stub); found != functions_.end()) return found->second;
  lock.unlock();

  const KernelRef kernel = registry().kernelAt(stub);
  const std::shared_ptr<LoadedModule> module = load(kernel.module);
  Function function = {module, module->kernel(kernel.index)};
  lock.lock();
  if (removalsSeen_ == removals) functions_.emplace(stub, function);
  return function;
}

void Context::writeNow(const Allocation& to, const void* from, std::size_t size) const {
  opencl::cl().EnqueueWriteBuffer(connection_.serviceQueue(), to.slab->buffer.get(), CL_TRUE,
                                  to.address - to.slab->address, size, from, 0, nullptr, nullptr);
  opencl::cl().Finish(connection_.serviceQueue());
}

void Context::readNow(void* to, const Allocation& from, std::size_t offset, std::size_t size) const {
  opencl::cl().EnqueueReadBuffer(connection_.serviceQueue(), from.slab->buffer.get(), CL_TRUE,
                                 from.address - from.slab->address + offset, size, to, 0, nullptr, nullptr);
}

Address Context::heap() {
  std::call_once(heapMade_, [&] {
    // Rounding each allocation up to a power of two can take twice what CUDA's heap would.
    const std::array<std::uint64_t, 34> header = {2 * preferences_.limits[cudaLimitMallocHeapSize] + sizeof header};
    const Allocation heap = memory_.allocate(Allocation::Kind::Internal, header[0]);
    writeNow(heap, header.data(), sizeof header);
    heap_ = heap.address;
  });
  return heap_;
}

void Context::settle() {
  std::multimap<std::uint64_t, std::shared_ptr<Stream>> printing;
  for (const std::shared_ptr<Stream>& stream : streams_.all()) {
    if (const std::uint64_t since = stream->output().pendingSince()) printing.emplace(since, stream);
  }
  for (const auto& [since, stream] : printing) setStickyError(stream->output().print());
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
  if (!meansFault(error.code())) {
    report(error.what());
    const bool noMemory = error.code() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.code() == CL_OUT_OF_HOST_MEMORY;
    return noMemory ? cudaErrorMemoryAllocation : cudaErrorUnknown;
  }
  if (setStickyError(cudaErrorIllegalAddress)) {
    std::string message =
        std::string("a kernel faulted, or the driver reset the device (cudaErrorIllegalAddress): ") + error.what();
    for (const std::shared_ptr<Stream>& stream : streams_.all()) message += stream->kernelsInFlight().describe();
    message += "\n  What the device held is lost. CU2CL_CHECK=1 finds a kernel's access out of bounds.";
    if (mayHaveWatchdog(connection_.device()))
      message +=
          " A GPU's driver may also reset it when one kernel runs for some seconds, above all if it drives a display.";
    report(message);
  }
  return stickyError_;
}

}  // namespace cu2cl::core
