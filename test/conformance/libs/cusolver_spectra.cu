// cuSOLVER's QR, eigenvalues and singular values, with their Jacobi, batched and 64-bit forms. Vectors are shown without their signs.
// flags: -lcusolver
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cusolverDn.h>

#define OK(x) do { int r_ = (int)(x); if (r_ != 0) { printf("line %d: error %d\n", __LINE__, r_); exit(1); } } while (0)
constexpr int M = 6, N = 4, LD = 7, WORK = 1 << 20;
template <class T> T *managed(int n) { T *p; OK(cudaMallocManaged(&p, n * sizeof(T))); for (int i = 0; i < n; i++) p[i] = T{}; return p; }
static double noise(int i) { return (i * i * 31 + i * 17) % 101 / 50.0 - 1; }
static int *info;

template <class T = double> T *matrices(int seed, double diagonal = 0) {
  T *a = managed<T>(3 * LD * M);
  for (int i = 0; i < 3 * LD * M; i++) a[i] = noise(i + seed) + (i % LD == i / LD ? diagonal : 0);
  return a;
}
template <class T> void show(const char *what, const T *a, int rows, int columns = 1, bool signs = true) {
  OK(cudaDeviceSynchronize());
  double sum = 0;
  for (int j = 0; j < columns; j++) for (int i = 0; i < rows; i++) sum += (signs ? a[i + j * LD] : fabs(a[i + j * LD])) * (1 + i + 3 * j);
  printf("%s: info %d, %.3f\n", what, *info, sum);
}

