#pragma once

#include <ATen/core/Generator.h>

namespace cu2cl::pytorch {

/// Returns the seed and the offset of the given CUDA generator, or of the current device's, and moves that offset on.
std::pair<uint64_t, uint64_t> reservePhiloxSteps(const std::optional<at::Generator>& given, uint64_t steps);

}  // namespace cu2cl::pytorch
