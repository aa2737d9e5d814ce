// Kernel templates of C++17 and C++20.
#include <concepts>

struct Shape {
  int rows;
  bool padded;
};

// clang-format off
template <auto N> __global__ void divide() {}
template <Shape S> __global__ void tile() {}
template <std::integral T> __global__ void pick(T) {}
template <std::floating_point T> __global__ void pick(T) {}
template <int N> __global__ void brief(const auto*, auto...) {}
// clang-format on

int main() {
  divide<7><<<1, 1>>>();               //> divide<7> 1x1
  divide<7U><<<1, 1>>>();              //> divide<7U> 1x1
  tile<Shape{2, true}><<<1, 1>>>();    //> tile<Shape{2, true}> 1x1
  tile<Shape{2, false}><<<1, 1>>>();   //> tile<Shape{2, false}> 1x1
  pick<<<1, 1>>>(1);                   //> pick<int> 1x1
  pick<<<1, 1>>>(1.0F);                //> pick<float> 1x1
  brief<1><<<1, 1>>>("text", 1, 2.0);  //> brief<1, char, int, double> 1x1
}
