// Products of mixed types, and sizes that reach each way to calculate one.
#include "precisions.h"

namespace {

struct Types {
  const char* name;
  cudaDataType inputs, output;
  cublasComputeType_t compute;
};

constexpr Types kTypes[] = {
    {"Float", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F},
    {"Double", CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F},
    {"Tf32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32},
    {"Half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F},
    {"HalfToFloat", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F},
    {"Bfloat16", CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F},
    {"Integer", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I},
};

class Products : public WithHandle, public testing::WithParamInterface<Types> {
 protected:
  /// Checks a batch in each orientation. A gap of -1 rounds columns up to 16 elements.
  void check(int m, int n, int k, int batches, int gap) {
    const auto [name, inputs, output, compute] = GetParam();
    const auto layout = [&](cublasOperation_t op, int rows, int columns) {
      return general(op, rows, columns, gap >= 0 ? gap : -(op == CUBLAS_OP_N ? rows : columns) & 15);
    };
    const float reals[] = {2, -1};
    const int integers[] = {2, -1};
    const double doubles[] = {2, -1};
    const auto scalar = [&](int i) -> const void* {
      if (GetParam().output == CUDA_R_64F) return doubles + i;
      return GetParam().output == CUDA_R_32I ? static_cast<const void*>(integers + i) : reals + i;
    };
    for (int choice = 0; choice < 4; ++choice) {
      const cublasOperation_t opA = kOps[choice % 2], opB = kOps[choice / 2];
      const Stored a(inputs, layout(opA, m, k)), b(inputs, layout(opB, k, n), batches),
          c(output, layout(CUBLAS_OP_N, m, n), batches);
      EXPECT_OK(cublasGemmStridedBatchedEx(handle, opA, opB, m, n, k, scalar(0), a, inputs, a.ld(), 0, b, inputs,
                                           b.ld(), b.stride(), scalar(1), c, output, c.ld(), c.stride(), batches,
                                           compute, CUBLAS_GEMM_DEFAULT));
      const Dense left = 2 * apply(opA, a.initial());
      c.expect([&](int i) { return left * apply(opB, b.initial(i)) + -1 * c.initial(i); });
    }
  }
};

TEST_P(Products, Small) { check(12, 8, 20, 2, -1); }
TEST_P(Products, Ragged) { check(101, 67, 203, 2, -1); }
TEST_P(Products, Unaligned) { check(50, 41, 37, 2, 0); }
TEST_P(Products, Deep) { check(40, 36, 2100, 1, -1); }

TEST_P(Products, WithLargeTilesForAllMultiprocessors) {
  int multiprocessors = 0;
  EXPECT_OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  check(135, 130, 70, (multiprocessors + 3) / 4, -1);
  check(136, 132, 72, (multiprocessors + 3) / 4, -1);
  check(135, 70, 330, multiprocessors / 2, -1);
}

INSTANTIATE_TEST_SUITE_P(, Products, testing::ValuesIn(kTypes), [](const auto& test) { return test.param.name; });

using WideProduct = WithHandle;

// With one term to each sum, the result shows whether the operand was rounded or cut. TF32 is only a permission.
TEST_F(WideProduct, InTf32RoundsToNearest) {
  constexpr int kRows = 1540, kColumns = 1410, kDepth = 260;
  constexpr double kJustUnderOne = 1 - 0x1p-14;
  for (int choice = 0; choice < 4; ++choice) {
    const cublasOperation_t opA = kOps[choice % 2], opB = kOps[choice / 2];
    Stored a(CUDA_R_32F, general(opA, kRows, kDepth, 0)), b(CUDA_R_32F, general(opB, kDepth, kColumns, choice)),
        c(CUDA_R_32F, general(kRows, kColumns));
    const Dense right = apply(opB, b.initial());
    a.assign(apply(opA, Dense(kRows, kDepth, [](int i, int k) { return i % kDepth == k ? kJustUnderOne : 0; })));
    const float one = 1, zero = 0;
    EXPECT_OK(cublasGemmEx(handle, opA, opB, kRows, kColumns, kDepth, &one, a, CUDA_R_32F, a.ld(), b, CUDA_R_32F,
                           b.ld(), &zero, c, CUDA_R_32F, c.ld(), CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT));
    c.expect(Dense(kRows, kColumns, [&](int i, int j) { return right(i % kDepth, j); }), 0x1p-13);
  }
}

// B is rounded in another place than A.
TEST_F(WideProduct, InTf32RoundsItsRightOperandToo) {
  constexpr int kRows = 1540, kColumns = 1410, kDepth = 260;
  constexpr double kJustUnderOne = 1 - 0x1p-14;
  for (const cublasOperation_t opB : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    Stored a(CUDA_R_32F, general(kRows, kDepth, 0)), b(CUDA_R_32F, general(opB, kDepth, kColumns, opB * 2)),
        c(CUDA_R_32F, general(kRows, kColumns));
    const Dense left = a.initial();
    b.assign(apply(opB, Dense(kDepth, kColumns, [](int k, int j) { return j % kDepth == k ? kJustUnderOne : 0; })));
    const float one = 1, zero = 0;
    EXPECT_OK(cublasGemmEx(handle, CUBLAS_OP_N, opB, kRows, kColumns, kDepth, &one, a, CUDA_R_32F, a.ld(), b,
                           CUDA_R_32F, b.ld(), &zero, c, CUDA_R_32F, c.ld(), CUBLAS_COMPUTE_32F_FAST_TF32,
                           CUBLAS_GEMM_DEFAULT));
    c.expect(Dense(kRows, kColumns, [&](int i, int j) { return left(i, j % kDepth); }), 0x1p-13);
  }
}

// The results are checked by their products with a vector, which spares the host the products of the matrices.
TEST_F(WideProduct, InTf32TakesBatchesAndDeepProducts) {
  struct Case {
    int rows, columns, depth, batches;
    bool sharesA;
  };
  constexpr Case kCases[] = {{769, 771, 259, 3, false}, {775, 769, 289, 3, true}, {1030, 900, 2048, 1, false}};
  for (const auto& [m, n, k, batches, sharesA] : kCases) {
    const Dense weights(n, 1, [](int j, int) { return j + 1; });
    for (const cublasOperation_t op : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      // Columns start on 16 bytes, and end within them.
      const auto aligned = [&](int rows, int columns) {
        return general(op, rows, columns, -(op == CUBLAS_OP_N ? rows : columns) & 3);
      };
      const Stored a(CUDA_R_32F, aligned(m, k), batches), b(CUDA_R_32F, aligned(k, n), batches),
          c(CUDA_R_32F, general(m, n), batches);
      const float alpha = 2, beta = -1;
      EXPECT_OK(cublasGemmStridedBatchedEx(handle, op, op, m, n, k, &alpha, a, CUDA_R_32F, a.ld(),
                                           sharesA ? 0 : a.stride(), b, CUDA_R_32F, b.ld(), b.stride(), &beta, c,
                                           CUDA_R_32F, c.ld(), c.stride(), batches, CUBLAS_COMPUTE_32F_FAST_TF32,
                                           CUBLAS_GEMM_DEFAULT));
      for (int batch = 0; batch < batches; ++batch) {
        const Dense product = apply(op, a.initial(sharesA ? 0 : batch)) * (apply(op, b.initial(batch)) * weights);
        expectNear(c.current(batch) * weights, alpha * product + beta * (c.initial(batch) * weights), 0);
      }
    }
  }
}

PRECISION_SUITE(LargeProduct);

// Except on NVIDIA's GPUs, this is another library's. B is in managed memory, for which CLBlast has no buffer.
TYPED_TEST(LargeProduct, FollowsItsStream) {
  constexpr int kRows = 420, kColumns = 400, kDepth = 410;
  const Stored a(kType<TypeParam>, general(kDepth, kRows)), b(kType<TypeParam>, general(kDepth, kColumns)),
      c(kType<TypeParam>, general(kRows, kColumns));
  cudaStream_t stream = nullptr;
  TypeParam* managed = nullptr;
  EXPECT_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  EXPECT_OK(cudaMallocManaged(&managed, b.stride() * sizeof(TypeParam)));
  EXPECT_OK(cublasSetStream(this->handle, stream));
  EXPECT_OK(cudaMemcpyAsync(managed, b, b.stride() * sizeof(TypeParam), cudaMemcpyDefault, stream));
  EXPECT_OK(BLAS(gemm)(this->handle, CUBLAS_OP_T, CUBLAS_OP_N, kRows, kColumns, kDepth, this->alpha, a, a.ld(), managed,
                       b.ld(), this->beta, c, c.ld()));
  c.expect(this->alpha * (apply(CUBLAS_OP_T, a.initial()) * b.initial()) + this->beta * c.initial());
  EXPECT_OK(cudaFree(managed));
  EXPECT_OK(cudaStreamDestroy(stream));
}

using Halves = WithHandle;

TEST_F(Halves, TakeScalarsOfTheirOwnTypeAndArraysOfPointers) {
  const Stored a(CUDA_R_16F, general(48, 24, 0), 2), b(CUDA_R_16F, general(24, 40, 0), 2),
      c(CUDA_R_16F, general(48, 40, 0), 2);
  const __half alpha = 2, beta = 3;
  EXPECT_OK(cublasHgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 48, 40, 24, &alpha, a.pointers<__half>(), 48,
                               b.pointers<__half>(), 24, &beta, c.pointers<__half>(), 48, 2));
  c.expect([&](int i) { return 2 * (a.initial(i) * b.initial(i)) + 3 * c.initial(i); });
}

}  // namespace
