// Operators that read or write where a tensor of indices says.
#include <ATen/ExpandUtils.h>
#include <ATen/MemoryOverlap.h>

#include "launch/elementwise.h"
#include "operators/registry.h"
#include "operators/windows.h"

namespace cu2cl::pytorch {
namespace {

using at::DimVector;
using at::Tensor;
using kernels::Access;
using IndexList = c10::List<std::optional<Tensor>>;

int64_t extentOf(const Tensor& tensor) {
  int64_t extent = 1;
  for (int64_t i = 0; i < tensor.dim(); ++i) extent += (tensor.size(i) - 1) * tensor.stride(i);
  return extent;
}

/// A selection of a tensor's elements.
struct Selection {
  Tensor origins;  ///< In the selection's shape: the elements that indices of 0 would select.
  Tensor indices;  ///< They broadcast to that shape.
  int64_t size;
  int64_t step;
  bool wrapsNegative = false;

  void access(Access access, const Tensor& values) const {
    require(indices.is_cuda() && (indices.scalar_type() == at::kLong || indices.scalar_type() == at::kInt));
    require(values.is_cuda() && values.dtype() == origins.dtype() &&
            at::is_expandable_to(values.sizes(), origins.sizes()));
    require(extentOf(origins) + (size - 1) * step <= INT_MAX);
    if (access == Access::Accumulate) {
      requireAnyOrder();
      require(values.is_floating_point() || values.element_size() >= 4);
    }
    Layout layout(origins.sizes());
    for (const Tensor& operand : {values, origins, indices}) layout.add(operand);
    layout.forEachPart([&](const kernels::Traversal& part) {
      launch(kernels::lookUp, kernels::Lookup{access, part, narrow(size), narrow(step), wrapsNegative});
    });
  }

