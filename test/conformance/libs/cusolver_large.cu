// cuSOLVER's factorizations at a size that takes several panels, in complex numbers, and in a graph.
// flags: -lcusolver
#include <cstdio>
#include <cstdlib>
#include <cusolverDn.h>
#include <vector>

#define OK(x) do { int r_ = (int)(x); if (r_ != 0) { printf("line %d: error %d\n", __LINE__, r_); exit(1); } } while (0)
using Z = cuDoubleComplex;
constexpr int M = 560, N = 530, LD = 563, WORK = 1 << 22;
static int *info;

static Z *matrix(unsigned seed, double diagonal = 0) {
  std::vector<Z> a(LD * M);
  const auto next = [&] { return (seed = seed * 1664525 + 1013904223) / 4294967296.0 - 0.5; };
  for (int i = 0; i < LD * M; i++) a[i] = i % LD == i / LD ? Z{next() + diagonal, 0} : Z{next(), next()};
  Z *p; OK(cudaMalloc(&p, sizeof(Z) * a.size())); OK(cudaMemcpy(p, a.data(), sizeof(Z) * a.size(), cudaMemcpyDefault));
  return p;
}
static void show(const char *what, const Z *p) {
  std::vector<Z> a(LD * M); int status;
  OK(cudaDeviceSynchronize());
  OK(cudaMemcpy(a.data(), p, sizeof(Z) * a.size(), cudaMemcpyDefault)); OK(cudaMemcpy(&status, info, 4, cudaMemcpyDefault));
  double real = 0, imaginary = 0;
  for (int i = 0; i < LD * M; i++) real += a[i].x * (i % 7 - 3), imaginary += a[i].y * (i % 5 - 2);
  printf("%s: info %d, %.3f %.3f\n", what, status, real, imaginary);
}

int main() {
  cusolverDnHandle_t h; OK(cusolverDnCreate(&h));
  Z *work, *tau, *a, *b; int *pivots;
  OK(cudaMalloc(&work, WORK * sizeof(Z))); OK(cudaMalloc(&tau, M * sizeof(Z))); OK(cudaMalloc(&pivots, M * 4)); OK(cudaMalloc(&info, 4));

  a = matrix(1); OK(cusolverDnZgetrf(h, M, N, a, LD, work, pivots, info)); show("tall LU", a);
  a = matrix(1); OK(cusolverDnZgetrf(h, N, M, a, LD, work, pivots, info)); show("wide LU", a);
  b = matrix(2); OK(cusolverDnZgetrs(h, CUBLAS_OP_C, N, 3, a, LD, pivots, b, LD, info)); show("its solve", b);
  for (auto fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
    a = matrix(3, 40); OK(cusolverDnZpotrf(h, fill, M, a, LD, work, WORK, info)); show("Cholesky", a);
  }
  a = matrix(4); OK(cusolverDnZgeqrf(h, N, M, a, LD, tau, work, WORK, info)); show("wide QR", a);
  a = matrix(4); OK(cusolverDnZgeqrf(h, M, N, a, LD, tau, work, WORK, info)); show("tall QR", a);
  for (auto side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) for (auto op : {CUBLAS_OP_N, CUBLAS_OP_C}) {
    b = matrix(5); OK(cusolverDnZunmqr(h, side, op, M, M, N, a, LD, tau, b, LD, work, WORK, info)); show("times Q", b);
  }
  OK(cusolverDnZungqr(h, M, N, N, a, LD, tau, work, WORK, info)); show("Q", a);

  cudaStream_t stream; cudaGraph_t graph; cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream)); OK(cusolverDnSetStream(h, stream));
  a = matrix(6, 40), b = matrix(7);
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cusolverDnZpotrf(h, CUBLAS_FILL_MODE_LOWER, 20, a, LD, work, WORK, info));
  OK(cusolverDnZpotrs(h, CUBLAS_FILL_MODE_LOWER, 20, 2, a, LD, b, LD, info));
  OK(cudaStreamEndCapture(stream, &graph)); OK(cudaGraphInstantiate(&executable, graph)); show("captured", b);
  OK(cudaGraphLaunch(executable, stream)); show("launched", b);
}
