#include "launch/layout.h"

#include <algorithm>

#include "launch/support.h"

namespace cu2cl::pytorch {

Layout::Layout(at::IntArrayRef sizes) {
  for (const int64_t size : sizes) dimensions_.push_back({size});
}

void Layout::add(const Input& input) {
  const std::size_t place = arrays_.size();
  Array& array = arrays_.emplace_back();
  if (const auto* tensor = std::get_if<at::Tensor>(&input)) {
    array.operand.data = tensor->data_ptr();
    array.operand.type = *typeOf(tensor->scalar_type());
    array.elementBytes = tensor->element_size();
    const std::size_t missing = dimensions_.size() - tensor->dim();
    for (int64_t i = 0; i < tensor->dim(); ++i)
      dimensions_[missing + i].strides[place] = tensor->size(i) == 1 ? 0 : tensor->stride(i);
  } else if (const auto* number = std::get_if<at::Scalar>(&input)) {
    array.operand.real = number->toDouble();
    array.operand.integer = number->isFloatingPoint() ? 0 : number->toLong();
  } else {
    array.operand.type = kernels::Type::Counter;
    dimensions_.back().strides[place] = 1;
  }
}

void Layout::forEachPart(c10::function_ref<void(const kernels::Traversal&)> visit) const {
  if (std::ranges::count(dimensions_, 0, &Dimension::size) > 0) return;
  Layout simple = *this;
  simple.simplify(0);
  if (simple.fitsOneLaunch()) return visit(simple.traversal());
  const int64_t size = simple.dimensions_.back().size;
  simple.sliceOfSlowest(0, size / 2).forEachPart(visit);
  simple.sliceOfSlowest(size / 2, size).forEachPart(visit);
}

void Layout::describe(kernels::Reduction& reduction, DimensionSet reduced) const {
  Layout simple = *this;
  for (std::size_t i = 0; i < dimensions_.size(); ++i) simple.dimensions_[i].isReduced = reduced[i];
  simple.simplify(1);
  require(simple.fitsOneLaunch());
  reduction.traversal = simple.traversal();
  reduction.reducedRank = static_cast<int>(std::ranges::count_if(simple.dimensions_, &Dimension::isReduced));
}

void Layout::simplify(std::size_t leader) {
  std::ranges::stable_sort(dimensions_, {}, [leader](const Dimension& dimension) {
    return std::pair(!dimension.isReduced, dimension.strides[leader]);
  });
  decltype(dimensions_) merged;
  for (const Dimension& dimension : dimensions_) {
    if (dimension.size == 1) continue;
    if (!merged.empty() && continues(merged.back(), dimension)) {
      merged.back().size *= dimension.size;
    } else {
      merged.push_back(dimension);
    }
  }
  dimensions_ = std::move(merged);
}

bool Layout::continues(const Dimension& inner, const Dimension& outer) const {
  for (std::size_t i = 0; i < arrays_.size(); ++i) {
    if (outer.strides[i] != inner.strides[i] * inner.size) return false;
  }
  return inner.isReduced == outer.isReduced;
}

bool Layout::fitsOneLaunch() const {
  int64_t count = 1;
  std::array<int64_t, kernels::kMostOperands> lastOffsets{};
  for (const Dimension& dimension : dimensions_) {
    count *= dimension.size;
    for (std::size_t i = 0; i < arrays_.size(); ++i) lastOffsets[i] += (dimension.size - 1) * dimension.strides[i];
  }
  return dimensions_.size() <= kernels::kMostDimensions && std::max(count, std::ranges::max(lastOffsets)) <= INT_MAX;
}

Layout Layout::sliceOfSlowest(int64_t start, int64_t end) const {
  Layout slice = *this;
  Dimension& slowest = slice.dimensions_.back();
  slowest.size = end - start;
  for (std::size_t i = 0; i < arrays_.size(); ++i) {
    Array& array = slice.arrays_[i];
    array.operand.data = static_cast<char*>(array.operand.data) + start * slowest.strides[i] * array.elementBytes;
  }
  return slice;
}

kernels::Traversal Layout::traversal() const {
  kernels::Traversal traversal{.rank = static_cast<int>(dimensions_.size())};
  for (std::size_t i = 0; i < arrays_.size(); ++i) traversal.operands[i] = arrays_[i].operand;
  for (int place = 0; place < traversal.rank; ++place) {
    const Dimension& dimension = dimensions_[place];
    traversal.sizes[place] = static_cast<int>(dimension.size);
    for (std::size_t i = 0; i < arrays_.size(); ++i)
      traversal.operands[i].strides[place] = static_cast<int>(dimension.strides[i]);
  }
  return traversal;
}

}  // namespace cu2cl::pytorch
