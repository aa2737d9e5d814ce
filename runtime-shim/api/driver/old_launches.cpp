// The launches of CUDA 3, whose shape and arguments are kept with the function.
#include <cstring>
#include <functional>

#include "api/driver/entry.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

constexpr std::size_t kMostArgumentBytes = 32764;

struct Setup {
  dim3 block;
  unsigned sharedBytes = 0;
  std::vector<std::byte> arguments;
  std::size_t size = 0;
};

CUresult withSetup(CUfunction function, const std::function<void(Setup&)>& use) {
  static std::mutex& mutex = *new std::mutex;
  static auto& setups = *new std::map<CUfunction, Setup>;
  return enter([&] {
    registry().kernelAt(function);
    const std::lock_guard lock(mutex);
    use(setups[function]);
  });
}

}  // namespace

CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z) {
  return withSetup(function, [&](Setup& setup) { setup.block = dim3(x, y, z); });
}

CUresult cuFuncSetSharedSize(CUfunction function, unsigned bytes) {
  return withSetup(function, [&](Setup& setup) { setup.sharedBytes = bytes; });
}

CUresult cuParamSetSize(CUfunction function, unsigned size) {
  return withSetup(function, [&](Setup& setup) {
    require(size <= kMostArgumentBytes);
    setup.size = size;
  });
}

CUresult cuParamSeti(CUfunction function, int offset, unsigned value) {
  return cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cuParamSetf(CUfunction function, int offset, float value) {
  return cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cuParamSetv(CUfunction function, int offset, void* bytes, unsigned size) {
  return withSetup(function, [&](Setup& setup) {
    const std::size_t end = static_cast<std::size_t>(offset) + size;
    require(bytes != nullptr && offset >= 0 && end <= kMostArgumentBytes);
    setup.arguments.resize(std::max(setup.arguments.size(), end));
    std::memcpy(setup.arguments.data() + offset, bytes, size);
  });
}

CUresult cuLaunch(CUfunction function) { return cuLaunchGrid(function, 1, 1); }

CUresult cuLaunchGrid(CUfunction function, int width, int height) {
  return cuLaunchGridAsync(function, width, height, nullptr);
}

CUresult cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream) {
  Setup setup;
  if (const CUresult result = withSetup(function, [&](const Setup& kept) { setup = kept; })) return result;
  setup.arguments.resize(setup.size);
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, setup.arguments.data(), CU_LAUNCH_PARAM_BUFFER_SIZE, &setup.size,
                   CU_LAUNCH_PARAM_END};
  return cuLaunchKernel(function, width, height, 1, setup.block.x, setup.block.y, setup.block.z, setup.sharedBytes,
                        stream, nullptr, setup.size > 0 ? extra : nullptr);
}
