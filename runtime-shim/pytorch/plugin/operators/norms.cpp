// Batch, layer and group norm. They differ only in the dimensions that statistics and parameters span.
#include <ATen/OpMathType.h>
#include <ATen/ops/empty_like.h>

#include "launch/elementwise.h"
#include "launch/reduction.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::DimVector;
using at::Tensor;
using Wanted = std::array<bool, 3>;

class Norm {
 public:
  /// Parameters span the dimensions that are not `shared`.
  Norm(const Tensor& input, DimensionSet normalized, DimensionSet shared)
      : input_(input), type_(at::toOpMathType(input.scalar_type())), normalized_(normalized), shared_(shared) {
    requireReals({input});
  }

  /// These take a flat tensor, or an undefined one for none.
  void setWeight(const Tensor& weight) {
    if (weight.defined()) weight_ = over(shared_, weight);
  }
  void setBias(const Tensor& bias) {
    if (bias.defined()) bias_ = over(shared_, bias);
  }
  void setStatistics(const Tensor& mean, const Tensor& rstd) {
    mean_ = over(normalized_, mean);
    rstd_ = over(normalized_, rstd);
  }
  void setMoments(const Tensor& mean, const Tensor& variance, double epsilon) {
    setStatistics(mean, map(Function::Rstd, type_, {variance, epsilon}));
  }

  /// Sets the statistics to the input's, and returns its variance.
  Tensor measure(double epsilon) {
    const double factor = 1.0 / count();
    const Tensor mean = reduce(Reducer::Sum, type_, {input_}, normalized_, {factor});
    Tensor variance = reduce(Reducer::SumOfSquaredDifference, type_, {input_, mean}, normalized_, {factor});
    setMoments(mean, variance, epsilon);
    return variance;
  }

  int64_t count() const { return countIn(input_, normalized_); }
  const Tensor& mean() const { return mean_; }
  const Tensor& rstd() const { return rstd_; }

  Tensor output() const {
    return map(Function::Normalize, input_.scalar_type(), {input_, mean_, rstd_, weight_, bias_});
  }

  Tensor weightGradient(const Tensor& grad) const {
    return reduce(Reducer::SumOfTimesNormalized, type_, {grad, 1, input_, mean_, rstd_}, shared_);
  }
  Tensor biasGradient(const Tensor& grad) const { return reduce(Reducer::Sum, type_, {grad}, shared_); }

  Tensor inputGradient(const Tensor& grad) const {
    const Tensor sum = reduce(Reducer::SumOfMultiply, type_, {grad, weight_}, normalized_);
    const Inputs terms{grad, weight_, input_, mean_, rstd_};
    return inputGradient(grad, sum, reduce(Reducer::SumOfTimesNormalized, type_, terms, normalized_));
  }
  /// From the sums of the weighted gradient, and of its product with the normalised input.
  Tensor inputGradient(const Tensor& grad, const Input& sum, const Input& projection) const {
    Tensor gradInput = at::empty_like(input_);
    mapInto(gradInput, Function::NormalizeGradient, type_,
            {grad, weight_, input_, mean_, rstd_, sum, projection, 1.0 / count()});
    return gradInput;
  }
  Tensor weighted(const Tensor& sum) const { return map(Function::Multiply, type_, {sum, weight_}); }

 private:
  /// With a size of 1 in those dimensions.
  Tensor over(DimensionSet dimensions, const Tensor& flat) const {
    require(flat.defined() && flat.is_cuda() && flat.numel() * countIn(input_, dimensions) == input_.numel());
    require(flat.scalar_type() == type_ || flat.dtype() == input_.dtype());
    DimVector sizes(input_.sizes());
    for (int64_t i = 0; i < input_.dim(); ++i) sizes[i] = dimensions[i] ? 1 : sizes[i];
    return flat.reshape(sizes);
  }

  Tensor input_;
  at::ScalarType type_;
  DimensionSet normalized_;
  DimensionSet shared_;
  Input weight_ = 1;
  Input bias_ = 0;
  Tensor mean_;
  Tensor rstd_;
};

Tensor asParameter(const Tensor& gradient, at::IntArrayRef sizes, const Tensor& weight, const Tensor& input) {
  return gradient.view(sizes).to(weight.defined() ? weight.dtype() : input.dtype());
}

Norm batchNormOf(const Tensor& input, const Tensor& weight) {
  require(input.dim() >= 2);
  const DimensionSet allButChannels = ~dimensionsOf(input, 1);
  Norm norm(input, allButChannels, allButChannels);
  norm.setWeight(weight);
  return norm;
}

void moveAverage(const Tensor& average, const Tensor& value, double momentum, double factor) {
  if (average.defined())
    mapInto(average, Function::Blend, average.scalar_type(),
            {average, value.flatten(), 1 - momentum, momentum * factor});
}

Results batchNorm(const Tensor& input, const Tensor& weight, const Tensor& bias, const Tensor& runningMean,
                  const Tensor& runningVariance, bool isTraining, double momentum, double epsilon) {
  Norm norm = batchNormOf(input, weight);
  norm.setBias(bias);
  if (!isTraining) {
    require(runningVariance.defined());
    norm.setMoments(runningMean, runningVariance, epsilon);
    return {norm.output(), runningMean.new_empty({0}), runningMean.new_empty({0})};
  }
  for (const Tensor& average : {runningMean, runningVariance})
    require(!average.defined() || (average.is_floating_point() && average.sizes() == at::IntArrayRef(input.size(1))));
  const Tensor variance = norm.measure(epsilon);
  const auto count = static_cast<double>(norm.count());
  moveAverage(runningMean, norm.mean(), momentum, 1);
  moveAverage(runningVariance, variance, momentum, count / (count - 1));
  return {norm.output(), norm.mean().flatten(), norm.rstd().flatten()};
}

