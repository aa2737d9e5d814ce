#include <ATen/OpMathType.h>
#include <ATen/ops/_log_softmax.h>
#include <ATen/ops/_log_softmax_backward_data.h>
#include <ATen/ops/_softmax.h>
#include <ATen/ops/_softmax_backward_data.h>

#include "launch/elementwise.h"
#include "launch/reduction.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::Tensor;

template <Function kFunction>
Tensor softmax(const Tensor& self, int64_t dimension, bool widens) {
  requireReals({self});
  require(!widens || self.scalar_type() == at::kHalf);
  const at::ScalarType type = at::toOpMathType(self.scalar_type());
  const DimensionSet reduced = dimensionsOf(self, dimension);
  const Tensor max = reduce(Reducer::Max, type, {self}, reduced);
  const Tensor sum = reduce(Reducer::SumOfExpOfDifference, type, {self, max}, reduced);
  Tensor output = self.new_empty(self.sizes(), widens ? at::kFloat : self.scalar_type());
  mapInto(output, kFunction, type, {self, max, sum});
  return output;
}

Tensor safeSoftmax(const Tensor& self, int64_t dimension, std::optional<at::ScalarType> type) {
  return softmax<Function::SafeSoftmax>(self.to(type.value_or(self.scalar_type())), dimension, false);
}

template <Reducer kReducer, Function kFunction>
Tensor softmaxBackward(const Tensor& grad, const Tensor& output, int64_t dimension, at::ScalarType inputType) {
  requireReals({grad, output});
  const at::ScalarType type = at::toOpMathType(grad.scalar_type());
  require(grad.sizes() == output.sizes() && at::toOpMathType(inputType) == type);
  const Inputs terms = kReducer == Reducer::Sum ? Inputs{grad} : Inputs{grad, output};
  const Tensor sum = reduce(kReducer, type, terms, dimensionsOf(grad, dimension));
  Tensor gradInput = grad.new_empty(grad.sizes(), inputType);
  mapInto(gradInput, kFunction, type, {grad, output, sum});
  return gradInput;
}

template <auto kOperator>
Tensor softmaxOfHalves(const Tensor& self, int64_t dimension, bool widens, Tensor out) {
  require(widens);
  return kOperator(out, self.to(at::kFloat), dimension, false);
}

template <auto kOperator>
Tensor softmaxOfHalvesBackward(const Tensor& grad, const Tensor& output, int64_t dimension, at::ScalarType inputType,
                               const Tensor& out) {
  require(inputType != grad.scalar_type());
  return out.resize_(grad.sizes()).copy_(kOperator(grad, output, dimension, grad.scalar_type()));
}

}  // namespace

void addSoftmax(Registry& registry) {
  registry.add("_softmax", softmax<Function::Softmax>);
  registry.add("_log_softmax", softmax<Function::LogSoftmax>);
  registry.add("_safe_softmax", safeSoftmax);
  registry.add("_softmax_backward_data", softmaxBackward<Reducer::SumOfMultiply, Function::SoftmaxGradient>);
  registry.add("_log_softmax_backward_data", softmaxBackward<Reducer::Sum, Function::LogSoftmaxGradient>);
}

/// Autocast asks for `float`s from halves, which only CUDA's kernels give.
void addSoftmaxOfHalves(Registry& registry) {
  registry.add("_softmax.out", softmaxOfHalves<at::_softmax_out>);
  registry.add("_log_softmax.out", softmaxOfHalves<at::_log_softmax_out>);
  registry.add("_softmax_backward_data.out", softmaxOfHalvesBackward<at::_softmax_backward_data>);
  registry.add("_log_softmax_backward_data.out", softmaxOfHalvesBackward<at::_log_softmax_backward_data>);
}

}  // namespace cu2cl::pytorch
