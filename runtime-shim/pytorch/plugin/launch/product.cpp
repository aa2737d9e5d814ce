#include "launch/product.h"

#include <ATen/OpMathType.h>
#include <ATen/ceil_div.h>
#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/CUDADataType.h>
#include <ATen/cuda/Exceptions.h>

#include "launch/elementwise.h"
#include "launch/reduction.h"

namespace cu2cl::pytorch {
namespace {

using at::Tensor;

/// cuBLAS stores matrices by columns, so it sees the transposes of ours.
struct BlasMatrix {
  explicit BlasMatrix(const Tensor& matrices) {
    const int64_t rows = matrices.size(1);
    const int64_t columns = matrices.size(2);
    const bool isByRows = matrices.stride(2) == 1 && matrices.stride(1) >= columns;
    const bool isByColumns = !isByRows && matrices.stride(1) == 1 && matrices.stride(2) >= rows;
    tensor = isByRows || isByColumns ? matrices : matrices.clone(at::MemoryFormat::Contiguous);
    operation = isByColumns ? CUBLAS_OP_T : CUBLAS_OP_N;
    leading = narrow(tensor.stride(isByColumns ? 2 : 1));
    type = at::cuda::ScalarTypeToCudaDataType(tensor.scalar_type());
  }

  Tensor tensor;
  cublasOperation_t operation;
  int leading;
  cudaDataType type;
};

template <class Factor>
void callGemm(const Tensor& c, const BlasMatrix& a, const BlasMatrix& b, Factor alpha, Factor beta) {
  const int columns = narrow(c.size(2));
  TORCH_CUDABLAS_CHECK(cublasGemmStridedBatchedEx(
      at::cuda::getCurrentCUDABlasHandle(), b.operation, a.operation, columns, narrow(c.size(1)),
      narrow(a.tensor.size(2)), &alpha, b.tensor.const_data_ptr(), b.type, b.leading, b.tensor.stride(0),
      a.tensor.const_data_ptr(), a.type, a.leading, a.tensor.stride(0), &beta, c.data_ptr(),
      at::cuda::ScalarTypeToCudaDataType(c.scalar_type()), columns, c.size(1) * columns, narrow(c.size(0)),
      std::is_same_v<Factor, double> ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

void multiplyAtOnce(const Tensor& c, const Tensor& a, const Tensor& b, double alpha, double beta) {
  if (c.scalar_type() == at::kDouble) return callGemm(c, BlasMatrix(a), BlasMatrix(b), alpha, beta);
  callGemm(c, BlasMatrix(a), BlasMatrix(b), static_cast<float>(alpha), static_cast<float>(beta));
}

/// The gradient of a layer's weights is a small matrix of very long sums, which would keep few multiprocessors busy.
/// This is the number of pieces to cut such sums into.
int64_t piecesFor(const Tensor& c, int64_t depth) {
  constexpr int64_t kTileSide = 128;
  constexpr int64_t kLeastDepth = 512;
  constexpr int64_t kTilesForMultiprocessor = 4;
  const int64_t multiprocessors = at::cuda::getCurrentDeviceProperties()->multiProcessorCount;
  const int64_t tiles = at::ceil_div(c.size(1), kTileSide) * at::ceil_div(c.size(2), kTileSide);
  if (c.size(0) > 1 || tiles >= 2 * multiprocessors) return 1;
  return std::min(kTilesForMultiprocessor * multiprocessors / tiles, depth / kLeastDepth);
}

void multiplyInPieces(const Tensor& c, const Tensor& a, const Tensor& b, double alpha, double beta, int64_t wanted) {
  constexpr int64_t kDepthUnit = 32;
  const int64_t depth = a.size(2);
  const int64_t length = at::round_up(at::ceil_div(depth, wanted), kDepthUnit);
  const int64_t pieces = depth / length;
  const int64_t whole = pieces * length;
  const at::ScalarType type = at::toOpMathType(c.scalar_type());
  const Tensor sums = c.new_empty({at::ceil_div(depth, length), c.size(1), c.size(2)}, type);
  const Tensor piecesOfA = a[0].narrow(1, 0, whole).unflatten(1, {pieces, length}).transpose(0, 1);
  const Tensor piecesOfB = b[0].narrow(0, 0, whole).unflatten(0, {pieces, length});
  multiplyAtOnce(sums.narrow(0, 0, pieces), piecesOfA, piecesOfB, alpha, 0);
  if (whole < depth) multiplyAtOnce(sums.slice(0, pieces), a.slice(2, whole), b.slice(1, whole), alpha, 0);
  const Tensor sum = reduce(Reducer::Sum, type, {sums}, dimensionsOf(sums, 0));
  if (beta == 0) return convert(c, sum);
  mapInto(c, Function::Add, type, {sum, c, beta});
}

}  // namespace

void multiply(const Tensor& c, const Tensor& a, const Tensor& b, double alpha, double beta) {
  const int64_t pieces = piecesFor(c, a.size(2));
  if (pieces > 1) return multiplyInPieces(c, a, b, alpha, beta, pieces);
  multiplyAtOnce(c, a, b, alpha, beta);
}

}  // namespace cu2cl::pytorch
