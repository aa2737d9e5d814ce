#pragma once

#include "launch/layout.h"
#include "launch/support.h"

namespace cu2cl::pytorch {

using kernels::Reducer;

/// None stands for all.
DimensionSet dimensionsOf(const at::Tensor& tensor, at::IntArrayRef dimensions);

/// The number of elements that go into each result.
int64_t countIn(const at::Tensor& tensor, DimensionSet dimensions);

struct ReductionOptions {
  double factor = 1;
  at::Tensor* places = nullptr;  ///< Set to where each extreme is. Only one dimension may be reduced.
};

/// The first input is a tensor with elements, and the others broadcast to it. The result has `type`, and keeps the
/// reduced dimensions with a size of 1.
at::Tensor reduce(Reducer reducer, at::ScalarType type, const Inputs& inputs, DimensionSet dimensions,
                  const ReductionOptions& options = {});

}  // namespace cu2cl::pytorch
