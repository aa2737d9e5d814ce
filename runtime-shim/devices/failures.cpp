#include "devices/failures.h"

#include "common/error.h"
#include "devices/devices.h"

namespace cu2cl::runtime {

cudaError_t codeOfCurrentException() {
  try {
    throw;
  } catch (const Error& error) {
    return error.code;
  } catch (const opencl::Error& error) {
    if (Context* context = startedContext()) return context->explain(error);
    report(std::string("cannot start the device: ") + error.what());
    return cudaErrorDevicesUnavailable;
  } catch (const std::bad_alloc&) {
    return cudaErrorMemoryAllocation;
  } catch (const std::exception& error) {
    report(std::string("internal error: ") + error.what());
    return cudaErrorUnknown;
  }
}

cudaError_t statusOf(const std::function<void()>& action) {
  try {
    action();
    return cudaSuccess;
  } catch (...) {
    return codeOfCurrentException();
  }
}

void callInOrder(Stream& stream, std::function<void(cudaError_t)> function) {
  stream.callOnHost(
      [&context = stream.context(), function = std::move(function)] { function(statusOf([&] { context.settle(); })); });
}

}  // namespace cu2cl::runtime
