// Elementwise kernels on plain tensors. Inputs broadcast, and a CPU tensor among them is a single number.
#pragma once

#include "launch/layout.h"
#include "launch/support.h"

namespace cu2cl::pytorch {

using kernels::Function;

/// The input in a form that a kernel which calculates in `type` can load.
Input loadableAs(at::ScalarType type, const Input& input);

/// Calculates in `type`, or in `float` for the smaller reals. The output is `bool`, or of that family of types.
void mapInto(const at::Tensor& output, Function function, at::ScalarType type, const Inputs& inputs);
/// The result has `type`, and lies in memory as the first input of its shape does.
at::Tensor map(Function function, at::ScalarType type, const Inputs& inputs);

void convert(const at::Tensor& to, const at::Tensor& from);

}  // namespace cu2cl::pytorch
