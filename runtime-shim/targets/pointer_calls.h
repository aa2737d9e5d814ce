// The calls on memory that has addresses: those of SVM, or their twins in the extension for unified shared memory.
#pragma once

#include "opencl/api.h"

namespace cu2cl::targets {

struct PointerCalls {
  decltype(opencl::Api::SetKernelArgSVMPointer) setArgument;
  decltype(opencl::Api::EnqueueSVMMemcpy) copy;
  decltype(opencl::Api::EnqueueSVMMemFill) fill;

  // Only for unified shared memory.
  opencl::Function<clDeviceMemAllocINTEL_fn> allocateOnDevice{"clDeviceMemAllocINTEL"};
  opencl::Function<clHostMemAllocINTEL_fn> allocateOnHost{"clHostMemAllocINTEL"};
  opencl::Function<clMemBlockingFreeINTEL_fn> free{"clMemBlockingFreeINTEL"};

  static PointerCalls ofSvm();
  /// Throws if the platform lacks one.
  static PointerCalls ofUsm(cl_platform_id platform);
};

/// Lets a kernel follow pointers into any unified shared memory.
void allowIndirectAccess(cl_kernel kernel);

}  // namespace cu2cl::targets
