// The old name of this header.
#pragma once

#include <ATen/cuda/Atomic.cuh>
