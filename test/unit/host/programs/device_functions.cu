// Device code leaves the host's way, but what host code depends on stays.
#include "recording.h"

__device__ int lane() {
  int id;
#define LATER 42
#pragma unroll
  for (int i = 0; i < 2; ++i) asm("mov.u32 %0, %laneid;" : "=r"(id));
  return id + threadIdx.x;
}

#ifdef UNDEFINED
__device__ int unbalanced(int) {
#else
__device__ int unbalanced() {
#endif
  return __syncthreads_count(1);
}

__device__ constexpr int square(int x) {
  return [=]() -> int { return x * x; }();
}
static_assert(square(3) == 9);

__device__ auto deduced(float x) {
  asm("ex2.approx.f32 %0, %0;" : "+f"(x));
  auto inner = [=] { return x + threadIdx.x; };
  return static_cast<short>(inner());
}

template <class T>
struct Traits {
  template <int K>
  __host__ __device__ static T times(T v) {
    return K * v;
  }
};

template <class T>
__host__ __device__ T fivefold(T v) {
  return Traits<T>::times<5>(v);
}

struct Node {
  __device__ Node() { __syncthreads(); }
  __device__ virtual int visit() { return lane(); }
};
__shared__ Node node;

struct Thread {
  unsigned index;
  __device__ Thread();
};
__device__ Thread::Thread() : index(threadIdx.x) {}

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return lane();
#else
  return -1;
#endif
}

namespace library {
template <class T>
struct Scan {};
enum class Mode { Fast };
struct Block;
}  // namespace library

struct ::library::Block {
  using Scan = Scan<int>;
  Mode Mode;
};

int main() {
  register int n = square(2);
  char bytes[] = {200, n};
  char* text = "%d %d %d %d %d %d %d\n";
  printf(text, LATER, bytes[1], int(sizeof deduced(1)), fivefold(2), side(), (int)(char*)8, __LINE__);
  //> 42 4 2 10 -1 8 80
}
