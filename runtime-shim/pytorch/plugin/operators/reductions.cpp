#include <ATen/OpMathType.h>

#include <cmath>

#include "launch/elementwise.h"
#include "launch/reduction.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::DimVector;
using at::Tensor;
using OptionalType = std::optional<at::ScalarType>;

/// A result of `reduce` as the operator returns it.
Tensor shaped(const Tensor& result, DimensionSet reduced, bool keepsDimensions) {
  if (keepsDimensions) return result;
  DimVector sizes;
  for (int64_t i = 0; i < result.dim(); ++i) {
    if (!reduced[i]) sizes.push_back(result.size(i));
  }
  return result.resize_(sizes);
}

/// Converts only where that could change a value.
Tensor termsAs(at::ScalarType type, const Tensor& self) {
  return at::promoteTypes(self.scalar_type(), type) == type && self.is_floating_point() == at::isFloatingType(type)
             ? self
             : self.to(type);
}

template <Reducer kReducer>
Tensor accumulate(const Tensor& self, const DimVector& dimensions, bool keeps, OptionalType wanted) {
  const at::ScalarType type = wanted.value_or(self.is_floating_point() ? self.scalar_type() : at::kLong);
  const DimensionSet reduced = dimensionsOf(self, dimensions);
  return shaped(reduce(kReducer, type, {termsAs(type, self)}, reduced), reduced, keeps);
}

Tensor productOfAll(const Tensor& self, OptionalType type) {
  return accumulate<Reducer::Product>(self, {}, false, type);
}

Tensor productAlong(const Tensor& self, int64_t dimension, bool keeps, OptionalType type) {
  return accumulate<Reducer::Product>(self, {dimension}, keeps, type);
}

Tensor mean(const Tensor& self, const DimVector& dimensions, bool keeps, OptionalType wanted) {
  const at::ScalarType type = wanted.value_or(self.scalar_type());
  require(at::isFloatingType(type));
  const DimensionSet reduced = dimensionsOf(self, dimensions);
  const double factor = 1.0 / countIn(self, reduced);
  return shaped(reduce(Reducer::Sum, type, {termsAs(type, self)}, reduced, {factor}), reduced, keeps);
}

template <Reducer kReducer>
Tensor extreme(const Tensor& self, const DimVector& dimensions, bool keeps) {
  return accumulate<kReducer>(self, dimensions, keeps, self.scalar_type());
}

template <Reducer kReducer>
Tensor extremeOfAll(const Tensor& self) {
  return extreme<kReducer>(self, {}, false);
}

template <Reducer kReducer>
Results extremeAlong(const Tensor& self, int64_t dimension, bool keeps) {
  const DimensionSet reduced = dimensionsOf(self, dimension);
  Tensor places;
  const Tensor values = reduce(kReducer, self.scalar_type(), {self}, reduced, {.places = &places});
  return {shaped(values, reduced, keeps), shaped(places, reduced, keeps)};
}

template <Reducer kReducer>
Tensor placeOfExtreme(const Tensor& self, std::optional<int64_t> dimension, bool keeps) {
  require(self.scalar_type() != at::kBool);
  if (dimension) return extremeAlong<kReducer>(self, *dimension, keeps)[1];
  return extremeAlong<kReducer>(self.flatten(), 0, false)[1].resize_(DimVector(keeps ? self.dim() : 0, 1));
}

template <Reducer kReducer>
Tensor truthAlong(const Tensor& self, int64_t dimension, bool keeps) {
  require(self.scalar_type() != at::kByte);
  return extreme<kReducer>(self.to(at::kBool), {dimension}, keeps);
}

template <Reducer kReducer>
Tensor truthOfAll(const Tensor& self) {
  return truthAlong<kReducer>(self.flatten(), 0, false);
}

