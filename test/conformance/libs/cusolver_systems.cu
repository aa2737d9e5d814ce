// cuSOLVER's LU, Cholesky and symmetric factorizations, their solves and inverses, batches, 64-bit forms and refusals.
// flags: -lcusolver
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cusolverDn.h>

#define OK(x) do { int r_ = (int)(x); if (r_ != 0) { printf("line %d: error %d\n", __LINE__, r_); exit(1); } } while (0)
constexpr int N = 5, LD = 7;
template <class T> T *managed(int n) { T *p; OK(cudaMallocManaged(&p, n * sizeof(T))); for (int i = 0; i < n; i++) p[i] = T{}; return p; }
static double noise(int i) { return (i * i * 31 + i * 17) % 101 / 50.0 - 1; }
static int *info;
static double *work;

static double *general(int seed) {
  double *a = managed<double>(LD * N);
  for (int i = 0; i < LD * N; i++) a[i] = noise(i + seed);
  return a;
}
static double *symmetric(int seed, double diagonal) {
  double *a = general(seed);
  for (int j = 0; j < N; j++) for (int i = 0; i <= j; i++) a[j + i * LD] = a[i + j * LD] += i == j ? diagonal : 0;
  return a;
}
// Of the whole matrix, or of its triangle 'L' or 'U'.
static void show(const char *what, const double *a, int columns = N, char part = ' ') {
  OK(cudaDeviceSynchronize());
  double sum = 0;
  for (int j = 0; j < columns; j++) for (int i = 0; i < N; i++) if (part == 'L' ? i >= j : part == 'U' ? i <= j : true) sum += a[i + j * LD] * (1 + i + 3 * j);
  printf("%s: info %d, %.5f %.5f\n", what, *info, a[0], sum);
  *info = 99;
}

