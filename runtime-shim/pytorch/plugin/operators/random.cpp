// The common distributions, from the CUDA generator's own sequence on every device.
#include <ATen/MemoryOverlap.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/native_dropout_backward.h>
#include <ATen/ops/ones_like.h>

#include <cfloat>

#include "cuda/generator.h"
#include "launch/elementwise.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::Tensor;
using kernels::Distribution;
using OptionalGenerator = std::optional<at::Generator>;

template <Distribution kDistribution>
Tensor draw(const Tensor& self, double first, double second, const OptionalGenerator& given) {
  requireReals({self});
  require(at::has_internal_overlap(self) != at::MemOverlap::Yes && std::abs(second - first) < FLT_MAX);
  require(kDistribution == Distribution::Uniform ? first <= second : second >= 0);
  const Tensor dense = self.is_non_overlapping_and_dense() ? self : at::empty_like(self);
  const kernels::Draw draw{kDistribution, *typeOf(self.scalar_type()), dense.data_ptr(), dense.numel(), first, second};
  const auto [seed, offset] = reservePhiloxSteps(given, kernels::philoxStepsOf(draw));
  launch(kernels::draw, draw, seed, offset);
  return self.copy_(dense);
}

Tensor bernoulli(const Tensor& self, double chance, const OptionalGenerator& generator) {
  require(chance >= 0 && chance <= 1);
  return self.copy_(draw<Distribution::Uniform>(at::empty_like(self, at::kFloat), 0, 1, generator).lt(chance));
}

Tensor dropoutBackward(const Tensor& grad, const Tensor& mask, double scale) {
  requireReals({grad});
  require(mask.scalar_type() == at::kBool);
  return map(Function::ScaledProduct, grad.scalar_type(), {grad, mask, scale});
}

/// It takes no generator, so its kernel for the CPU would draw on the CPU's.
Results dropout(const Call& call) {
  const Tensor& self = call.arguments[0].toTensor();
  const double kept = 1 - call.arguments[1].toDouble();
  if (call.arguments[2].toOptional<bool>() == false) return {self.clone(), at::ones_like(self, at::kBool)};
  const Tensor mask = at::empty_like(self, at::kBool).bernoulli_(kept);
  return {at::native_dropout_backward(self, mask, kept == 0 ? 0 : 1 / kept), mask};
}

}  // namespace

void addRandom(Registry& registry) {
  registry.add("uniform_", draw<Distribution::Uniform>);
  registry.add("normal_", draw<Distribution::Normal>);
  registry.add("bernoulli_.float", bernoulli);
  registry.add("native_dropout", dropout);
  registry.add("native_dropout_backward", dropoutBackward);
}

}  // namespace cu2cl::pytorch
