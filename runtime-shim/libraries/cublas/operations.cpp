// Chooses how to calculate a product or a solution, and brings the operands into the form that this needs.
#include <algorithm>
#include <climits>
#include <optional>
#include <tuple>

#include "cublas/products.h"

namespace cu2cl::cublas {
namespace {

using libraries::check;
using libraries::divideUp;

constexpr Index kAlignment = 16;

struct Device {
  int ordinal = -1;
  int multiprocessors = 0;
  int major = 0;
  int runsPtx = 0;
  int hasMatrixCores = 0;
  int isHost = 0;
  int sharedBytes = 0;
};

const Device& currentDevice() {
  thread_local Device device;
  Device current;
  check(cudaGetDevice(&current.ordinal));
  if (current.ordinal == device.ordinal) return device;
  check(cudaDeviceGetAttribute(&current.multiprocessors, cudaDevAttrMultiProcessorCount, current.ordinal));
  check(cudaDeviceGetAttribute(&current.major, cudaDevAttrComputeCapabilityMajor, current.ordinal));
  check(cu2clDeviceRunsPtx(&current.runsPtx));
  check(cu2clDeviceHasMatrixCores(&current.hasMatrixCores));
  check(cu2clDeviceIsHost(&current.isHost));
  check(cudaDeviceGetAttribute(&current.sharedBytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, current.ordinal));
  return device = current;
}

bool isCapturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream, &status));
  return status != cudaStreamCaptureStatusNone;
}

double volumeOf(const Product& product) {
  return static_cast<double>(product.d.rows * product.d.columns) * static_cast<double>(product.a.columns);
}

bool isWorthTiling(const Product& product) {
  const auto [least, most] = std::minmax({product.d.rows, product.d.columns, product.a.columns});
  const auto isThin = [](const Matrix& matrix) { return matrix.below + matrix.above < Matrix::kAllDiagonals; };
  return least >= 8 && most <= INT_MAX && product.d.rows * product.d.columns >= 1024 && !isThin(product.a) &&
         !isThin(product.b);
}

/// A CPU does best with the plain loop along each dense row.
bool isFastPlainly(const Product& product) {
  const Matrix& a = product.a;
  return a.shape == Shape::Dense && a.columns > 1 && a.columnStep == 1 && currentDevice().isHost;
}

/// A product of large, dense matrices.
class LargeProduct {
 public:
  LargeProduct(const Work& work, const Product& product) : work_(work), product_(product), method_(chooseMethod()) {}

  void run() {
    if (product_.d.rowStep != 1) transpose();
    product_.a = prepare(product_.a, packedA_);
    product_.b = prepare(product_.b.transposed(), packedB_).transposed();
    const Index parts = countParts();
    if (parts == 1 && writesD()) return runMethod(work_, product_);

    Work inParts = work_;
    inParts.batches *= parts;
    const ScratchMatrix sums(inParts, work_.arithmetic, product_.d.rows, product_.d.columns);
    if (parts == 1) {
      runMethod(work_, {.a = product_.a, .b = product_.b, .d = sums.view()});
    } else {
      runInParts(parts, sums.view());
    }
    add(work_, {product_.alpha, sums.view(), product_.beta, product_.c, product_.d, parts});
  }

 private:
  enum class Method : std::uint8_t { TensorCores, Tiles, Clblast, SystemBlas };

  Method chooseMethod() const {
    // CLBlast takes seconds to build its kernels.
    constexpr double kLeastForClblast = 1 << 26;
    const bool isSmallType = sizeOf(product_.a.type) < 4 && sizeOf(product_.b.type) < 4;
    const bool isTf32 = work_.allowsTf32 && work_.arithmetic == CUDA_R_32F;
    // A small product in `double` would lose more by packing its operands than it gains.
    constexpr double kLeastInDouble = 1 << 20;
    const bool isDouble = device_.major == 9 && volumeOf(product_) >= kLeastInDouble && work_.arithmetic == CUDA_R_64F;
    const bool suitsTensorCores = device_.major >= 8 && (isSmallType || isTf32 || isDouble);
    if (device_.runsPtx) return suitsTensorCores ? Method::TensorCores : Method::Tiles;
    if (device_.hasMatrixCores && isSmallType && device_.sharedBytes >= kLeastSharedForWarps)
      return Method::TensorCores;
    if (work_.arithmetic == CUDA_R_32I || isCapturing(work_.stream)) return Method::Tiles;
    if (device_.isHost && hasSystemBlas()) return Method::SystemBlas;
    return volumeOf(product_) >= kLeastForClblast && hasClblast() ? Method::Clblast : Method::Tiles;
  }

