// Tensors that broadcast to one shape, made into traversals of as few dimensions as their strides allow.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/util/FunctionRef.h>

#include <bitset>
#include <variant>

#include "kernels/kernels.h"

namespace cu2cl::pytorch {

/// The numbers from 0 up, along the last dimension.
struct Counter {};

using Input = std::variant<at::Tensor, at::Scalar, Counter>;
using Inputs = c10::SmallVector<Input, kernels::kMostOperands>;
using DimensionSet = std::bitset<64>;

class Layout {
 public:
  explicit Layout(at::IntArrayRef sizes);

  void add(const Input& input);

  /// Follows the memory of the first operand. What one launch cannot hold comes in parts.
  void forEachPart(c10::function_ref<void(const kernels::Traversal&)> visit) const;

  /// Follows the memory of the second operand, with the reduced dimensions first. Declines what one launch cannot hold.
  void describe(kernels::Reduction& reduction, DimensionSet reduced) const;

 private:
  struct Dimension {
    int64_t size;
    bool isReduced = false;
    std::array<int64_t, kernels::kMostOperands> strides{};
  };
  struct Array {
    kernels::Operand operand;
    int64_t elementBytes = 0;
  };

  void simplify(std::size_t leader);
  bool continues(const Dimension& inner, const Dimension& outer) const;
  bool fitsOneLaunch() const;
  Layout sliceOfSlowest(int64_t start, int64_t end) const;
  kernels::Traversal traversal() const;

  c10::SmallVector<Dimension, kernels::kMostDimensions> dimensions_;
  c10::SmallVector<Array, kernels::kMostOperands> arrays_;
};

}  // namespace cu2cl::pytorch
