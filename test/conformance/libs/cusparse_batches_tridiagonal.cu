// cuSPARSE's Axpby, nnz, batches of SpMM and SDDMM, and tridiagonal solvers.
// flags: -lcusparse -w
#include <cstdio>
#include <cstdlib>
#include <cusparse.h>
#include <initializer_list>

#define OK(x) do { int r_ = (int)(x); if (r_ != 0) { printf("line %d: error %d\n", __LINE__, r_); exit(1); } } while (0)
template <class T> T *managed(std::initializer_list<T> values) { T *p; OK(cudaMallocManaged(&p, 256 * sizeof(T))); for (int i = 0; i < 256; i++) p[i] = values.begin()[i % values.size()]; return p; }
template <class T> void show(const char *what, const T *p, int n) { OK(cudaDeviceSynchronize()); printf("%s:", what); for (int i = 0; i < n; i++) printf(" %.4f", double(p[i])); printf("\n"); }

int main() {
  cusparseHandle_t h; OK(cusparseCreate(&h));
  void *work; OK(cudaMalloc(&work, 1 << 22));
  const float two = 2, half = 0.5f; size_t bytes;
  const auto I = CUSPARSE_INDEX_32I; const auto ZERO = CUSPARSE_INDEX_BASE_ZERO; const auto N = CUSPARSE_OPERATION_NON_TRANSPOSE;

  cusparseSpVecDescr_t x; cusparseDnVecDescr_t y; float *dense = managed<float>({1, 2, 3, 4, 5});
  OK(cusparseCreateSpVec(&x, 5, 2, managed({2, 5}), managed<float>({10, 20}), I, CUSPARSE_INDEX_BASE_ONE, CUDA_R_32F)); OK(cusparseCreateDnVec(&y, 5, dense, CUDA_R_32F));
  OK(cusparseAxpby(h, &two, x, &half, y)); show("axpby", dense, 5);

  cusparseMatDescr_t description; OK(cusparseCreateMatDescr(&description));
  for (auto direction : {CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN}) {
    int *counts = managed({-1}), total;
    OK(cusparseSnnz(h, direction, 3, 4, description, managed<float>({1, 0, 0, 2, 3}), 4, counts, &total)); show("nnz", counts, 4); printf("in all %d\n", total);
  }

  cusparseSpMatDescr_t a; cusparseDnMatDescr_t b, c;
  float *values = managed<float>({1, 2, 3, 4, 5, 6}), *sums = managed<float>({1, -1, 2});
  OK(cusparseCreateCsr(&a, 2, 2, 3, managed({0, 2, 3}), managed({0, 1, 1, 0, 1, 0}), values, I, I, ZERO, CUDA_R_32F)); OK(cusparseCsrSetStridedBatch(a, 2, 0, 3));
  OK(cusparseCreateDnMat(&b, 2, 2, 2, managed<float>({1, 2, 3, 4, 7}), CUDA_R_32F, CUSPARSE_ORDER_COL));
  OK(cusparseCreateDnMat(&c, 2, 2, 2, sums, CUDA_R_32F, CUSPARSE_ORDER_COL)); OK(cusparseDnMatSetStridedBatch(c, 2, 5));
  for (int stride : {0, 4}) {
    OK(cusparseDnMatSetStridedBatch(b, 2, stride));
    OK(cusparseSpMM_bufferSize(h, N, N, &two, a, b, &half, c, CUDA_R_32F, CUSPARSE_SPMM_CSR_ALG2, &bytes));
    OK(cusparseSpMM(h, N, N, &two, a, b, &half, c, CUDA_R_32F, CUSPARSE_SPMM_CSR_ALG2, work)); show("SpMM", sums, 10);
  }
  OK(cusparseSDDMM_bufferSize(h, N, N, &two, b, c, &half, a, CUDA_R_32F, CUSPARSE_SDDMM_ALG_DEFAULT, &bytes));
  OK(cusparseSDDMM(h, N, N, &two, b, c, &half, a, CUDA_R_32F, CUSPARSE_SDDMM_ALG_DEFAULT, work)); show("SDDMM", values, 6);

  double *right = managed<double>({1, 2, 3, 4, 5, 6, 7});
  OK(cusparseDgtsv2(h, 5, 2, managed<double>({0, 3, 1, 2, 1}), managed<double>({0, 1, 0.5, 4, 2}), managed<double>({2, 1, 3, 1, 0}), right, 6, work)); show("pivoting", right, 11);
  right = managed<double>({1, 2, 3});
  OK(cusparseDgtsv2_nopivot(h, 4, 1, managed<double>({0, 1, 1, 1}), managed<double>({4, 5}), managed<double>({1, 2, 1, 0}), right, 4, work)); show("no pivot", right, 4);
  float *interleaved = managed<float>({1, 2, 3, 4, 5});
  OK(cusparseSgtsvInterleavedBatch(h, 0, 3, managed<float>({0, 0, 1, 2, 1, 1}), managed<float>({4, 5, 6}), managed<float>({1, 2, 1, 1, 0, 0}), interleaved, 2, work)); show("interleaved", interleaved, 6);
  cuComplex *z = managed<cuComplex>({{1, 1}, {2, 0}});
  OK(cusparseCgtsv2StridedBatch(h, 3, managed<cuComplex>({{0, 0}, {1, 1}, {1, 0}}), managed<cuComplex>({{4, 1}, {5, 0}}), managed<cuComplex>({{1, 0}, {0, 1}, {0, 0}}), z, 2, 3, work)); show("strided", &z->x, 12);
}