  void transpose() {
    const Product& p = product_;
    product_ = {p.alpha, p.b.transposed(), p.a.transposed(), p.beta, p.c.transposed(), p.d.transposed()};
  }

  /// Every 8-bit number is also a half.
  cudaDataType typeFor(const Matrix& operand) const {
    if (method_ != Method::TensorCores) return work_.arithmetic;
    return sizeOf(operand.type) == 1 && work_.arithmetic != CUDA_R_32I ? CUDA_R_16F : operand.type;
  }

  bool takes(const Matrix& operand) const {
    if (operand.shape != Shape::Dense || operand.isConjugated || operand.type != typeFor(operand)) return false;
    if (method_ == Method::Tiles) return true;
    if (method_ == Method::SystemBlas) return suitsSystemBlas(operand);
    if (operand.isPointerArray || std::min(operand.rowStep, operand.columnStep) != 1) return false;
    if (method_ == Method::Clblast) return operand.batchStep >= 0;
    const Index steps = operand.offset | std::max(operand.rowStep, operand.columnStep) | operand.batchStep;
    const bool isAligned =
        (reinterpret_cast<std::intptr_t>(operand.data) | steps * sizeOf(operand.type)) % kAlignment == 0;
    return isAligned && (operand.type != CUDA_R_8I || operand.columnStep == 1);
  }

  /// The operand's columns are the depth.
  Matrix prepare(const Matrix& operand, std::optional<ScratchMatrix>& packed) const {
    if (takes(operand)) return operand;
    const bool byRows = operand.columnStep == 1 || typeFor(operand) == CUDA_R_8I;
    const Matrix source = byRows ? operand.transposed() : operand;
    Work packing = work_;
    if (!operand.isPointerArray && operand.batchStep == 0) packing.batches = 1;
    const Matrix& copy = packed.emplace(packing, typeFor(operand), source.rows, source.columns).view();
    assign(packing, copy, source);
    return byRows ? copy.transposed() : copy;
  }

  bool usesWarpgroups(const Work& work, const Product& product) const {
    return device_.runsPtx && device_.major == 9 && suitsWarpgroups(work, product, device_.multiprocessors);
  }

  bool writesD() const {
    const Matrix& d = product_.d;
    const auto fits = [&](const Matrix& m) {
      return m.shape == Shape::Dense && m.rowStep == 1 && m.type == d.type && !m.isConjugated;
    };
    const bool hasItsType = d.type == work_.arithmetic || (sizeOf(d.type) == 2 && d.type == product_.a.type);
    if (method_ == Method::Clblast || (method_ == Method::SystemBlas && !isPlainUpdate())) return false;
    return hasItsType && fits(d) && (product_.beta.isZero() || fits(product_.c));
  }

  /// Whether it is what BLAS's GEMM does: C = alpha A B + beta C, in one type and with scalars on the host.
  bool isPlainUpdate() const {
    const auto& [alpha, a, b, beta, c, d] = product_;
    const auto isPlain = [&](const Scalar& scalar) {
      const bool hasItsType = scalar.type == work_.arithmetic || scalar.type == CUDA_R_32I;
      return hasItsType && !scalar.pointer && !scalar.factors[0] && !scalar.factors[1] && !scalar.isConjugated;
    };
    const auto placeOf = [](const Matrix& m) { return std::tie(m.data, m.offset, m.columnStep, m.batchStep); };
    return d.type == work_.arithmetic && suitsSystemBlas(d) && isPlain(alpha) && isPlain(beta) &&
           (beta.isZero() || placeOf(c) == placeOf(d));
  }

  /// A deep product with too few tiles to fill the device is cut along its depth.
  Index countParts() const {
    constexpr Index kLeastDepth = 1024;
    constexpr Index kTileSide = 128;
    const Index tiles = divideUp(product_.d.rows, kTileSide) * divideUp(product_.d.columns, kTileSide);
    const bool isOurs = method_ == Method::TensorCores || method_ == Method::Tiles;
    if (work_.batches > 1 || product_.a.isPointerArray || product_.b.isPointerArray || !isOurs) return 1;
    return std::max<Index>(std::min(2 * device_.multiprocessors / tiles, product_.a.columns / kLeastDepth), 1);
  }

