// The OpenCL entry points. They are found at run time, so that a program starts on a machine with no OpenCL.
#pragma once

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <stdexcept>
#include <string>

namespace cu2cl::opencl {

/// The meaning of an error code in words, followed by its name.
std::string describe(cl_int code);

class Error : public std::runtime_error {
 public:
  Error(const char* call, cl_int code)
      : std::runtime_error(std::string(call) + " failed: " + describe(code)), code_(code) {}
  cl_int code() const { return code_; }

 private:
  cl_int code_;
};

template <class Pointer>
struct Function {
  const char* name;
  Pointer unchecked = nullptr;

  /// Calls a function that returns a status, and throws if it fails.
  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    check(unchecked(arguments...));
  }

  /// Calls a function that has its status as the last parameter, and throws if it fails.
  template <class... Arguments>
  auto create(Arguments... arguments) const {
    cl_int status = CL_SUCCESS;
    auto result = unchecked(arguments..., &status);
    check(status);
    return result;
  }

  void check(cl_int status) const {
    if (status != CL_SUCCESS) throw Error(name, status);
  }
};

// clang-format off
#define CU2CL_OPENCL_FUNCTIONS(X) \
  X(BuildProgram) X(CreateBuffer) X(CreateCommandQueue) X(CreateContext) X(CreateKernel) X(CreateProgramWithBinary) \
  X(CreateProgramWithSource) X(CreateUserEvent) X(EnqueueBarrierWithWaitList) X(EnqueueCopyBuffer) \
  X(EnqueueCopyBufferRect) X(EnqueueFillBuffer) X(EnqueueMapBuffer) X(EnqueueMarkerWithWaitList) \
  X(EnqueueNDRangeKernel) X(EnqueueReadBuffer) X(EnqueueReadBufferRect) X(EnqueueSVMMap) X(EnqueueSVMMemcpy) \
  X(EnqueueSVMMemFill) X(EnqueueSVMUnmap) \
  X(EnqueueUnmapMemObject) X(EnqueueWriteBuffer) X(EnqueueWriteBufferRect) X(Finish) X(Flush) X(GetDeviceIDs) \
  X(GetDeviceInfo) X(GetEventInfo) X(GetEventProfilingInfo) X(GetExtensionFunctionAddressForPlatform) \
  X(GetKernelInfo) X(GetKernelWorkGroupInfo) X(GetPlatformIDs) \
  X(GetPlatformInfo) X(GetProgramBuildInfo) X(GetProgramInfo) X(ReleaseCommandQueue) X(ReleaseContext) \
  X(ReleaseEvent) X(ReleaseKernel) X(ReleaseMemObject) X(ReleaseProgram) X(SetKernelArg) X(SetKernelArgSVMPointer) \
  X(SetKernelExecInfo) X(SetUserEventStatus) X(SVMAlloc) X(SVMFree) X(WaitForEvents)
// clang-format on

struct Api {
#define CU2CL_MEMBER(name) Function<decltype(&cl##name)> name{"cl" #name};
  CU2CL_OPENCL_FUNCTIONS(CU2CL_MEMBER)
#undef CU2CL_MEMBER

  /// No function may be called if this is false.
  bool loaded = false;
};

const Api& cl();

/// If that driver has a GPU that can be used, `cl` will call it directly, and so know of no other. Must precede any
/// call of `cl`.
void bypassLoaderIfHasGpu(const std::string& library);

}  // namespace cu2cl::opencl
