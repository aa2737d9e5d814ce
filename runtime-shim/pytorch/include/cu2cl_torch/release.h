#pragma once

#include <torch/csrc/api/include/torch/version.h>

/// 213 for PyTorch 2.13.
#define CU2CL_TORCH_RELEASE (TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR)