  /// All parts but the last are equally deep, and make a batch.
  void runInParts(Index parts, const Matrix& sums) const {
    const Index depth = product_.a.columns;
    const Index partDepth = depth / parts / kAlignment * kAlignment;
    const Index equalParts = partDepth * parts == depth ? parts : parts - 1;
    const auto run = [&](Index first, Index count, Index thisDepth) {
      Product part = {.a = product_.a.block(0, first * partDepth, sums.rows, thisDepth),
                      .b = product_.b.block(first * partDepth, 0, thisDepth, sums.columns),
                      .d = sums};
      part.a.batchStep = partDepth * part.a.columnStep;
      part.b.batchStep = partDepth * part.b.rowStep;
      part.d.offset = first * sums.batchStep;
      runMethod({work_.stream, work_.arithmetic, count}, part);
    };
    run(0, equalParts, partDepth);
    if (equalParts < parts) run(equalParts, 1, depth - equalParts * partDepth);
  }

  void runMethod(const Work& work, const Product& product) const {
    switch (method_) {
    case Method::TensorCores:
      if (usesWarpgroups(work, product)) return multiplyOnWarpgroups(work, product);
      return multiplyOnWarps(work, product, device_.multiprocessors, device_.sharedBytes);
    case Method::Tiles: return multiplyInTiles(work, product, device_.multiprocessors);
    case Method::Clblast: return multiplyWithClblast(work, product.a, product.b, product.d);
    case Method::SystemBlas: return multiplyWithSystemBlas(work, product);
    }
  }

  const Device& device_ = currentDevice();
  const Work& work_;
  Product product_;
  Method method_;
  std::optional<ScratchMatrix> packedA_, packedB_;
};

}  // namespace

ScratchMatrix::ScratchMatrix(const Work& work, cudaDataType type, Index rows, Index columns)
    : view_{.type = type,
            .rows = rows,
            .columns = columns,
            .columnStep = divideUp(rows, kAlignment / sizeOf(type)) * (kAlignment / sizeOf(type))},
      memory_(view_.columnStep * columns * work.batches * sizeOf(type), work.stream) {
  view_.data = memory_.get();
  view_.batchStep = work.batches > 1 ? view_.columnStep * columns : 0;
}

void multiply(const Work& work, const Product& product) {
  if (work.batches * product.d.rows * product.d.columns == 0) return;
  if (tryMirroredProduct(work, product, currentDevice().isHost)) return;
  if (!isFastPlainly(product) && tryVectorProduct(work, product)) return;
  if (product.alpha.isZero() || !isWorthTiling(product)) return multiplyPlainly(work, product);
  LargeProduct(work, product).run();
}

void solve(const Work& work, const Matrix& a, const Matrix& x) {
  if (work.batches * x.rows * x.columns == 0) return;
  if (x.rows <= kLargestSubstitution) return substitute(work, a, x);
  // A smaller system is not worth another kernel's build.
  const bool isLarge = x.rows >= kLargestBlockSubstitution * 3 / 8;
  if (isLarge && x.rows <= kLargestBlockSubstitution && trySubstitutionByBlocks(work, a, x)) return;
  // A CPU's threads would spin while the one that they wait for has lost its core.
  if (isLarge && !currentDevice().isHost && trySubstitutionInChain(work, a, x)) return;
  // A lower triangle is solved from the top, and an upper one from the bottom.
  const Index earlyRows = divideUp(x.rows / 2, kLargestSubstitution) * kLargestSubstitution;
  const Index lateRows = x.rows - earlyRows;
  const Index early = a.above == 0 ? 0 : lateRows;
  const Index late = a.above == 0 ? earlyRows : 0;
  const Matrix solved = x.block(early, 0, earlyRows, x.columns);
  const Matrix rest = x.block(late, 0, lateRows, x.columns);
  solve(work, a.block(early, early, earlyRows, earlyRows), solved);
  multiply(work, {Scalar::of(-1), a.block(late, early, lateRows, earlyRows), solved, Scalar::of(1), rest, rest});
  solve(work, a.block(late, late, lateRows, lateRows), rest);
}

}  // namespace cu2cl::cublas