  Tensor read() const {
    Tensor values = origins.new_empty(origins.sizes());
    access(Access::Gather, values);
    return values;
  }
};

void requireApart(const Tensor& self, const Tensor& source) {
  require(at::has_internal_overlap(self) != at::MemOverlap::Yes && !self.is_alias_of(source));
}

/// As `gather` makes it.
Selection selectElements(const Tensor& self, int64_t dimension, const Tensor& index) {
  require(self.dim() > 0 && index.dim() == self.dim());
  dimension = at::maybe_wrap_dim(dimension, self.dim());
  for (int64_t i = 0; i < self.dim(); ++i) require(i == dimension || index.size(i) <= self.size(i));
  DimVector strides(self.strides());
  strides[dimension] = 0;
  return {self.as_strided(index.sizes(), strides), index, self.size(dimension), self.stride(dimension)};
}

/// As `index_select` makes it.
Selection selectSlices(const Tensor& self, int64_t dimension, const Tensor& index) {
  require(self.dim() > 0 && index.dim() <= 1);
  dimension = at::maybe_wrap_dim(dimension, self.dim());
  DimVector sizes(self.sizes());
  sizes[dimension] = index.numel();
  const Tensor column = index.reshape(joined(-1, DimVector(self.dim() - 1 - dimension, 1)));
  return selectElements(self, dimension, column.expand(sizes));
}

/// One for each of the first dimensions, undefined where all is taken. A mask becomes its coordinates.
std::vector<Tensor> indicesOf(const Tensor& self, const IndexList& list) {
  std::vector<Tensor> indices;
  for (const std::optional<Tensor> entry : list) {
    const Tensor index = entry.value_or(Tensor());
    if (!index.defined() || index.scalar_type() != at::kBool) {
      require(!index.defined() || index.scalar_type() == at::kLong || index.scalar_type() == at::kInt);
      indices.push_back(index.defined() ? index.to(self.device()) : index);
      continue;
    }
    require(index.dim() > 0 && std::ssize(indices) + index.dim() <= self.dim());
    require(self.sizes().slice(indices.size(), index.dim()) == index.sizes());
    for (const Tensor& coordinate : index.nonzero().to(self.device()).unbind(1)) indices.push_back(coordinate);
  }
  require(std::ssize(indices) <= self.dim());
  return indices;
}

/// As `self[list]` makes it. The indices' dimensions replace the indexed ones if those are neighbours, and else lead.
Selection selectByIndices(const Tensor& self, const IndexList& list) {
  const std::vector<Tensor> indices = indicesOf(self, list);
  DimVector indexed;
  DimVector sizes;
  DimVector strides;
  for (int64_t i = 0; i < self.dim(); ++i) {
    if (i < std::ssize(indices) && indices[i].defined()) {
      indexed.push_back(i);
    } else {
      sizes.push_back(self.size(i));
      strides.push_back(self.stride(i));
    }
  }
  require(!indexed.empty());
  Selection selection{{}, indices[indexed[0]], self.size(indexed[0]), self.stride(indexed[0]), true};
  if (indexed.size() > 1) {
    Input offsets = 0;
    selection.size = 1;
    for (const int64_t i : indexed) {
      offsets = map(Function::AddIndex, at::kLong, {offsets, indices[i], self.size(i), self.stride(i)});
      selection.size += (self.size(i) - 1) * self.stride(i);
    }
    selection = {{}, std::get<Tensor>(offsets), selection.size, 1};
  }
  const int64_t place = indexed.back() - indexed.front() < std::ssize(indexed) ? indexed.front() : 0;
  const DimVector shape(selection.indices.sizes());
  selection.indices = selection.indices.view(joined(shape, DimVector(sizes.size() - place, 1)));
  sizes.insert(sizes.begin() + place, shape.begin(), shape.end());
  strides.insert(strides.begin() + place, shape.size(), 0);
  selection.origins = self.as_strided(sizes, strides);
  return selection;
}

Tensor gather(const Tensor& self, int64_t dimension, const Tensor& index) {
  return selectElements(self, dimension, index).read();
}

Tensor indexSelect(const Tensor& self, int64_t dimension, const Tensor& index) {
  return selectSlices(self, dimension, index).read();
}

Tensor readIndexed(const Tensor& self, const IndexList& list) { return selectByIndices(self, list).read(); }

template <Access kAccess>
Tensor scatter(const Tensor& self, int64_t dimension, const Tensor& index, const Tensor& source) {
  requireApart(self, source);
  require(source.dim() == index.dim());
  for (int64_t i = 0; i < index.dim(); ++i) require(index.size(i) <= source.size(i));
  selectElements(self, dimension, index).access(kAccess, source.as_strided(index.sizes(), source.strides()));
  return self;
}

Tensor scatterValue(const Tensor& self, int64_t dimension, const Tensor& index, const at::Scalar& value) {
  return scatter<Access::Scatter>(self, dimension, index, self.new_full({}, value).expand(index.sizes()));
}

Tensor indexAdd(const Tensor& self, int64_t dimension, const Tensor& index, const Tensor& source,
                const at::Scalar& alpha) {
  requireApart(self, source);
  const Selection selection = selectSlices(self, dimension, index);
  require(source.sizes() == selection.origins.sizes());
  selection.access(Access::Accumulate, alpha.toDouble() == 1 ? source : source.mul(alpha));
  return self;
}

Tensor writeIndexed(const Tensor& self, const IndexList& list, const Tensor& values, bool accumulates) {
  requireApart(self, values);
  const Tensor mask = list.size() == 1 ? list.get(0).value_or(Tensor()) : Tensor();
  const bool masksAll =
      mask.defined() && mask.is_cuda() && mask.scalar_type() == at::kBool && mask.sizes() == self.sizes();
  if (masksAll && !accumulates && values.dim() == 0 && values.dtype() == self.dtype())
    return self.masked_fill_(mask, values);
  selectByIndices(self, list).access(accumulates ? Access::Accumulate : Access::Scatter, values.to(self.device()));
  return self;
}

/// Makes the functional form of an operator that writes to its first argument.
template <class Write>
Operator onCopy(Write write) {
  return [op = boxed(write)](const Call& call) {
    std::vector<c10::IValue> arguments = call.arguments.vec();
    arguments[0] = arguments[0].toTensor().clone();
    return op({call.schema, arguments});
  };
}

Tensor embeddingBackward(const Tensor& grad, const Tensor& indices, int64_t rows, int64_t paddingRow,
                         bool scalesByFrequency) {
  require(!scalesByFrequency && grad.dim() > 0);
  Tensor gradWeight = grad.new_zeros({rows, grad.size(-1)});
  indexAdd(gradWeight, 0, indices.flatten(), grad.reshape({-1, grad.size(-1)}), 1);
  if (paddingRow >= 0) gradWeight[paddingRow].zero_();
  return gradWeight;
}

}  // namespace

void addIndexing(Registry& registry) {
  registry.add("gather", gather);
  registry.add("index_select", indexSelect);
  registry.add("index.Tensor", readIndexed);
  registry.add("_index_put_impl_", writeIndexed);
  registry.add("scatter_.src", scatter<Access::Scatter>);
  registry.add("scatter.src", onCopy(scatter<Access::Scatter>));
  registry.add("scatter_.value", scatterValue);
  registry.add("scatter.value", onCopy(scatterValue));
  registry.add("scatter_add_", scatter<Access::Accumulate>);
  registry.add("scatter_add", onCopy(scatter<Access::Accumulate>));
  registry.add("index_add_", indexAdd);
  registry.add("index_add", onCopy(indexAdd));
  registry.add("embedding_dense_backward", embeddingBackward);
}

}  // namespace cu2cl::pytorch
