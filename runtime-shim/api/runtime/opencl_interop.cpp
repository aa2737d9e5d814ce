// Giving a stream's queue and the buffers behind device pointers to an OpenCL library.
#include "cu2cl/opencl_interop.h"

#include <span>
#include <vector>

#include "api/runtime/entry.h"
#include "common/settings.h"
#include "launch/launcher.h"
#include "os/driver_calls.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

/// Gives each region a buffer, for which it copies those that are not in the device's memory.
class Buffers {
 public:
  Buffers(cudaStream_t stream, Context& context) : stream_(stream), context_(context) {}
  Buffers(const Buffers&) = delete;
  ~Buffers() {
    for (const Copy& copy : copies_) cudaFreeAsync(copy.pointer, stream_);
  }

  void provide(cu2clRegion& region) {
    Address address = addressOf(region.pointer);
    const Allocation memory = allocationAround(address, region.size);
    if (memory.onHost() || memory.kind == Allocation::Kind::Mirror || memory.owner != &context_) address = copy(region);
    const std::shared_ptr<Slab> slab = allocationAround(address, region.size).slab;
    region.buffer = slab->buffer.get();
    region.offset = address - slab->address;
    if (region.buffer) return;
    staged_.push_back({region, address, context_.memory().source().makeBuffer(0, region.size)});
    region.buffer = staged_.back().buffer.get();
    region.offset = 0;
  }

  void stageIn(cl_command_queue queue) const {
    for (const auto& [region, address, buffer] : staged_)
      context_.memory().source().rowKernels().copy(queue, {0, 0, buffer.get()}, {address}, region.size, 1, nullptr);
  }

  void stageOut(cl_command_queue queue) const {
    for (const auto& [region, address, buffer] : staged_) {
      if (!region.isWritten) continue;
      context_.memory().source().rowKernels().copy(queue, {address}, {0, 0, buffer.get()}, region.size, 1, nullptr);
    }
  }

  void copyBack() const {
    for (const auto& [region, pointer] : copies_) {
      if (!region.isWritten) continue;
      check(cudaMemcpyAsync(const_cast<void*>(region.pointer), pointer, region.size, cudaMemcpyDefault, stream_));
    }
  }

 private:
  struct Copy {
    cu2clRegion region;
    void* pointer;
  };

  /// Device memory that has no buffer of its own.
  struct Staged {
    cu2clRegion region;
    Address address;
    cu2cl::opencl::Buffer buffer;
  };

  static Allocation allocationAround(Address address, std::size_t size) {
    const std::optional<Allocation> found = addressSpace().containing(address);
    require(found && size > 0 && found->holds(address, size));
    return *found;
  }

  Address copy(const cu2clRegion& region) {
    void* pointer = nullptr;
    check(cudaMallocAsync(&pointer, region.size, stream_));
    copies_.push_back({region, pointer});
    check(cudaMemcpyAsync(pointer, region.pointer, region.size, cudaMemcpyDefault, stream_));
    return addressOf(pointer);
  }

  cudaStream_t stream_;
  Context& context_;
  std::vector<Copy> copies_;
  std::vector<Staged> staged_;
};

}  // namespace

cudaError_t cu2clEnqueueOpenCL(cudaStream_t handle, const char* name, cu2clRegion* regions, size_t regionCount,
                               cu2clEnqueueFunction enqueue, void* data) {
  return enter([&] {
    require(name && enqueue && (regions || regionCount == 0));
    const std::shared_ptr<Stream> stream = streamOf(handle);
    Buffers buffers(handle, stream->context());
    for (cu2clRegion& region : std::span(regions, regionCount)) buffers.provide(region);
    cl_int status = CL_SUCCESS;
    // Nothing is thrown from within, since the stream must count the commands that came before a failure.
    stream->submit({"library", name}, [&](cl_command_queue queue, cl_event* event) {
      const cu2cl::os::OwnRandomNumbers numbers;  // The library may compile.
      buffers.stageIn(queue);
      status = enqueue(queue, data);
      buffers.stageOut(queue);
      if (event) cu2cl::opencl::cl().EnqueueMarkerWithWaitList(queue, 0, nullptr, event);
    });
    if (status != CL_SUCCESS) throw cu2cl::opencl::Error(name, status);
    buffers.copyBack();
  });
}

cudaError_t cu2clDeviceHasMatrixCores(int* answer) {
  return enter([&] {
    Context& context = currentContext();
    out(answer) = !settings().portable && context.launcher().usesMatrixCores();
  });
}

cudaError_t cu2clDeviceIsHost(int* answer) {
  return enter([&] { out(answer) = currentContext().clContext().device().sharesHostMemory() && !settings().portable; });
}

cudaError_t cu2clDeviceRunsPtx(int* answer) {
  return enter([&] { out(answer) = currentContext().clContext().device().runsPtx() && !settings().portable; });
}
