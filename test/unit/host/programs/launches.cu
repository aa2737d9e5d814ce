// Kernels that are no templates, and the ways to launch them.
#include "recording.h"

__global__ void scale(float* __restrict__, const float scale, int count = 7) {}
__global__ void set(int) {}
__global__ void set(float) {}
__global__ void unnamed(int[], void (*)(int), char = 'c') {}
__global__ void byReference(const int& value) {}
extern "C" __global__ void __launch_bounds__(64) plain(void) {}
namespace outer {
__global__ void late();
namespace {
__global__ void hidden(int hidden) {}
}  // namespace
}  // namespace outer
__global__ void outer::late() {}
__global__ void twin() {}
namespace {
__global__ void twin(int) {}
}  // namespace

struct Early {
  Early() { plain<<<9, 9>>>(); }  //> plain 9x9
} early;

int nested() {
  set<<<3, 4>>>(1.0f);
  return 5;
}

int main() {
  onLaunch = [](void** a) { printf("%g %d\n", argument<float>(a, 1), argument<int>(a, 2)); };
  scale<<<1, 2>>>(NULL, 3);  //> scale 1x2
                             //> 3 7
  static int value = 11;
  onLaunch = [](void** a) { printf("%d\n", *argument<int*>(a, 0)); };
  byReference<<<1, 1>>>(value);  //> byReference 1x1
                                 //> 11
  onLaunch = nullptr;
  set<<<1, 2>>>(nested());              //> set 3x4
                                        //> set 1x2
  unnamed<<<1, 1>>>(nullptr, nullptr);  //> unnamed 1x1
  outer::hidden<<<1, 1>>>(0);           //> outer::(anonymous namespace)::hidden 1x1
  twin<<<1, 1>>>(0);                    //> (anonymous namespace)::twin 1x1

  void (*table[])() = {plain, outer::late};
  int next = 0;
  while (next < 2)
    table[next++]<<<dim3(5, 2), {6, 1}>>>();                      //> plain 5x6
                                                                  //> outer::late 5x6
  next == 2 ? ::plain<<<1, 1>>>() : outer::late<<<2, 2>>>();      //> plain 1x1
  puts(deviceName(reinterpret_cast<const void*>(&outer::late)));  //> outer::late
}
