#include "targets/pointer_calls.h"

namespace cu2cl::targets {

using opencl::cl;

PointerCalls PointerCalls::ofSvm() {
  return {cl().SetKernelArgSVMPointer, cl().EnqueueSVMMemcpy, cl().EnqueueSVMMemFill};
}

PointerCalls PointerCalls::ofUsm(cl_platform_id platform) {
  PointerCalls calls = {{"clSetKernelArgMemPointerINTEL"}, {"clEnqueueMemcpyINTEL"}, {"clEnqueueMemFillINTEL"}};
  const auto find = [&]<class Pointer>(opencl::Function<Pointer>& function) {
    void* address = cl().GetExtensionFunctionAddressForPlatform.unchecked(platform, function.name);
    function.check(address ? CL_SUCCESS : CL_INVALID_OPERATION);
    function.unchecked = reinterpret_cast<Pointer>(address);
  };
  find(calls.setArgument);
  find(calls.copy);
  find(calls.fill);
  find(calls.allocateOnDevice);
  find(calls.allocateOnHost);
  find(calls.free);
  return calls;
}

void allowIndirectAccess(cl_kernel kernel) {
  constexpr cl_bool kYes = CL_TRUE;
  cl().SetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, sizeof kYes, &kYes);
  cl().SetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL, sizeof kYes, &kYes);
}

}  // namespace cu2cl::targets
