// Registering, launching and asking about kernels.
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "api/runtime/graphs.h"
#include "cu2cl/registration.h"
#include "launch/launch.h"
#include "loader/attach.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

/// It has no destructor, so that static destructors can still launch. A configuration is left behind when evaluating
/// the arguments throws, so a full stack forgets its oldest.
class ConfigurationStack {
 public:
  void push(const cudaLaunchConfig_t& configuration) {
    entries_[++top_ % entries_.size()] = configuration;
    depth_ = std::min(depth_ + 1, entries_.size());
  }

  cudaLaunchConfig_t pop() {
    require(depth_ > 0, cudaErrorMissingConfiguration);
    --depth_;
    return entries_[top_-- % entries_.size()];
  }

 private:
  std::array<cudaLaunchConfig_t, 64> entries_{};
  std::size_t top_ = 0;
  std::size_t depth_ = 0;
};

thread_local ConfigurationStack configurations;

Module* moduleOf(cu2clModule* handle) { return reinterpret_cast<Module*>(handle); }

Function functionOf(const void* stub) { return currentContext().launcher().functionAt(stub); }

/// As in CUDA, what fits in registers does not count, and neither does the stack of a recursion.
std::size_t localBytesOf(const cu2cl::format::Kernel& kernel) {
  constexpr std::size_t kAllRegisters = 1024;
  return kernel.callStacks == 0 && kernel.privateBytes > kAllRegisters ? kernel.privateBytes : 0;
}

[[noreturn]] void refuseClusters() {
  report("there is no support for thread-block clusters");
  throw Error{cudaErrorNotSupported};
}

}  // namespace

void cu2cl::api::applyAttribute(graph::Kernel& kernel, const cudaLaunchAttribute& attribute) {
  switch (attribute.id) {
  case cudaLaunchAttributeCooperative: kernel.shape.isCooperative = attribute.val.cooperative != 0; break;
  case cudaLaunchAttributeClusterDimension:
    if (const auto [x, y, z] = attribute.val.clusterDim; x > 1 || y > 1 || z > 1) refuseClusters();
    break;
  case cudaLaunchAttributeIgnore:
  case cudaLaunchAttributeClusterSchedulingPolicyPreference:
  case cudaLaunchAttributePreferredClusterDimension:
  case cudaLaunchAttributePreferredSharedMemoryCarveout:
  case cudaLaunchAttributeMemSyncDomain:
  case cudaLaunchAttributeMemSyncDomainMap:
  case cudaLaunchAttributePriority:
  case cudaLaunchAttributeAccessPolicyWindow:
  case cudaLaunchAttributeProgrammaticStreamSerialization: break;
  default: throw Error{cudaErrorNotSupported};
  }
}

unsigned cu2clAttach(const void* client) {
  admitClient(client);
  return cu2cl::loader::kRevision;
}

cu2clModule* cu2clRegisterModule(const char* description, const char* source, const char* scheduledSource) {
  admitClient(description);
  return reinterpret_cast<cu2clModule*>(registry().addModule(Module::Texts{description, source, scheduledSource}));
}

cu2clModule* cu2clRegisterArchive(const void* bytes, size_t size) {
  admitClient(bytes);
  return reinterpret_cast<cu2clModule*>(
      registry().addModule(Module::ArchiveBytes(static_cast<const char*>(bytes), size)));
}

void cu2clDeferModule(cu2clModule* module) { registry().deferModule(moduleOf(module)); }

void cu2clUnregisterModule(cu2clModule* module) {
  // A library's managed variables go with it.
  if (registry().hasManagedStorage(moduleOf(module))) finishAllQuietly();
  registry().removeModule(moduleOf(module));
}

void cu2clRegisterKernel(cu2clModule* module, const void* stub, const char* key) {
  registry().addKernel(moduleOf(module), stub, key);
}

void cu2clDeclareSignature(const void* stub, const char* signature) { registry().addSignature(stub, signature); }

void cu2clRegisterVariable(cu2clModule* module, const void* shadow, const char* key) {
  registry().addVariable(moduleOf(module), shadow, key);
}

void cu2clRegisterManagedVariable(cu2clModule* module, void* storage, size_t size, const char* key) {
  registry().addManagedVariable(moduleOf(module), storage, size, key);
}

void cu2clPushConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  configurations.push({grid, block, sharedBytes, stream});
}