template <bool kTakesRoot>
Results spreadAndMean(const Tensor& self, const DimVector& dimensions, std::optional<at::Scalar> correction,
                      bool keeps) {
  requireReals({self});
  const at::ScalarType type = at::toOpMathType(self.scalar_type());
  const DimensionSet reduced = dimensionsOf(self, dimensions);
  const auto count = static_cast<double>(countIn(self, reduced));
  const double freedom = count - correction.value_or(1).toDouble();
  require(freedom > 0);
  const Tensor mean = reduce(Reducer::Sum, type, {self}, reduced, {1 / count});
  const Tensor spread = reduce(Reducer::SumOfSquaredDifference, type, {self, mean}, reduced, {1 / freedom});
  if (kTakesRoot) spread.sqrt_();
  return {shaped(spread, reduced, keeps).to(self.dtype()), shaped(mean, reduced, keeps).to(self.dtype())};
}

template <bool kTakesRoot>
Tensor spread(const Tensor& self, const DimVector& dimensions, std::optional<at::Scalar> correction, bool keeps) {
  return spreadAndMean<kTakesRoot>(self, dimensions, correction, keeps)[0];
}

Tensor normOver(DimensionSet reduced, const Tensor& self, double order) {
  const at::ScalarType type = at::toOpMathType(self.scalar_type());
  if (order == 2) return reduce(Reducer::SumOfSquare, type, {self}, reduced).sqrt_();
  if (order == 1) return reduce(Reducer::SumOfAbs, type, {self}, reduced);
  require(order != 0);
  const Tensor magnitudes = map(Function::Abs, type, {self});
  if (std::isinf(order)) return reduce(order > 0 ? Reducer::Max : Reducer::Min, type, {magnitudes}, reduced);
  return reduce(Reducer::Sum, type, {magnitudes.pow_(order)}, reduced).pow_(1 / order);
}

Tensor vectorNorm(const Tensor& self, const at::Scalar& order, const DimVector& dimensions, bool keeps,
                  OptionalType wanted) {
  requireReals({self});
  const at::ScalarType type = wanted.value_or(self.scalar_type());
  require(at::promoteTypes(self.scalar_type(), type) == type && at::isFloatingType(type));
  const DimensionSet reduced = dimensionsOf(self, dimensions);
  return shaped(normOver(reduced, self.to(type), order.toDouble()), reduced, keeps).to(type);
}

Tensor norm(const Tensor& self, std::optional<at::Scalar> order, const DimVector& dimensions, bool keeps) {
  return vectorNorm(self, order.value_or(2), dimensions, keeps, std::nullopt);
}

}  // namespace

void addReductions(Registry& registry) {
  registry.add("sum.dim_IntList", accumulate<Reducer::Sum>);
  registry.add("mean.dim", mean);
  registry.add("prod", productOfAll);
  registry.add("prod.dim_int", productAlong);
  registry.add("amax", extreme<Reducer::Max>);
  registry.add("amin", extreme<Reducer::Min>);
  registry.add("max", extremeOfAll<Reducer::Max>);
  registry.add("min", extremeOfAll<Reducer::Min>);
  registry.add("max.dim", extremeAlong<Reducer::Max>);
  registry.add("min.dim", extremeAlong<Reducer::Min>);
  registry.add("argmax", placeOfExtreme<Reducer::Max>);
  registry.add("argmin", placeOfExtreme<Reducer::Min>);
  registry.add("any", truthOfAll<Reducer::Max>);
  registry.add("all", truthOfAll<Reducer::Min>);
  registry.add("any.dim", truthAlong<Reducer::Max>);
  registry.add("all.dim", truthAlong<Reducer::Min>);
  registry.add("var.correction", spread<false>);
  registry.add("std.correction", spread<true>);
  registry.add("var_mean.correction", spreadAndMean<false>);
  registry.add("std_mean.correction", spreadAndMean<true>);
  registry.add("linalg_vector_norm", vectorNorm);
  registry.add("norm.ScalarOpt_dim", norm);
}

}  // namespace cu2cl::pytorch
