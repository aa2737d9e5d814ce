// alloca in a loop and in a called function, and va_arg with every kind of scalar, a copied list and one that is passed on.
#include <alloca.h>
#include <cstdarg>
#include <cstdio>

__device__ double weigh(const char *kinds, va_list list) {
  double sum = 0;
  for (; *kinds; kinds++) sum = 2 * sum + (*kinds == 'i' ? va_arg(list, int) : *kinds == 'l' ? double(va_arg(list, long long)) : *kinds == 'd' ? va_arg(list, double) : *va_arg(list, const float *));
  return sum;
}
__device__ double twice(const char *kinds, ...) {
  va_list list, copy; va_start(list, kinds); va_copy(copy, list);
  const double sum = weigh(kinds, list) + 1000 * weigh("i", copy);
  va_end(copy); va_end(list);
  return sum;
}
struct Counter { int base; __device__ int add(int n, ...) const { va_list list; va_start(list, n); int s = base; while (n--) s += va_arg(list, unsigned); return s; } };
__device__ int last(int n) { char *text = (char *)alloca(n); for (int i = 0; i < n; i++) text[i] = i; return text[n - 1]; }

__global__ void k(double *o, const float *far, int n) {
  __shared__ float near; float own = 7; near = 5;
  o[0] = twice("ildppp", char(-3), 1LL << 33, 0.25f, far, &near, &own);
  o[1] = Counter{100}.add(2, 1u, true) + Counter{10}.add(0);
  int *blocks[3];
  for (int i = 0; i < 3; i++) { blocks[i] = (int *)alloca(n * (i + 1)); *blocks[i] = i + 1; }
  o[2] = *blocks[0] * 100 + *blocks[1] * 10 + *blocks[2] + last(n) * 1000;
  o[3] = (size_t)blocks[1] % 8;
}

int main() {
  double *o; float *far; cudaMallocManaged(&o, 32); cudaMallocManaged(&far, 4); *far = 3;
  k<<<1, 1>>>(o, far, 12);
  printf("%s", cudaGetErrorName(cudaDeviceSynchronize())); printf(" %.0f %.0f %.0f %.0f\n", o[0], o[1], o[2], o[3]);
}
