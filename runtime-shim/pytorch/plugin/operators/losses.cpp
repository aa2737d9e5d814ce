// The losses that PyTorch does not make of other operators.
#include <ATen/OpMathType.h>
#include <ATen/core/Reduction.h>

#include "launch/elementwise.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::Tensor;

Tensor lossOf(Function function, const Inputs& inputs, int64_t reduction) {
  const auto& self = std::get<Tensor>(inputs[0]);
  requireReals({self, std::get<Tensor>(inputs[1])});
  if (reduction == at::Reduction::None) return map(function, self.scalar_type(), inputs);
  const Tensor losses = map(function, at::toOpMathType(self.scalar_type()), inputs);
  return (reduction == at::Reduction::Mean ? losses.mean() : losses.sum()).to(self.dtype());
}

double shareOfElement(const Tensor& self, int64_t reduction) {
  return reduction == at::Reduction::Mean ? 1.0 / self.numel() : 1;
}

Input orOne(const Tensor& weight) { return weight.defined() ? Input(weight) : Input(1); }

Tensor squaredError(const Tensor& self, const Tensor& target, int64_t reduction) {
  return lossOf(Function::SquaredDifference, {self, target}, reduction);
}

Tensor squaredErrorBackward(const Tensor& grad, const Tensor& self, const Tensor& target, int64_t reduction) {
  requireReals({grad, self, target});
  return map(Function::MseGradient, self.scalar_type(), {grad, self, target, shareOfElement(self, reduction)});
}

/// Huber's loss is the smooth L1 loss times `beta`.
template <bool kIsHuber>
Tensor smoothL1(const Tensor& self, const Tensor& target, int64_t reduction, double beta) {
  require(beta > 0);
  return lossOf(Function::SmoothL1, {self, target, beta, kIsHuber ? beta : 1}, reduction);
}

template <bool kIsHuber>
Tensor smoothL1Backward(const Tensor& grad, const Tensor& self, const Tensor& target, int64_t reduction, double beta) {
  requireReals({grad, self, target});
  require(beta > 0);
  const double factor = shareOfElement(self, reduction) * (kIsHuber ? beta : 1);
  return map(Function::SmoothL1Gradient, self.scalar_type(), {grad, self, target, beta, factor});
}

Tensor binaryCrossEntropy(const Tensor& self, const Tensor& target, const Tensor& weight, int64_t reduction) {
  require(self.sizes() == target.sizes());
  return lossOf(Function::Bce, {self, target, orOne(weight)}, reduction);
}

Tensor binaryCrossEntropyBackward(const Tensor& grad, const Tensor& self, const Tensor& target, const Tensor& weight,
                                  int64_t reduction) {
  requireReals({grad, self, target});
  require(self.sizes() == target.sizes());
  const double factor = shareOfElement(self, reduction);
  return map(Function::BceGradient, self.scalar_type(), {grad, self, target, orOne(weight), factor});
}

/// The targets of a negative log likelihood, whose input has its classes in dimension 1.
struct Targets {
  Targets(const Tensor& self, const Tensor& target, const Tensor& classWeights, int64_t ignored) {
    requireReals({self, classWeights});
    require(self.dim() >= 2 && target.scalar_type() == at::kLong && target.sizes() == self.select(1, 0).sizes());
    require(!classWeights.defined() || classWeights.sizes() == at::IntArrayRef(self.size(1)));
    counts = target.ne(ignored);
    classes = map(Function::Select, at::kLong, {counts, target, 0});
    weights = 1;
    if (classWeights.defined()) weights = classWeights.index_select(0, classes.flatten()).view(classes.sizes());
  }

  /// Zero where the target is ignored, even for an infinite value.
  Tensor weigh(at::ScalarType type, const Input& values, double sign) const {
    return map(Function::Select, type, {counts, map(Function::ScaledProduct, type, {values, weights, sign}), 0});
  }

  Tensor counts;
  Tensor classes;
  Input weights;
};

Results likelihood(const Tensor& self, const Tensor& target, const Tensor& weight, int64_t reduction, int64_t ignored) {
  const Targets targets(self, target, weight, ignored);
  const at::ScalarType type = at::toOpMathType(self.scalar_type());
  const Tensor losses = targets.weigh(type, self.gather(1, targets.classes.unsqueeze(1)).squeeze(1), -1);
  if (reduction == at::Reduction::None) return {losses.to(self.dtype()), self.new_zeros({})};
  const Tensor totalWeight = targets.weigh(type, 1, 1).sum();
  const Tensor loss = reduction == at::Reduction::Mean ? losses.sum().div(totalWeight) : losses.sum();
  return {loss.to(self.dtype()), totalWeight.to(self.dtype())};
}

Tensor likelihoodBackward(const Tensor& grad, const Tensor& self, const Tensor& target, const Tensor& weight,
                          int64_t reduction, int64_t ignored, const Tensor& totalWeight) {
  const Targets targets(self, target, weight, ignored);
  const Tensor ofEach = reduction == at::Reduction::Mean ? grad.div(totalWeight) : grad;
  const Tensor values = targets.weigh(self.scalar_type(), ofEach, -1);
  return self.new_zeros(self.sizes()).scatter_(1, targets.classes.unsqueeze(1), values.unsqueeze(1));
}

}  // namespace

void addLosses(Registry& registry) {
  registry.add("mse_loss", squaredError);
  registry.add("mse_loss_backward", squaredErrorBackward);
  registry.add("smooth_l1_loss", smoothL1<false>);
  registry.add("smooth_l1_loss_backward", smoothL1Backward<false>);
  registry.add("huber_loss", smoothL1<true>);
  registry.add("huber_loss_backward", smoothL1Backward<true>);
  registry.add("binary_cross_entropy", binaryCrossEntropy);
  registry.add("binary_cross_entropy_backward", binaryCrossEntropyBackward);
  registry.add("nll_loss_forward", likelihood);
  registry.add("nll_loss_backward", likelihoodBackward);
  registry.add("nll_loss2d_forward", likelihood);
  registry.add("nll_loss2d_backward", likelihoodBackward);
}

}  // namespace cu2cl::pytorch
