// The functions of c10::cuda and at::cuda that concern devices and errors.
#include "cuda/devices.h"

#include <ATen/cuda/CUDAContextLight.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/impl/CUDAGuardImpl.h>
#include <cu2cl/opencl_interop.h>
#include <cu2cl_torch/release.h>
#include <unistd.h>

#include <vector>

namespace cu2cl::pytorch {

c10::DeviceIndex resolveDevice(c10::DeviceIndex device) {
  if (device < 0) return c10::cuda::current_device();
  TORCH_CHECK(device < c10::cuda::device_count(), "CUDA error: invalid device ordinal");
  return device;
}

bool deviceIsHost() {
  static const bool isHost = [] {
    int answer = 0;
    C10_CUDA_CHECK(cu2clDeviceIsHost(&answer));
    return answer != 0;
  }();
  return isHost;
}

}  // namespace cu2cl::pytorch

namespace c10::cuda {

static const pid_t kLoadingProcess = getpid();

#if CU2CL_TORCH_RELEASE >= 214
// It collects the log of CUDA's driver. Our runtime prints its own reasons.
CUDAErrorLogCapture::CUDAErrorLogCapture() noexcept = default;

void c10_cuda_check_implementation(int32_t code, const char* file, const char* function, uint32_t line, bool,
                                   CUDAErrorLogCapture*) {
#elif CU2CL_TORCH_RELEASE >= 210
void c10_cuda_check_implementation(int32_t code, const char* file, const char* function, uint32_t line, bool) {
#else
void c10_cuda_check_implementation(int32_t code, const char* file, const char* function, int line, bool) {
#endif
  if (code == cudaSuccess) return;
  cudaGetLastError();
  TORCH_CHECK(code != cudaErrorInitializationError || getpid() == kLoadingProcess,
              "Cannot re-initialize CUDA in forked subprocess. Use the 'spawn' start method of multiprocessing");
  const SourceLocation place{function, file, static_cast<uint32_t>(line)};
  const std::string message = c10::str("CUDA error: ", cudaGetErrorString(static_cast<cudaError_t>(code)));
#if CU2CL_TORCH_RELEASE >= 208
  throw AcceleratorError(place, code, message);
#else
  throw Error(place, message);
#endif
}

DeviceIndex device_count() noexcept {
  static const int count = [] {
    int found = 0;
    if (cudaGetDeviceCount(&found) != cudaSuccess) cudaGetLastError();
    return found;
  }();
  return static_cast<DeviceIndex>(count);
}

DeviceIndex device_count_ensure_non_zero() {
  TORCH_CHECK(device_count() > 0, "No CUDA GPUs are available: `cu2cl --devices` lists the OpenCL devices");
  return device_count();
}

cudaError_t GetDeviceCount(int* count) { return cudaGetDeviceCount(count); }

cudaError_t GetDevice(DeviceIndex* device) {
  int current = 0;
  const cudaError_t status = cudaGetDevice(&current);
  *device = static_cast<DeviceIndex>(current);
  return status;
}

DeviceIndex current_device() {
  DeviceIndex device = 0;
  C10_CUDA_CHECK(GetDevice(&device));
  return device;
}

#if CU2CL_TORCH_RELEASE >= 208
cudaError_t SetDevice(DeviceIndex device, bool) { return cudaSetDevice(device); }
void set_device(DeviceIndex device, bool) { C10_CUDA_CHECK(cudaSetDevice(device)); }
#else
cudaError_t SetDevice(DeviceIndex device) { return cudaSetDevice(device); }
void set_device(DeviceIndex device) { C10_CUDA_CHECK(cudaSetDevice(device)); }
#endif

cudaError_t MaybeSetDevice(DeviceIndex device) { return cudaSetDevice(device); }

DeviceIndex ExchangeDevice(DeviceIndex device) {
  const DeviceIndex previous = current_device();
  if (device != previous) set_device(device);
  return previous;
}

DeviceIndex MaybeExchangeDevice(DeviceIndex device) { return ExchangeDevice(device); }

void device_synchronize() { C10_CUDA_CHECK(cudaDeviceSynchronize()); }

void warn_or_error_on_sync() {
  constexpr const char* kMessage = "called a synchronizing CUDA operation";
  const SyncDebugMode mode = warning_state().get_sync_debug_mode();
  TORCH_CHECK(mode != SyncDebugMode::L_ERROR, kMessage);
  if (mode != SyncDebugMode::L_WARN) return;
  TORCH_WARN(kMessage);
}

bool hasPrimaryContext(DeviceIndex device) {
  unsigned flags = 0;
  int isActive = 0;
  return cuDevicePrimaryCtxGetState(device, &flags, &isActive) == CUDA_SUCCESS && isActive != 0;
}

C10_REGISTER_GUARD_IMPL(CUDA, impl::CUDAGuardImpl);

}  // namespace c10::cuda

namespace at::cuda {

cudaDeviceProp* getDeviceProperties(c10::DeviceIndex device) {
  static std::vector<cudaDeviceProp> properties = [] {
    std::vector<cudaDeviceProp> all(c10::cuda::device_count());
    for (std::size_t i = 0; i < all.size(); ++i) C10_CUDA_CHECK(cudaGetDeviceProperties(&all[i], static_cast<int>(i)));
    return all;
  }();
  return &properties[cu2cl::pytorch::resolveDevice(device)];
}

cudaDeviceProp* getCurrentDeviceProperties() { return getDeviceProperties(-1); }

int warp_size() { return getCurrentDeviceProperties()->warpSize; }

bool canDeviceAccessPeer(c10::DeviceIndex device, c10::DeviceIndex peer) {
  int answer = 0;
  C10_CUDA_CHECK(cudaDeviceCanAccessPeer(&answer, device, peer));
  return answer != 0;
}

}  // namespace at::cuda
