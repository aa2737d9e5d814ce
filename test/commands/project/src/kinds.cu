// Kernels chosen by enable_if, launched from a macro.
#include <cstdio>

#include "shared.cuh"

template <class T>
__global__ typename std::enable_if<std::is_integral<T>::value>::type classify(int* out, T value) {
  *out = 1000 + value;
}

template <class T>
__global__ typename std::enable_if<std::is_floating_point<T>::value>::type classify(int* out, T value) {
  *out = 2000 + static_cast<int>(value * 2);
}

void printKinds() {
  const int whole = RUN_ONCE(classify, 7);
  const int real = RUN_ONCE(classify, 1.5f);
  std::printf("kinds %d %d\n", whole, real);
}
