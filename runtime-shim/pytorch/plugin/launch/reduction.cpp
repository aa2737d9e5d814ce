#include "launch/reduction.h"

#include <ATen/WrapDimUtilsMulti.h>
#include <c10/cuda/CUDACachingAllocator.h>

#include "launch/elementwise.h"

namespace cu2cl::pytorch {

DimensionSet dimensionsOf(const at::Tensor& tensor, at::IntArrayRef dimensions) {
  require(std::cmp_less_equal(tensor.dim(), DimensionSet().size()));
  return dimensions.empty() ? DimensionSet().set() : at::dim_list_to_bitset(dimensions, tensor.dim());
}

int64_t countIn(const at::Tensor& tensor, DimensionSet dimensions) {
  int64_t count = 1;
  for (int64_t i = 0; i < tensor.dim(); ++i) count *= dimensions[i] ? tensor.size(i) : 1;
  return count;
}

at::Tensor reduce(Reducer reducer, at::ScalarType type, const Inputs& inputs, DimensionSet dimensions,
                  const ReductionOptions& options) {
  const auto& terms = std::get<at::Tensor>(inputs[0]);
  at::DimVector sizes(terms.sizes());
  for (int64_t i = 0; i < terms.dim(); ++i) sizes[i] = dimensions[i] ? 1 : sizes[i];
  at::Tensor output = terms.new_empty(sizes, type);

  Layout layout(terms.sizes());
  layout.add(output);
  Inputs loadable;
  for (const Input& input : inputs) layout.add(loadable.emplace_back(loadableAs(type, input)));
  kernels::Reduction reduction{.reducer = reducer, .arithmetic = arithmeticOf(type), .factor = options.factor};
  layout.describe(reduction, dimensions);
  if (options.places != nullptr) {
    *options.places = terms.new_empty(sizes, at::kLong);
    reduction.places = options.places->data_ptr<int64_t>();
  }
  const c10::DataPtr scratch = c10::cuda::CUDACachingAllocator::get()->allocate(kernels::scratchBytesOf(reduction));
  launch(kernels::reduce, reduction, scratch.get());
  return output;
}

}  // namespace cu2cl::pytorch
