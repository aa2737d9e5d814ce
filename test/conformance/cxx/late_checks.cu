// What nvcc checks later than Clang, or leaves to the host compiler. Names must keep the meaning that they have for nvcc.
#include <cstdio>

struct Later;
template <int N> __device__ int peek(const Later *p, const Later &r) { return p->head + r.tail() + N; }
struct Later { int head; __device__ int tail() const { return 20; } };

__device__ int pick(long) { return 1; }
template <class T> struct Box {
  T value; const int size;
  __device__ int choose() const { return pick(0); }
  __device__ void grow() { int more = this->missing; for (int i = 0; i < more; i++) size += i; }
};
__device__ int pick(int) { return 2; }

template <class T> struct Base { static __device__ T unit(T) { return 3; } virtual __device__ T kind(T) const { return 1; } };
template <class T> struct Derived : Base<T> { __device__ T sum() const { return unit(T()) + kind(T()); } };
struct Leaf : Derived<int> { __device__ int kind(int) const override { return 40; } };

template <int N> __device__ int count() { int total = 0; { for (int N = 0; N < 3; N++) total += N; } return total * 10 + N; }
const float kStep = 0.5f;
const double kScale = kStep * 6;
template <int N> __device__ int fixed() { return N; }

__global__ void k(int *o, int *absent) {
  const Later later{100}; const float half = 0.5f; constexpr float whole = half * 2;
  o[0] = peek<3>(&later, later), o[1] = Box<int>{1, 2}.choose(), o[2] = Leaf().sum(), o[3] = count<7>();
  o[4] = fixed<int(kScale * 2)>() + whole, o[5] = (absent == false) + 2 * (0 < o);
}

template <int N> __global__ void add(int *o, int value) { o[6] = value + N; }
static void host(int *o, void *cells, int n) {
  int (*grid)[n] = (int (*)[n])cells, (*other)[n];
  other = (int (*)[n])cells + 1;
  auto *row = other[0];
  add<5><<<1, 1>>>(o, grid[0][1] * 10 + row[1]);
}

int main() {
  int *o, cells[] = {1, 2, 3, 4}; cudaMallocManaged(&o, 32);
  k<<<1, 1>>>(o, nullptr); host(o, cells, 2);
  printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < 7; i++) printf(" %d", o[i]);
  printf("\n");
}
