// With CU2CL_TORCH_FALLBACKS=1, the operators that ran on the host are listed at exit.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include <chrono>

namespace cu2cl::pytorch {

/// Counts its lifetime as a call of the operator.
class FallbackTimer {
 public:
  explicit FallbackTimer(const c10::OperatorHandle& op) : op_(op) {}
  FallbackTimer(const FallbackTimer&) = delete;
  FallbackTimer& operator=(const FallbackTimer&) = delete;
  ~FallbackTimer();

 private:
  const c10::OperatorHandle& op_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace cu2cl::pytorch
