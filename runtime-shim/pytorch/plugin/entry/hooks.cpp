// How PyTorch's CPU library asks its CUDA library for what it needs.
#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <c10/cuda/CUDAGuard.h>
#include <cu2cl_torch/release.h>

#include "cuda/pinned_allocator.h"
#include "operators/registry.h"

namespace at {
namespace {

cudaPointerAttributes attributesOf(const void* address) {
  cudaPointerAttributes attributes{};
  if (cudaPointerGetAttributes(&attributes, address) != cudaSuccess) cudaGetLastError();
  return attributes;
}

struct CUDAHooks final : CUDAHooksInterface {
  explicit CUDAHooks(CUDAHooksArgs) {}

  void init() const override {
    c10::cuda::device_count_ensure_non_zero();
    cu2cl::pytorch::registerOperators();
  }

#if CU2CL_TORCH_RELEASE >= 207
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return hasCUDA(); }
#endif
  bool hasCUDA() const override { return deviceCount() > 0; }
  bool hasCUDART() const override { return true; }
  long versionCUDART() const override { return CUDART_VERSION; }
  std::string showConfig() const override { return "  - CUDA runtime: cu2cl, on OpenCL\n"; }

  DeviceIndex deviceCount() const override { return c10::cuda::device_count(); }
  int getNumGPUs() const override { return deviceCount(); }
  DeviceIndex getCurrentDevice() const override { return c10::cuda::current_device(); }
  DeviceIndex current_device() const override { return hasCUDA() ? getCurrentDevice() : DeviceIndex{-1}; }
  bool hasPrimaryContext(DeviceIndex device) const override { return c10::cuda::hasPrimaryContext(device); }
  void deviceSynchronize(DeviceIndex device) const override {
    const c10::cuda::CUDAGuard guard(device);
    c10::cuda::device_synchronize();
  }

  const Generator& getDefaultGenerator(DeviceIndex device) const override {
    return cuda::detail::getDefaultCUDAGenerator(device);
  }
  Generator getNewGenerator(DeviceIndex device) const override { return cuda::detail::createCUDAGenerator(device); }

  Allocator* getCUDADeviceAllocator() const override { return cuda::getCUDADeviceAllocator(); }
  Allocator* getPinnedMemoryAllocator() const override { return cu2cl::pytorch::pinnedAllocator(); }
  bool isPinnedPtr(const void* address) const override { return attributesOf(address).type == cudaMemoryTypeHost; }
  Device getDeviceFromPtr(void* address) const override {
    return {kCUDA, static_cast<DeviceIndex>(attributesOf(address).device)};
  }
};

}  // namespace

REGISTER_CUDA_HOOKS(CUDAHooks)

}  // namespace at