int main() {
  cusolverDnHandle_t h; OK(cusolverDnCreate(&h));
  cusolverDnParams_t p; OK(cusolverDnCreateParams(&p));
  info = managed<int>(4); work = managed<double>(1 << 20);
  int *pivots = managed<int>(N), size; int64_t *wide = managed<int64_t>(N);
  size_t onDevice, onHost; static char host[1 << 20];
  const cudaDataType R = CUDA_R_64F;

  double *a = general(1), *b;
  OK(cusolverDnDgetrf_bufferSize(h, N, N, a, LD, &size));
  OK(cusolverDnDgetrf(h, N, N, a, LD, work, pivots, info)); show("getrf", a);
  printf("pivots %d %d %d %d %d\n", pivots[0], pivots[1], pivots[2], pivots[3], pivots[4]);
  for (auto op : {CUBLAS_OP_N, CUBLAS_OP_T}) { b = general(2); OK(cusolverDnDgetrs(h, op, N, 2, a, LD, pivots, b, LD, info)); show("getrs", b, 2); }
  b = general(2); OK(cusolverDnDlaswp(h, N, b, LD, 1, N, pivots, 1)); show("laswp", b);
  a = general(1); OK(cusolverDnDgetrf(h, 3, N, a, LD, work, pivots, info)); show("wide getrf", a);
  a = symmetric(3, 4); OK(cusolverDnDgetrf(h, N, N, a, LD, work, nullptr, info)); show("no pivots", a);
  b = general(2); OK(cusolverDnDgetrs(h, CUBLAS_OP_N, N, 1, a, LD, nullptr, b, LD, info)); show("its solve", b, 1);
  a = general(1); for (int i = 0; i < N; i++) a[i + 2 * LD] = 0;
  OK(cusolverDnDgetrf(h, N, N, a, LD, work, pivots, info)); show("singular", a, 2);
  a = general(4); b = general(2);
  OK(cusolverDnXgetrf_bufferSize(h, p, N, N, R, a, LD, R, &onDevice, &onHost));
  OK(cusolverDnXgetrf(h, p, N, N, R, a, LD, wide, R, work, onDevice, host, onHost, info));
  OK(cusolverDnXgetrs(h, p, CUBLAS_OP_N, N, 3, R, a, LD, wide, R, b, LD, info)); show("Xgetrs", b, 3);
  printf("pivots %d %d\n", (int)wide[0], (int)wide[3]);

  for (auto fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
    const char part = fill == CUBLAS_FILL_MODE_LOWER ? 'L' : 'U';
    a = symmetric(5, 4); b = general(2);
    OK(cusolverDnDpotrf_bufferSize(h, fill, N, a, LD, &size));
    OK(cusolverDnDpotrf(h, fill, N, a, LD, work, size, info)); show("potrf", a);
    OK(cusolverDnDpotrs(h, fill, N, 2, a, LD, b, LD, info)); show("potrs", b, 2);
    OK(cusolverDnDpotri_bufferSize(h, fill, N, a, LD, &size));
    OK(cusolverDnDpotri(h, fill, N, a, LD, work, size, info)); show("potri", a, N, part);
    OK(cusolverDnXtrtri_bufferSize(h, fill, CUBLAS_DIAG_NON_UNIT, N, R, a, LD, &onDevice, &onHost));
    OK(cusolverDnXtrtri(h, fill, CUBLAS_DIAG_NON_UNIT, N, R, a, LD, work, onDevice, host, onHost, info)); show("trtri", a, N, part);

    a = symmetric(6, 0); b = general(2);
    OK(cusolverDnDsytrf_bufferSize(h, N, a, LD, &size));
    OK(cusolverDnDsytrf(h, fill, N, a, LD, pivots, work, size, info)); show("sytrf", a, N, part);
    for (int i = 0; i < N; i++) wide[i] = pivots[i];
    OK(cusolverDnXsytrs_bufferSize(h, fill, N, 2, R, a, LD, wide, R, b, LD, &onDevice, &onHost));
    OK(cusolverDnXsytrs(h, fill, N, 2, R, a, LD, wide, R, b, LD, work, onDevice, host, onHost, info)); show("sytrs", b, 2);

    double **as = managed<double *>(3), **bs = managed<double *>(3);
    for (int i = 0; i < 3; i++) as[i] = symmetric(i, 4), bs[i] = general(i);
    as[1][2 + 2 * LD] = -9;
    OK(cusolverDnDpotrfBatched(h, fill, N, as, LD, info, 3)); show("potrfBatched", as[2], N, part);
    printf("others %d %d\n", info[1], info[2]);
    OK(cusolverDnDpotrsBatched(h, fill, N, 1, as, LD, bs, LD, info, 3)); show("potrsBatched", bs[2], 1);
  }

  cuComplex *z = managed<cuComplex>(4), *x = managed<cuComplex>(2);
  z[0] = {4, 0}, z[2] = {1, -2}, z[3] = {6, 0}, x[0] = {1, 1}, x[1] = {0, 2};
  OK(cusolverDnXpotrf_bufferSize(h, p, CUBLAS_FILL_MODE_UPPER, 2, CUDA_C_32F, z, 2, CUDA_C_32F, &onDevice, &onHost));
  OK(cusolverDnXpotrf(h, p, CUBLAS_FILL_MODE_UPPER, 2, CUDA_C_32F, z, 2, CUDA_C_32F, work, onDevice, host, onHost, info));
  OK(cusolverDnCpotrs(h, CUBLAS_FILL_MODE_UPPER, 2, 1, z, 2, x, 2, info)); OK(cudaDeviceSynchronize());
  printf("complex: %.4f %.4f %.4f %.4f\n", x[0].x, x[0].y, x[1].x, x[1].y);

  int iterations; double *solution = general(0);
  a = general(7), b = general(8);
  OK(cusolverDnDSgesv_bufferSize(h, N, 2, a, LD, pivots, b, LD, solution, LD, work, &onDevice));
  OK(cusolverDnDSgesv(h, N, 2, a, LD, pivots, b, LD, solution, LD, work, onDevice, &iterations, info)); show("gesv", solution, 2);
  OK(cusolverDnDDgels_bufferSize(h, N, 3, 1, a, LD, b, LD, solution, LD, work, &onDevice));
  OK(cusolverDnDDgels(h, N, 3, 1, a, LD, b, LD, solution, LD, work, onDevice, &iterations, info)); show("gels", solution, 1);

  a = general(0); cusolverDnDgetrf(h, N, N, a, N - 1, work, pivots, info); show("short lda", a, 0);
  printf("negative n: %d\n", cusolverDnDpotrf(h, CUBLAS_FILL_MODE_LOWER, -1, a, LD, work, 1 << 20, info)); show("after it", a, 0);
  OK(cusolverDnDestroyParams(p)); OK(cusolverDnDestroy(h));
}
