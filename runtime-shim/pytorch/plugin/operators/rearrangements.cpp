// Operators that count, join, mirror and cut, made of other operators.
#include <ATen/native/Resize.h>
#include <ATen/native/TypeProperties.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>

#include <cmath>

#include "launch/elementwise.h"
#include "launch/reduction.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::DimVector;
using at::Scalar;
using at::Tensor;

Tensor countInto(const Scalar& start, const Scalar& end, const Scalar& step, const Tensor& out) {
  const bool isWhole = start.isIntegral(false) && end.isIntegral(false) && step.isIntegral(false);
  require(out.is_floating_point() || (isWhole && out.scalar_type() != at::kBool));
  // Within this, a double holds the integers exactly.
  constexpr double kLargest = 0x1p52;
  require(std::abs(start.toDouble()) < kLargest && std::abs(end.toDouble()) < kLargest);
  const double count = std::ceil((end.toDouble() - start.toDouble()) / step.toDouble());
  require(count > 0 && count <= INT_MAX && out.numel() == 0);
  mapInto(out.resize_(static_cast<int64_t>(count)), Function::Add, out.scalar_type(), {start, Counter(), step});
  return out;
}

Tensor placesFor(const Tensor& self, int64_t start, int64_t end, int64_t step = 1) {
  return at::arange(start, end, step, self.options().dtype(at::kLong));
}

Tensor join(std::vector<Tensor> parts, int64_t dimension) {
  require(!parts.empty());
  const at::ScalarType type = at::native::result_type(at::TensorList(parts));
  // An empty vector joins a tensor of any shape.
  std::erase_if(parts, [](const Tensor& part) { return part.dim() == 1 && part.numel() == 0; });
  require(!parts.empty() && parts[0].dim() > 0);
  DimVector sizes(parts[0].sizes());
  dimension = at::maybe_wrap_dim(dimension, std::ssize(sizes));
  at::MemoryFormat format = parts[0].suggest_memory_format();
  int64_t length = 0;
  for (const Tensor& part : parts) {
    require(part.dim() == std::ssize(sizes));
    sizes[dimension] = part.size(dimension);
    require(part.sizes() == sizes);
    length += part.size(dimension);
    if (part.suggest_memory_format() != format) format = at::MemoryFormat::Contiguous;
  }
  sizes[dimension] = length;
  Tensor whole = at::empty(sizes, parts[0].options().dtype(type), format);
  int64_t start = 0;
  for (const Tensor& part : parts) {
    whole.narrow(dimension, start, part.size(dimension)).copy_(part);
    start += part.size(dimension);
  }
  return whole;
}

template <bool kIsLower>
Tensor triangle(const Tensor& self, int64_t diagonal) {
  require(self.dim() >= 2 && diagonal == narrow(diagonal));
  const Tensor edges = placesFor(self, diagonal, diagonal + self.size(-2)).unsqueeze(1);
  const Tensor columns = placesFor(self, 0, self.size(-1));
  return map(Function::Select, self.scalar_type(), {kIsLower ? columns.le(edges) : columns.ge(edges), self, 0});
}

template <bool kIsLower>
Tensor cutToTriangle(const Tensor& self, int64_t diagonal) {
  return self.copy_(triangle<kIsLower>(self, diagonal));
}

Tensor flip(const Tensor& self, const DimVector& dimensions) {
  require(self.dim() > 0 && !dimensions.empty());
  const DimensionSet flipped = dimensionsOf(self, dimensions);
  Tensor result = self;
  for (int64_t i = 0; i < self.dim(); ++i) {
    if (flipped[i]) result = result.index_select(i, placesFor(self, self.size(i) - 1, -1, -1));
  }
  return result;
}

Tensor roll(const Tensor& self, const DimVector& shifts, const DimVector& dimensions) {
  require(self.dim() > 0 && !dimensions.empty() && shifts.size() == dimensions.size());
  Tensor result = self;
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    const int64_t cut = -shifts[i] % self.size(dimensions[i]);
    result = at::cat({result.slice(dimensions[i], cut), result.slice(dimensions[i], 0, cut)}, dimensions[i]);
  }
  return result;
}

/// Where each element of a padded dimension comes from. `padding` starts with the last dimension's two ends.
template <bool kReflects>
Tensor sourcesOf(const Tensor& self, const DimVector& padding, int64_t axis) {
  const int64_t last = self.size(-1 - axis) - 1;
  const int64_t before = padding[2 * axis];
  const int64_t after = padding[2 * axis + 1];
  require(before >= 0 && after >= 0 && (!kReflects || std::max(before, after) <= last));
  const Tensor places = placesFor(self, -before, last + 1 + after);
  return kReflects ? places.abs().sub(last).abs().neg().add(last) : places.clamp(0, last);
}

template <bool kReflects, int kAxes>
Tensor pad(const Tensor& self, const DimVector& padding) {
  require(padding.size() == 2 * kAxes && (self.dim() == kAxes + 1 || self.dim() == kAxes + 2));
  Tensor result = self;
  for (int axis = 0; axis < kAxes; ++axis)
    result = result.index_select(-1 - axis, sourcesOf<kReflects>(self, padding, axis));
  return result;
}

template <bool kReflects, int kAxes>
Tensor padBackward(const Tensor& grad, const Tensor& self, const DimVector& padding) {
  require(padding.size() == 2 * kAxes && grad.dim() == self.dim());
  Tensor result = grad;
  for (int axis = 0; axis < kAxes; ++axis) {
    DimVector sizes(result.sizes());
    sizes[self.dim() - 1 - axis] = self.size(-1 - axis);
    result = result.new_zeros(sizes).index_add_(-1 - axis, sourcesOf<kReflects>(self, padding, axis), result);
  }
  return result;
}

template <int kAxes>
void addPadding(Registry& registry) {
  const std::string suffix = c10::str("_pad", kAxes, "d");
  registry.add("reflection" + suffix, pad<true, kAxes>);
  registry.add("replication" + suffix, pad<false, kAxes>);
  registry.add("reflection" + suffix + "_backward", padBackward<true, kAxes>);
  registry.add("replication" + suffix + "_backward", padBackward<false, kAxes>);
}

}  // namespace

void addRearrangements(Registry& registry) {
  registry.add("arange.start_out", countInto);
  registry.add("cat", join);
  registry.add("tril", triangle<true>);
  registry.add("triu", triangle<false>);
  registry.add("tril_", cutToTriangle<true>);
  registry.add("triu_", cutToTriangle<false>);
  registry.add("flip", flip);
  registry.add("roll", roll);
  addPadding<1>(registry);
  addPadding<2>(registry);
  addPadding<3>(registry);
}

}  // namespace cu2cl::pytorch
