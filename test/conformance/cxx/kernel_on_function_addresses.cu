// Kernels whose template arguments are addresses of functions that compilers mangle in different ways.
#include <cstdio>
#include <type_traits>

template <int Factor>
static __device__ int times(int x) { return Factor * x; }
template <int (*Inner)(int)>
static __device__ int twice(int x) { return Inner(Inner(x)); }
template <class T>
__device__ typename std::enable_if<std::is_integral<T>::value, T>::type negated(T x) { return -x; }
template <class... T>
static __device__ int sized(T... x) { return (sizeof(x) + ...); }
namespace {
static __device__ int next(int x) { return x + 1; }
}  // namespace

template <int (*Step)(int)>
__global__ void apply(int* x) { *x = Step(*x); }
template <class Function, Function* Step>
struct Holder {
  static __device__ int call(int x) { return Step(x); }
};
template <class Held>
__global__ void applyHeld(int* x) { *x = Held::call(*x); }

int main() {
  int* x;
  cudaMallocManaged(&x, sizeof *x);
  *x = 1;
  for (auto kernel : {apply<times<2>>, apply<times<3>>, apply<twice<times<5>>>, apply<negated<int>>, apply<next>,
                      applyHeld<Holder<int(int), times<7>>>, apply<sized<int>>}) {
    kernel<<<1, 1>>>(x);
    const cudaError_t error = cudaDeviceSynchronize();
    printf("%s %d\n", cudaGetErrorName(error), *x);
  }
}