Results batchNormWithoutAverages(const Tensor& input, const Tensor& weight, const Tensor& bias, bool isTraining,
                                 double momentum, double epsilon) {
  return batchNorm(input, weight, bias, {}, {}, isTraining, momentum, epsilon);
}

Results batchNormBackward(const Tensor& grad, const Tensor& input, const Tensor& weight, const Tensor& runningMean,
                          const Tensor& runningVariance, const Tensor& mean, const Tensor& rstd, bool isTraining,
                          double epsilon, Wanted wanted) {
  require(grad.sizes() == input.sizes() && (isTraining || runningVariance.defined()));
  Norm norm = batchNormOf(input, weight);
  if (isTraining) {
    norm.setStatistics(mean, rstd);
  } else {
    norm.setMoments(runningMean, runningVariance, epsilon);
  }
  const Tensor projection = norm.weightGradient(grad);
  const Tensor sum = norm.biasGradient(grad);
  Results results(3);
  if (wanted[0] && isTraining) results[0] = norm.inputGradient(grad, norm.weighted(sum), norm.weighted(projection));
  if (wanted[0] && !isTraining)
    results[0] = map(Function::Multiply, input.scalar_type(), {grad, norm.weighted(norm.rstd())});
  if (wanted[1]) results[1] = asParameter(projection, -1, weight, input);
  if (wanted[2]) results[2] = asParameter(sum, -1, weight, input);
  return results;
}

Results gradientsOf(const Norm& norm, const Tensor& grad, const Tensor& input, const Tensor& weight,
                    at::IntArrayRef parameterSizes, Wanted wanted) {
  Results results(3);
  if (wanted[0]) results[0] = norm.inputGradient(grad).reshape(input.sizes());
  if (wanted[1]) results[1] = asParameter(norm.weightGradient(grad), parameterSizes, weight, input);
  if (wanted[2]) results[2] = asParameter(norm.biasGradient(grad), parameterSizes, weight, input);
  return results;
}

Norm layerNormOf(const Tensor& input, at::IntArrayRef shape, const Tensor& weight, const Tensor& bias) {
  const int64_t outer = input.dim() - std::ssize(shape);
  require(!shape.empty() && outer >= 0 && input.sizes().slice(outer) == shape);
  for (const Tensor& parameter : {weight, bias}) require(!parameter.defined() || parameter.sizes() == shape);
  const DimensionSet inner = DimensionSet().set() << outer;
  Norm norm(input.contiguous(), inner, ~inner);
  norm.setWeight(weight);
  norm.setBias(bias);
  return norm;
}

Results layerNorm(const Tensor& input, const DimVector& shape, const Tensor& weight, const Tensor& bias,
                  double epsilon) {
  Norm norm = layerNormOf(input, shape, weight, bias);
  norm.measure(epsilon);
  return {norm.output(), norm.mean(), norm.rstd()};
}

Results layerNormBackward(const Tensor& grad, const Tensor& input, const DimVector& shape, const Tensor& mean,
                          const Tensor& rstd, const Tensor& weight, const Tensor& bias, Wanted wanted) {
  require(grad.sizes() == input.sizes());
  Norm norm = layerNormOf(input, shape, weight, bias);
  norm.setStatistics(mean, rstd);
  return gradientsOf(norm, grad, input, weight.defined() ? weight : bias, shape, wanted);
}

struct Groups {
  int64_t batch, channels, area, groups;

  Tensor split(const Tensor& tensor) const {
    require(groups > 0 && channels % groups == 0 && tensor.numel() == batch * channels * area);
    return tensor.reshape({batch, groups, channels / groups, area});
  }

  Norm normOf(const Tensor& input, const Tensor& weight) const {
    const Tensor grouped = split(input);
    Norm norm(grouped, dimensionsOf(grouped, {2, 3}), dimensionsOf(grouped, {0, 3}));
    norm.setWeight(weight);
    return norm;
  }
};

Results groupNorm(const Tensor& input, const Tensor& weight, const Tensor& bias, int64_t batch, int64_t channels,
                  int64_t area, int64_t groups, double epsilon) {
  Norm norm = Groups{batch, channels, area, groups}.normOf(input, weight);
  norm.setBias(bias);
  norm.measure(epsilon);
  const auto saved = [&](const Tensor& statistic) { return asParameter(statistic, {batch, groups}, weight, input); };
  return {norm.output().reshape(input.sizes()), saved(norm.mean()), saved(norm.rstd())};
}

Results groupNormBackward(const Tensor& grad, const Tensor& input, const Tensor& mean, const Tensor& rstd,
                          const Tensor& weight, int64_t batch, int64_t channels, int64_t area, int64_t groups,
                          Wanted wanted) {
  const Groups shape{batch, channels, area, groups};
  Norm norm = shape.normOf(input, weight);
  norm.setStatistics(mean, rstd);
  return gradientsOf(norm, shape.split(grad), input, weight, channels, wanted);
}

}  // namespace

void addNorms(Registry& registry) {
  registry.add("native_batch_norm", batchNorm);
  registry.add("_native_batch_norm_legit", batchNorm);
  registry.add("_native_batch_norm_legit.no_stats", batchNormWithoutAverages);
  registry.add("native_batch_norm_backward", batchNormBackward);
  registry.add("native_layer_norm", layerNorm);
  registry.add("native_layer_norm_backward", layerNormBackward);
  registry.add("native_group_norm", groupNorm);
  registry.add("native_group_norm_backward", groupNormBackward);
}

}  // namespace cu2cl::pytorch