void cu2clLaunch(const void* stub, void** arguments) {
  enter([&] {
    const cudaLaunchConfig_t configuration = configurations.pop();
    // The program has no code to look at, and a kernel that is silently skipped gives a wrong result.
    if (cudaLaunchKernelExC(&configuration, stub, arguments) == cudaErrorInvalidDeviceFunction)
      report("a kernel was launched whose device code is not in the program");
  });
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                             cudaStream_t stream) {
  const cudaLaunchConfig_t configuration = {grid, block, sharedBytes, stream};
  return cudaLaunchKernelExC(&configuration, kernel, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                                        cudaStream_t stream) {
  cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative, {.cooperative = 1}};
  const cudaLaunchConfig_t configuration = {grid, block, sharedBytes, stream, &attribute, 1};
  return cudaLaunchKernelExC(&configuration, kernel, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* configuration, const void* kernel, void** arguments) {
  return enter([&] {
    const cudaLaunchConfig_t& wanted = out(configuration);
    require(wanted.attrs || wanted.numAttrs == 0);
    cu2cl::graph::Kernel launch{
        kernel, {wanted.gridDim, wanted.blockDim, wanted.dynamicSmemBytes}, arguments, currentOrdinal()};
    for (const cudaLaunchAttribute& attribute : std::span(wanted.attrs, wanted.numAttrs))
      applyAttribute(launch, attribute);
    const std::shared_ptr<Stream> stream = anyStreamOf(wanted.stream);
    require(stream->context().ordinal() == launch.ordinal, cudaErrorInvalidResourceHandle);
    perform(*stream, launch);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return enter([&] {
    const Function function = functionOf(kernel);
    const cudaDeviceProp device = deviceAt(currentOrdinal()).reportedProperties();
    // CUB picks its kernels by `ptxVersion`, which is what the source was compiled for and not what the device is.
    const int compiledFor = static_cast<int>(registry().kernelAt(kernel).module->description().architecture / 10);
    out(attributes) = {.sharedSizeBytes = function.kernel.described().staticSharedBytes,
                       .localSizeBytes = localBytesOf(function.kernel.described()),
                       .maxThreadsPerBlock = function.kernel.maxThreads(),
                       .numRegs = function.kernel.registers(),
                       .ptxVersion = compiledFor != 0 ? compiledFor : 10 * device.major + device.minor,
                       .binaryVersion = 10 * device.major + device.minor,
                       .maxDynamicSharedSizeBytes = function.kernel.maxDynamicSharedBytes,
                       .preferredShmemCarveout = function.kernel.preferredCarveout};
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return enter([&] {
    const Function function = functionOf(kernel);
    if (attribute >= cudaFuncAttributeClusterDimMustBeSet &&
        attribute <= cudaFuncAttributeClusterSchedulingPolicyPreference)
      refuseClusters();
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
      const std::size_t total = std::size_t{function.kernel.described().staticSharedBytes} + value;
      require(value >= 0 && total <= currentContext().properties().sharedMemPerBlockOptin);
      function.kernel.maxDynamicSharedBytes = value;
    } else {
      require(attribute == cudaFuncAttributePreferredSharedMemoryCarveout);
      require(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
      function.kernel.preferredCarveout = value;
    }
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache preference) {
  return enter([&] {
    functionOf(kernel);
    require(static_cast<unsigned>(preference) <= cudaFuncCachePreferEqual);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig bankSize) {
  return enter([&] {
    functionOf(kernel);
    require(static_cast<unsigned>(bankSize) <= cudaSharedMemBankSizeEightByte);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int blockSize,
                                                          size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, blockSize, sharedBytes,
                                                                cudaOccupancyDefault);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int blockSize,
                                                                   size_t sharedBytes, unsigned flags) {
  return enter([&] {
    const Function function = functionOf(kernel);
    require(blockSize > 0 && flags <= cudaOccupancyDisableCachingOverride);
    out(blocks) = occupancyOf(function.kernel, blockSize, sharedBytes, currentContext());
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* sharedBytes, const void* kernel, int blocks,
                                                      int blockSize) {
  return enter([&] {
    const Function function = functionOf(kernel);
    const auto fits = [&](int bytes) {
      return std::cmp_greater_equal(occupancyOf(function.kernel, blockSize, bytes, currentContext()), blocks);
    };
    require(blocks > 0 && blockSize > 0 && fits(0));
    out(sharedBytes) =
        *std::ranges::partition_point(std::views::iota(0, function.kernel.maxDynamicSharedBytes + 1), fits) - 1;
  });
}

cudaError_t cudaFuncGetName(const char** name, const void* kernel) {
  return enter([&] { out(name) = registry().kernelAt(kernel).declared().key.c_str(); });
}
