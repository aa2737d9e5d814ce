// Turning the runtime's exceptions into CUDA's codes.
#pragma once

#include <functional>

#include "streams/stream.h"

namespace cu2cl::runtime {

/// Also tells the user what a code alone cannot.
cudaError_t codeOfCurrentException();

/// Runs `action`, and gives the code of what it throws.
cudaError_t statusOf(const std::function<void()>& action);

/// `function` is given the device's status, and sees the output of earlier kernels already printed.
void callInOrder(Stream& stream, std::function<void(cudaError_t)> function);

}  // namespace cu2cl::runtime
