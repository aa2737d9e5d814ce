#include <ATen/ExpandUtils.h>

#include "launch/product.h"
#include "launch/reduction.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::Scalar;
using at::Tensor;

/// `beta * addend + alpha * a @ b`, for factors of `kRank` dimensions.
template <int kRank>
Tensor addProduct(const Tensor& addend, const Tensor& a, const Tensor& b, const Scalar& beta, const Scalar& alpha) {
  requireReals({a, b, addend});
  require(a.dim() == kRank && b.dim() == kRank && a.size(-1) == b.size(-2) && (kRank == 2 || a.size(0) == b.size(0)));
  at::DimVector sizes(a.sizes());
  sizes.back() = b.size(-1);
  require(!addend.defined() || at::is_expandable_to(addend.sizes(), sizes));
  Tensor c = a.new_empty(sizes);
  if (beta.toDouble() != 0) c.copy_(addend);
  const auto batched = [](const Tensor& tensor) { return kRank == 2 ? tensor.unsqueeze(0) : tensor; };
  multiply(batched(c), batched(a), batched(b), alpha.toDouble(), beta.toDouble());
  return c;
}

template <int kRank>
Tensor product(const Tensor& a, const Tensor& b) {
  return addProduct<kRank>({}, a, b, 0, 1);
}

Tensor addProductWithVector(const Tensor& addend, const Tensor& matrix, const Tensor& vector, const Scalar& beta,
                            const Scalar& alpha) {
  require(vector.dim() == 1 && addend.dim() <= 1);
  const Tensor column = addend.defined() ? addend.unsqueeze(-1) : addend;
  return addProduct<2>(column, matrix, vector.unsqueeze(1), beta, alpha).resize_(matrix.size(0));
}

Tensor productWithVector(const Tensor& matrix, const Tensor& vector) {
  return addProductWithVector({}, matrix, vector, 0, 1);
}

Tensor dot(const Tensor& a, const Tensor& b) {
  requireReals({a, b});
  require(a.dim() == 1 && a.sizes() == b.sizes());
  return reduce(Reducer::SumOfMultiply, a.scalar_type(), {a, b}, dimensionsOf(a, 0)).resize_({});
}

}  // namespace

void addProducts(Registry& registry) {
  registry.add("mm", product<2>);
  registry.add("bmm", product<3>);
  registry.add("addmm", addProduct<2>);
  registry.add("baddbmm", addProduct<3>);
  registry.add("mv", productWithVector);
  registry.add("addmv", addProductWithVector);
  registry.add("dot", dot);
}

}  // namespace cu2cl::pytorch
