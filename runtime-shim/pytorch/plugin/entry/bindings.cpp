// What the Python half needs, as operators. So PyTorch converts values and exceptions, and no Python header is needed.
#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <ATen/ops/empty.h>
#include <c10/core/InferenceMode.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

#include "cuda/devices.h"
#include "cuda/memory_stats.h"
#include "dispatch/storage.h"

namespace cu2cl::pytorch {
namespace {

namespace allocator = c10::cuda::CUDACachingAllocator;

using Figures = c10::Dict<std::string, int64_t>;

c10::DeviceIndex deviceOf(int64_t device) { return resolveDevice(static_cast<c10::DeviceIndex>(device)); }

std::tuple<std::string, std::vector<int64_t>, Figures> propertiesOf(int64_t device) {
  const cudaDeviceProp& properties = *at::cuda::getDeviceProperties(deviceOf(device));
  const std::pair<const char*, int64_t> rows[] = {
      {"major", properties.major},
      {"minor", properties.minor},
      {"total_memory", properties.totalGlobalMem},
      {"multi_processor_count", properties.multiProcessorCount},
      {"max_threads_per_block", properties.maxThreadsPerBlock},
      {"max_threads_per_multi_processor", properties.maxThreadsPerMultiProcessor},
      {"regs_per_multiprocessor", properties.regsPerMultiprocessor},
      {"shared_memory_per_block", properties.sharedMemPerBlock},
      {"shared_memory_per_block_optin", properties.sharedMemPerBlockOptin},
      {"shared_memory_per_multiprocessor", properties.sharedMemPerMultiprocessor},
      {"L2_cache_size", properties.l2CacheSize},
      {"warp_size", properties.warpSize},
      {"is_integrated", properties.integrated},
      {"is_multi_gpu_board", properties.isMultiGpuBoard},
      {"pci_bus_id", properties.pciBusID},
      {"pci_device_id", properties.pciDeviceID},
      {"pci_domain_id", properties.pciDomainID},
  };
  Figures figures;
  for (const auto& [name, value] : rows) figures.insert(name, value);
  return {properties.name, {std::begin(properties.uuid.bytes), std::end(properties.uuid.bytes)}, figures};
}

Figures memoryStatsOf(int64_t device) {
  const DeviceStats stats = allocator::getDeviceStats(deviceOf(device));
  Figures figures;
  const auto add = [&](const std::string& name, const auto& stat) {
    figures.insert(name + ".current", stat.current);
    figures.insert(name + ".peak", stat.peak);
    figures.insert(name + ".allocated", stat.allocated);
    figures.insert(name + ".freed", stat.freed);
  };
  for (const auto& [name, member] : kStatArrays) {
    for (const StatPool pool : {kAllPools, kSmallPool, kLargePool})
      add(c10::str(name, '.', kStatPools[pool]), (stats.*member)[pool]);
  }
  add("oversize_allocations", stats.oversize_allocations);
  add("oversize_segments", stats.oversize_segments);
  for (const auto& [name, member] : kStatCounts) figures.insert(name, stats.*member);
  return figures;
}

std::tuple<int64_t, int64_t> freeAndTotalMemoryOf(int64_t device) {
  const c10::cuda::CUDAGuard guard(deviceOf(device));
  std::size_t free = 0;
  std::size_t total = 0;
  C10_CUDA_CHECK(cudaMemGetInfo(&free, &total));
  return {free, total};
}

cudaStream_t streamOf(int64_t id) { return reinterpret_cast<cudaStream_t>(id); }

int64_t priorityOf(int64_t stream) {
  int priority = 0;
  C10_CUDA_CHECK(cudaStreamGetPriority(streamOf(stream), &priority));
  return priority;
}

/// Each device's thread takes backward passes in turn, so it has let go of all earlier ones when an empty one is done.
void awaitAutogradThreads() {
  const c10::InferenceMode withGradients(false);
  for (c10::DeviceIndex device = 0; device < c10::cuda::device_count(); ++device) {
    if (!c10::cuda::hasPrimaryContext(device)) continue;
    const at::TensorOptions options = at::device({at::kCUDA, device}).dtype(at::kFloat);
    at::empty(0, options).requires_grad_().backward(at::empty(0, options));
  }
}

}  // namespace

TORCH_LIBRARY(cu2cl, library) {
  namespace cuda = c10::cuda;
  library.def("start", +[] { at::globalContext().lazyInitDevice(c10::kCUDA); });
  library.def("device_count", +[]() -> int64_t { return cuda::device_count(); });
  library.def("current_device", +[]() -> int64_t { return cuda::current_device(); });
  library.def("set_device", +[](int64_t device) { cuda::set_device(deviceOf(device)); });
  library.def("properties", propertiesOf);
  library.def("has_context", +[](int64_t device) { return cuda::hasPrimaryContext(deviceOf(device)); });
  library.def(
      "can_access_peer", +[](int64_t a, int64_t b) { return at::cuda::canDeviceAccessPeer(deviceOf(a), deviceOf(b)); });
  library.def("runtime_version", +[]() -> int64_t { return CUDART_VERSION; });
  library.def("synchronize", cuda::device_synchronize);
  library.def("await_autograd_threads", awaitAutogradThreads);

  library.def("current_stream", +[](int64_t device) { return cuda::getCurrentCUDAStream(deviceOf(device)).id(); });
  library.def(
      "pooled_stream", +[](int64_t priority) { return cuda::getStreamFromPool(static_cast<int>(priority)).id(); });
  library.def("stream_priority", priorityOf);
  library.def(
      "set_stream", +[](int64_t stream, int64_t device) {
        cuda::setCurrentCUDAStream(cuda::getStreamFromExternal(streamOf(stream), deviceOf(device)));
      });
  library.def("blas_handle", +[] { return reinterpret_cast<int64_t>(at::cuda::getCurrentCUDABlasHandle()); });
  library.def("sync_debug_mode", +[] { return static_cast<int64_t>(cuda::warning_state().get_sync_debug_mode()); });
  library.def(
      "set_sync_debug_mode",
      +[](int64_t mode) { cuda::warning_state().set_sync_debug_mode(static_cast<cuda::SyncDebugMode>(mode)); });

  library.def(
      "default_generator", +[](int64_t device) { return at::cuda::detail::getDefaultCUDAGenerator(deviceOf(device)); });
  library.def("new_generator", +[](int64_t device) { return at::cuda::detail::createCUDAGenerator(deviceOf(device)); });

  library.def("memory_stats", memoryStatsOf);
  library.def("free_and_total_memory", freeAndTotalMemoryOf);
  library.def("reset_peak_stats", +[](int64_t device) { allocator::resetPeakStats(deviceOf(device)); });
  library.def("reset_accumulated_stats", +[](int64_t device) { allocator::resetAccumulatedStats(deviceOf(device)); });
  library.def("memory_fraction", +[](int64_t device) { return allocator::getMemoryFraction(deviceOf(device)); });
  library.def(
      "set_memory_fraction",
      +[](double part, int64_t device) { allocator::setMemoryFraction(part, deviceOf(device)); });
  library.def("empty_cache", allocator::emptyCache);
  library.def(
      "allocate", +[](int64_t bytes, int64_t stream) {
        return reinterpret_cast<int64_t>(allocator::raw_alloc_with_stream(bytes, streamOf(stream)));
      });
  library.def("free", +[](int64_t address) { allocator::raw_delete(reinterpret_cast<void*>(address)); });
  library.def(
      "resize_storage", +[](const at::Tensor& tensor, int64_t bytes) { resizeStorage(tensor.storage(), bytes); });
}

}  // namespace cu2cl::pytorch
