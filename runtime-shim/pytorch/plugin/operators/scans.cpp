// Running sums, and the selections by a mask that stand on them.
#include <ATen/ExpandUtils.h>
#include <ATen/OpMathType.h>
#include <ATen/ops/arange.h>

#include "launch/elementwise.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::Tensor;

/// Hillis and Steele's scan: each pass doubles the number of terms in every sum.
Tensor runningSum(const Tensor& self, int64_t dimension, std::optional<at::ScalarType> wanted) {
  const at::ScalarType type = wanted.value_or(self.is_floating_point() ? self.scalar_type() : at::kLong);
  require(self.dim() > 0 && type != at::kBool && typeOf(type));
  Tensor sums = self.new_empty(self.sizes(), at::toOpMathType(type)).copy_(self.to(type));
  Tensor next = sums.new_empty(sums.sizes());
  for (int64_t terms = 1; terms < self.size(dimension); terms *= 2) {
    next.slice(dimension, 0, terms).copy_(sums.slice(dimension, 0, terms));
    mapInto(next.slice(dimension, terms), Function::Add, sums.scalar_type(),
            {sums.slice(dimension, terms), sums.slice(dimension, 0, -terms), 1});
    std::swap(sums, next);
  }
  return sums.to(type);
}

/// Places in the flattened mask.
Tensor placesOfTrue(const Tensor& mask) {
  const Tensor flat = mask.flatten();
  const Tensor ranks = runningSum(flat, 0, at::kLong);
  // All that are false go to a spare first element.
  const Tensor places = ranks.new_empty(1 + ranks[-1].item<int64_t>());
  return places.scatter_(0, ranks.mul(flat), at::arange(flat.numel(), ranks.options())).slice(0, 1);
}

Tensor coordinatesOfNonzero(const Tensor& self) {
  const Tensor places = placesOfTrue(self.to(at::kBool));
  Tensor coordinates = places.new_empty({places.numel(), self.dim()});
  for (int64_t dimension = self.dim() - 1; dimension >= 0; --dimension) {
    mapInto(coordinates.select(1, dimension), Function::Remainder, at::kLong, {places, self.size(dimension)});
    mapInto(places, Function::TruncDivide, at::kLong, {places, self.size(dimension)});
  }
  return coordinates;
}

Tensor selectMasked(const Tensor& self, const Tensor& mask) {
  require(self.is_cuda() && mask.is_cuda() && mask.scalar_type() == at::kBool);
  const at::DimVector sizes = at::infer_size_dimvector(self.sizes(), mask.sizes());
  const Tensor places = placesOfTrue(mask.expand(sizes));
  return places.numel() == 0 ? self.new_empty({0}) : self.expand(sizes).flatten().index_select(0, places);
}

}  // namespace

void addScans(Registry& registry) {
  registry.add("cumsum", runningSum);
  registry.add("nonzero", coordinatesOfNonzero);
  registry.add("masked_select", selectMasked);
}

}  // namespace cu2cl::pytorch