int main() {
  cusolverDnHandle_t h; OK(cusolverDnCreate(&h));
  cudaStream_t stream; OK(cudaStreamCreate(&stream)); OK(cusolverDnSetStream(h, stream));
  cusolverDnParams_t p; OK(cusolverDnCreateParams(&p));
  info = managed<int>(4);
  double *work = managed<double>(WORK), *w = managed<double>(32), *tau = managed<double>(8), *e = managed<double>(8), *a, *c;
  int size, found; size_t onDevice, onHost; static char host[1 << 22];
  const auto VECTORS = CUSOLVER_EIG_MODE_VECTOR; const auto LOWER = CUBLAS_FILL_MODE_LOWER, UPPER = CUBLAS_FILL_MODE_UPPER;
  const cudaDataType R = CUDA_R_64F;

  a = matrices(1);
  OK(cusolverDnDgeqrf_bufferSize(h, M, N, a, LD, &size));
  OK(cusolverDnDgeqrf(h, M, N, a, LD, tau, work, size, info)); show("geqrf", a, M, N); show("tau", tau, N);
  for (auto side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) for (auto op : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    c = matrices(2); OK(cusolverDnDormqr(h, side, op, M, M, N, a, LD, tau, c, LD, work, WORK, info)); show("ormqr", c, M, M);
  }
  OK(cusolverDnDorgqr(h, M, N, N, a, LD, tau, work, WORK, info)); show("orgqr", a, M, N);
  a = matrices(3); OK(cusolverDnDgebrd(h, M, N, a, LD, w, e, tau, tau + 4, work, WORK, info)); show("gebrd", w, N); show("beside", e, N - 1);
  OK(cusolverDnDorgbr(h, CUBLAS_SIDE_LEFT, M, N, N, a, LD, tau, work, WORK, info)); show("orgbr", a, M, N);
  a = matrices(3); OK(cusolverDnDsytrd(h, LOWER, M, a, LD, w, e, tau, work, WORK, info)); show("sytrd", w, M);
  c = matrices(2); OK(cusolverDnDormtr(h, CUBLAS_SIDE_LEFT, LOWER, CUBLAS_OP_N, M, 2, a, LD, tau, c, LD, work, WORK, info)); show("ormtr", c, M, 2);
  OK(cusolverDnDorgtr(h, LOWER, M, a, LD, tau, work, WORK, info)); show("orgtr", a, M, M);

  for (auto fill : {LOWER, UPPER}) {
    a = matrices(4);
    OK(cusolverDnDsyevd_bufferSize(h, VECTORS, fill, M, a, LD, w, &size));
    OK(cusolverDnDsyevd(h, VECTORS, fill, M, a, LD, w, work, size, info)); show("syevd", w, M); show("vectors", a, M, M, false);
  }
  a = matrices(4); OK(cusolverDnDsyevdx(h, VECTORS, CUSOLVER_EIG_RANGE_I, LOWER, M, a, LD, 0, 0, 2, 4, &found, w, work, WORK, info));
  printf("found %d\n", found); show("by index", w, found); show("vectors", a, M, found, false);
  a = matrices(4); OK(cusolverDnDsyevdx(h, VECTORS, CUSOLVER_EIG_RANGE_V, LOWER, M, a, LD, 0, 100, 0, 0, &found, w, work, WORK, info));
  printf("found %d\n", found); show("by value", w, found);
  for (auto type : {CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_TYPE_3}) {
    a = matrices(5), c = matrices(6, 5);
    OK(cusolverDnDsygvd(h, type, VECTORS, LOWER, M, a, LD, c, LD, w, work, WORK, info)); show("sygvd", w, M); show("vectors", a, M, M, false); show("factor", c, M);
  }
  a = matrices(7);
  OK(cusolverDnXsyevd_bufferSize(h, p, CUSOLVER_EIG_MODE_NOVECTOR, UPPER, M, R, a, LD, R, w, R, &onDevice, &onHost));
  OK(cusolverDnXsyevd(h, p, CUSOLVER_EIG_MODE_NOVECTOR, UPPER, M, R, a, LD, R, w, R, work, onDevice, host, onHost, info)); show("Xsyevd", w, M);

  syevjInfo_t jacobi; OK(cusolverDnCreateSyevjInfo(&jacobi)); OK(cusolverDnXsyevjSetMaxSweeps(jacobi, 50));
  double residual;
  a = matrices(8); OK(cusolverDnDsyevj(h, VECTORS, LOWER, M, a, LD, w, work, WORK, info, jacobi)); show("syevj", w, M); show("vectors", a, M, M, false);
  OK(cusolverDnXsyevjGetResidual(h, jacobi, &residual)); printf("small residual: %d\n", residual < 1e-10);
  float *single = matrices<float>(9), *values = managed<float>(32);
  OK(cusolverDnSsyevjBatched_bufferSize(h, VECTORS, UPPER, M, single, LD, values, &size, jacobi, 3));
  OK(cusolverDnSsyevjBatched(h, VECTORS, UPPER, M, single, LD, values, (float *)work, size, info, jacobi, 3)); show("syevjBatched", values, 3 * M);
  show("vectors", single + 2 * LD * M, M, M, false);
  printf("residual of a batch: %d\n", cusolverDnXsyevjGetResidual(h, jacobi, &residual));
  cuDoubleComplex *z = managed<cuDoubleComplex>(LD * M);
  for (int i = 0; i < LD * M; i++) z[i] = {noise(i), i % LD == i / LD ? 0 : noise(i + 50)};
  OK(cusolverDnZheevd(h, VECTORS, LOWER, M, z, LD, w, (cuDoubleComplex *)work, WORK / 2, info)); show("heevd", w, M);
  printf("a component: %.4f\n", cuCabs(z[1]));

  double *u = matrices(0), *v = matrices(0);
  a = matrices(10);
  OK(cusolverDnDgesvd_bufferSize(h, M, N, &size));
  OK(cusolverDnDgesvd(h, 'A', 'A', M, N, a, LD, w, u, LD, v, LD, work, size, e, info)); show("gesvd", w, N); show("U", u, M, N, false); show("VT", v, N, N, false);
  a = matrices(10); OK(cusolverDnDgesvd(h, 'O', 'N', M, N, a, LD, w, u, LD, v, LD, work, size, e, info)); show("U in A", a, M, N, false);
  printf("wide: %d\n", cusolverDnDgesvd(h, 'N', 'N', N, M, a, LD, w, u, LD, v, LD, work, WORK, e, info) != 0);
  gesvdjInfo_t options; OK(cusolverDnCreateGesvdjInfo(&options));
  a = matrices(11); OK(cusolverDnDgesvdj(h, VECTORS, 1, N, M, a, LD, w, u, LD, v, LD, work, WORK, info, options)); show("gesvdj", w, N); show("U", u, N, N, false); show("V", v, M, N, false);
  a = matrices(12); OK(cusolverDnDgesvdjBatched(h, VECTORS, M, N, a, LD, w, u, LD, v, LD, work, WORK, info, options, 3)); show("gesvdjBatched", w, 3 * N);
  show("U", u + 2 * LD * M, M, N, false); show("V", v + 2 * LD * N, N, N, false);
  double residuals[2];
  a = matrices(13); OK(cusolverDnDgesvdaStridedBatched(h, VECTORS, 2, M, N, a, LD, LD * M, w, 8, u, LD, LD * M, v, LD, LD * M, work, WORK, info, residuals, 2));
  show("gesvda", w + 8, 2); show("V", v + LD * M, N, 2, false); printf("residual %.4f\n", residuals[1]);
  for (int i = 0; i < LD * M; i++) z[i] = {noise(i), noise(i + 50)};
  cuDoubleComplex *zu = managed<cuDoubleComplex>(LD * M), *zv = managed<cuDoubleComplex>(LD * M), element = {};
  OK(cusolverDnXgesvdp_bufferSize(h, p, VECTORS, 1, M, N, CUDA_C_64F, z, LD, R, w, CUDA_C_64F, zu, LD, CUDA_C_64F, zv, LD, CUDA_C_64F, &onDevice, &onHost));
  OK(cusolverDnXgesvdp(h, p, VECTORS, 1, M, N, CUDA_C_64F, z, LD, R, w, CUDA_C_64F, zu, LD, CUDA_C_64F, zv, LD, CUDA_C_64F, work, onDevice, host, onHost, info, &residual)); show("gesvdp", w, N);
  for (int k = 0; k < N; k++) element = cuCadd(element, cuCmul(cuCmul(zu[1 + k * LD], {w[k], 0}), cuConj(zv[2 + k * LD])));
  printf("rebuilt: %.4f %.4f\n", element.x, element.y);

  a = matrices(14);
  const auto NONE = CUSOLVER_EIG_MODE_NOVECTOR;
  OK(cusolverDnXgeev_bufferSize(h, p, NONE, NONE, M, R, a, LD, CUDA_C_64F, z, R, nullptr, LD, R, nullptr, LD, R, &onDevice, &onHost));
  OK(cusolverDnXgeev(h, p, NONE, NONE, M, R, a, LD, CUDA_C_64F, z, R, nullptr, LD, R, nullptr, LD, R, work, onDevice, host, onHost, info));
  OK(cudaDeviceSynchronize());
  double real = 0, imaginary = 0;
  for (int i = 0; i < M; i++) real += fabs(z[i].x), imaginary += fabs(z[i].y);
  printf("geev: %.4f %.4f\n", real, imaginary);
}
