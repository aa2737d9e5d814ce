// Upsampling and average pooling, an axis at a time.
#include <ATen/OpMathType.h>
#include <c10/util/accumulate.h>

#include "operators/registry.h"
#include "operators/windows.h"

namespace cu2cl::pytorch {
namespace {

using at::DimVector;
using at::Tensor;
using kernels::Filter;
/// One for each of a tensor's last dimensions.
using Passes = c10::SmallVector<kernels::Resampling, 3>;

Tensor resampleAlong(int64_t dimension, const Tensor& source, kernels::Resampling pass, bool isBackward) {
  require(source.size(dimension) == (isBackward ? pass.axis.output : pass.axis.input) && pass.axis.output > 0);
  DimVector sizes(source.sizes());
  sizes[dimension] = isBackward ? pass.axis.input : pass.axis.output;
  require(source.numel() <= INT_MAX && c10::multiply_integers(sizes) <= INT_MAX);
  pass.type = *typeOf(source.scalar_type());
  pass.outer = narrow(c10::multiply_integers(source.sizes().slice(0, dimension)));
  pass.inner = narrow(c10::multiply_integers(source.sizes().slice(dimension + 1)));
  Tensor result = source.new_empty(sizes);
  if (isBackward) {
    launch(kernels::resampleBackward, pass, result.zero_().data_ptr(), source.const_data_ptr());
  } else {
    launch(kernels::resample, pass, source.const_data_ptr(), result.data_ptr());
  }
  return result;
}

Tensor resample(const Tensor& source, const Passes& passes, bool isBackward) {
  requireReals({source});
  if (isBackward) requireAnyOrder();
  int64_t dimension = source.dim() - std::ssize(passes);
  require(dimension == 1 || dimension == 2);
  const at::MemoryFormat format = dimension == 2 ? source.suggest_memory_format() : at::MemoryFormat::Contiguous;
  Tensor result = source.to(at::toOpMathType(source.scalar_type())).contiguous();
  for (const kernels::Resampling& pass : passes) result = resampleAlong(dimension++, result, pass, isBackward);
  return result.to(source.dtype()).contiguous(format);
}

at::IntArrayRef lastOf(at::IntArrayRef sizes, std::size_t count) {
  require(sizes.size() > count);
  return sizes.slice(sizes.size() - count);
}

kernels::Resampling passBetween(Filter filter, int64_t input, int64_t output) {
  return {.filter = filter, .axis = {.input = narrow(input), .output = narrow(output)}};
}

/// Its arguments are a tensor, the output's lengths, for a gradient the input's sizes, for some filters whether corners
/// are aligned, and a scale for each axis.
Results upsample(Filter filter, bool isBackward, const Call& call) {
  const Tensor& source = call.arguments[0].toTensor();
  const DimVector lengths = call.arguments[1].toDimVector();
  const DimVector inputSizes = isBackward ? call.arguments[2].toDimVector() : DimVector(source.sizes());
  Arguments rest = call.arguments.slice(isBackward ? 3 : 2);
  const bool alignsCorners = rest.front().isBool() && rest.front().toBool();
  if (rest.front().isBool()) rest = rest.slice(1);
  require(inputSizes.size() == lengths.size() + 2 && rest.size() >= lengths.size());
  Passes passes;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    const auto input = static_cast<double>(inputSizes[2 + axis]);
    const auto output = static_cast<double>(lengths[axis]);
    const double factor = rest[axis].toOptional<double>().value_or(0);
    kernels::Resampling& pass = passes.emplace_back(passBetween(filter, inputSizes[2 + axis], lengths[axis]));
    pass.alignsCorners = alignsCorners;
    pass.scale = factor > 0 ? 1 / factor : input / output;
    if (alignsCorners) pass.scale = output > 1 ? (input - 1) / (output - 1) : 0;
    if (input == output) pass.scale = 1;
  }
  return {resample(source, passes, isBackward)};
}

Passes adaptivePasses(at::IntArrayRef inputSizes, at::IntArrayRef lengths) {
  const at::IntArrayRef inputs = lastOf(inputSizes, lengths.size());
  Passes passes;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis)
    passes.push_back(passBetween(Filter::AdaptiveAverage, inputs[axis], lengths[axis]));
  return passes;
}

template <int kAxes>
Tensor adaptiveAverage(const Tensor& self, const DimVector& lengths) {
  require(lengths.size() == kAxes);
  return resample(self, adaptivePasses(self.sizes(), lengths), false);
}

template <int kAxes>
Tensor adaptiveAverageBackward(const Tensor& grad, const Tensor& self) {
  return resample(grad, adaptivePasses(self.sizes(), lastOf(grad.sizes(), kAxes)), true);
}

/// With an undefined `grad`, it pools.
template <int kAxes>
Tensor averageBackward(const Tensor& grad, const Tensor& self, const DimVector& kernel, const DimVector& stride,
                       const DimVector& padding, bool roundsUp, bool countsPadding, std::optional<int64_t> divisor) {
  require(!divisor);
  constexpr int64_t kDilation = 1;
  const WindowShape shape{kernel, stride.empty() ? kernel : stride, padding, kDilation};
  Passes passes;
  for (int axis = 0; axis < kAxes; ++axis) {
    const kernels::WindowAxis windows = shape.over(lastOf(self.sizes(), kAxes), axis, roundsUp);
    require(windows.padding <= windows.kernel / 2 && windows.kernel <= windows.input);
    passes.push_back({.filter = Filter::Average, .axis = windows, .countsPadding = countsPadding});
  }
  return resample(grad.defined() ? grad : self, passes, grad.defined());
}

template <int kAxes>
Tensor average(const Tensor& self, const DimVector& kernel, const DimVector& stride, const DimVector& padding,
               bool roundsUp, bool countsPadding, std::optional<int64_t> divisor) {
  return averageBackward<kAxes>({}, self, kernel, stride, padding, roundsUp, countsPadding, divisor);
}

constexpr std::pair<const char*, Filter> kUpsamplings[] = {
    {"upsample_nearest1d", Filter::Nearest},
    {"upsample_nearest2d", Filter::Nearest},
    {"upsample_nearest3d", Filter::Nearest},
    {"_upsample_nearest_exact1d", Filter::NearestExact},
    {"_upsample_nearest_exact2d", Filter::NearestExact},
    {"_upsample_nearest_exact3d", Filter::NearestExact},
    {"upsample_linear1d", Filter::Linear},
    {"upsample_bilinear2d", Filter::Linear},
    {"upsample_trilinear3d", Filter::Linear},
    {"upsample_bicubic2d", Filter::Cubic},
};

}  // namespace

void addResampling(Registry& registry) {
  for (const auto& [name, filter] : kUpsamplings) {
    registry.add(name, std::bind_front(upsample, filter, false));
    registry.add(std::string(name) + "_backward", std::bind_front(upsample, filter, true));
  }
  registry.add("avg_pool2d", average<2>);
  registry.add("avg_pool3d", average<3>);
  registry.add("avg_pool2d_backward", averageBackward<2>);
  registry.add("avg_pool3d_backward", averageBackward<3>);
  registry.add("_adaptive_avg_pool2d", adaptiveAverage<2>);
  registry.add("_adaptive_avg_pool3d", adaptiveAverage<3>);
  registry.add("_adaptive_avg_pool2d_backward", adaptiveAverageBackward<2>);
  registry.add("_adaptive_avg_pool3d_backward", adaptiveAverageBackward<3>);
}

}  // namespace cu2cl::pytorch
