#include "launch/elementwise.h"

#include <ATen/ExpandUtils.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>

namespace cu2cl::pytorch {
namespace {

at::Tensor emptyFor(at::ScalarType type, const Inputs& inputs) {
  c10::SmallVector<at::Tensor, kernels::kMostOperands> tensors;
  at::DimVector sizes;
  for (const Input& input : inputs) {
    const auto* tensor = std::get_if<at::Tensor>(&input);
    if (tensor == nullptr || tensor->is_cpu()) continue;
    tensors.push_back(*tensor);
    sizes = at::infer_size_dimvector(sizes, tensor->sizes());
  }
  const at::TensorOptions options = at::device(at::kCUDA).dtype(type);
  for (const at::Tensor& tensor : tensors) {
    if (tensor.sizes() == sizes && tensor.is_non_overlapping_and_dense()) return at::empty_like(tensor, options);
  }
  return at::empty(sizes, options);
}

}  // namespace

Input loadableAs(at::ScalarType type, const Input& input) {
  const auto* tensor = std::get_if<at::Tensor>(&input);
  if (tensor == nullptr) return input;
  if (tensor->is_cpu()) return tensor->item();
  const bool loads = tensor->scalar_type() == at::kBool || arithmeticOf(tensor->scalar_type()) == arithmeticOf(type);
  return loads ? *tensor : tensor->to(type);
}

void mapInto(const at::Tensor& output, Function function, at::ScalarType type, const Inputs& inputs) {
  const kernels::Arithmetic arithmetic = arithmeticOf(type);
  require(kernels::isDefined(function, arithmetic));
  TORCH_INTERNAL_ASSERT(std::cmp_equal(inputs.size(), kernels::arityOf(function)));
  Layout layout(output.sizes());
  layout.add(output);
  Inputs loadable;
  for (const Input& input : inputs) layout.add(loadable.emplace_back(loadableAs(type, input)));
  layout.forEachPart([&](const kernels::Traversal& part) { launch(kernels::map, function, arithmetic, part); });
}

at::Tensor map(Function function, at::ScalarType type, const Inputs& inputs) {
  at::Tensor output = emptyFor(type, inputs);
  mapInto(output, function, type, inputs);
  return output;
}

void convert(const at::Tensor& to, const at::Tensor& from) {
  Layout layout(to.sizes());
  layout.add(to);
  layout.add(from);
  layout.forEachPart([](const kernels::Traversal& part) { launch(kernels::convert, part); });
}

}  // namespace cu2cl::pytorch
