// Lets PyTorch's profiler time operators on the device, by events.
#include <c10/cuda/CUDAGuard.h>
#include <c10/util/ApproximateClock.h>
#include <nvToolsExt.h>
#include <torch/csrc/profiler/stubs/base.h>

namespace torch::profiler::impl {
namespace {

struct CudaProfilerStubs final : ProfilerStubs {
  bool enabled() const override { return true; }

  void record(c10::DeviceIndex* device, ProfilerVoidEventStub* event, int64_t* hostNanoseconds) const override {
    if (device != nullptr) *device = c10::cuda::current_device();
    cudaEvent_t created = nullptr;
    C10_CUDA_CHECK(cudaEventCreate(&created));
    *event = std::shared_ptr<CUevent_st>(created, cudaEventDestroy);
    if (hostNanoseconds != nullptr) *hostNanoseconds = c10::getTime();
    C10_CUDA_CHECK(cudaEventRecord(created, c10::cuda::getCurrentCUDAStream()));
  }

  /// In microseconds.
  float elapsed(const ProfilerVoidEventStub* start, const ProfilerVoidEventStub* end) const override {
    const auto finished = [](const ProfilerVoidEventStub* stub) {
      auto* event = static_cast<cudaEvent_t>(stub->get());
      C10_CUDA_CHECK(cudaEventSynchronize(event));
      return event;
    };
    float milliseconds = 0;
    C10_CUDA_CHECK(cudaEventElapsedTime(&milliseconds, finished(start), finished(end)));
    return 1000 * milliseconds;
  }

  void mark(const char* name) const override { nvtxMarkA(name); }
  void rangePush(const char* name) const override { nvtxRangePushA(name); }
  void rangePop() const override { nvtxRangePop(); }

  void onEachDevice(std::function<void(int)> visit) const override {
    for (c10::DeviceIndex device = 0; device < c10::cuda::device_count(); ++device) {
      const c10::cuda::CUDAGuard guard(device);
      visit(device);
    }
  }
  void synchronize() const override { c10::cuda::device_synchronize(); }
};

[[maybe_unused]] const bool kAreStubsRegistered = (registerCUDAMethods(new CudaProfilerStubs), true);

}  // namespace
}  // namespace torch::profiler::impl
