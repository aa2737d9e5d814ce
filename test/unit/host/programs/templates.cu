// Instantiations whose mangled names compilers disagree on, or which differ in little.
#include <array>
#include <string>
#include <type_traits>

#include "recording.h"

template <class T, typename std::enable_if<std::is_integral<T>::value, int>::type = 1>
__global__ void kind(T) {}
template <class T, typename std::enable_if<!std::is_integral<T>::value>::type* = nullptr>
__global__ void kind(T) {}
template <class T, class = typename std::enable_if<(sizeof(T) > 2)>::type>
__global__ void wide(T) {}

// clang-format off
namespace left { struct Op {}; }
namespace right { struct Op {}; }
namespace { struct Op {}; }
template <class T> __global__ void apply(T) {}
template <> __global__ void apply(char) {}
template <> __global__ void apply<std::array<int, 2>>(std::array<int, 2>) {}
template __global__ void apply<long>(long);

enum class Edge { Clamp, Wrap };
template <class T> struct Sum {};
template <class T, Edge E> struct Border {};
template <template <class> class F, template <class, Edge> class, Edge E, bool... Flags> __global__ void mixed() {}
template <class... Ts> struct List {};
template <class... As, class... Bs> __global__ void packs(List<As...>, List<Bs...>, Bs...) {}
__device__ int twice(int x) { return 2 * x; }
static __device__ int halve(int x) { return x / 2; }
template <int (*F)(int)> static __global__ void call() { F(1); }
template <class T> __global__ void copy(T* __restrict__ to, const T* const __restrict__ from) {}
// clang-format on

struct Early {
  Early() { puts(deviceName(reinterpret_cast<const void*>(&wide<int>))); }  //> wide<int, void>
} early;

template <class T>
void forward(T value) {
  apply<T><<<1, 1>>>(value);
}

int main() {
  kind<<<1, 1>>>(1);                        //> kind<int, 1> 1x1
  kind<<<1, 1>>>(1.0);                      //> kind<double, nullptr> 1x1
  forward(left::Op());                      //> apply<left::Op> 1x1
  forward(right::Op());                     //> apply<right::Op> 1x1
  forward(Op());                            //> apply<(anonymous namespace)::Op> 1x1
  forward('c');                             //> apply<char> 1x1
  forward(1L);                              //> apply<long> 1x1
  forward(std::array<int, 2>());            //> apply<std::array<int, 2>> 1x1
  forward<const std::string*>(nullptr);     //> apply<const std::basic_string<char> *> 1x1
  copy<float><<<1, 1>>>(nullptr, nullptr);  //> copy<float> 1x1
  struct Local {};
  forward(Local());                                           //> apply<Local> 1x1
  mixed<Sum, Border, Edge::Wrap, true, false><<<1, 1>>>();    //> mixed<Sum, Border, Edge::Wrap, true, false> 1x1
  packs<<<1, 1>>>(List<int, char>(), List<>());               //> packs<int, char> 1x1
  packs<<<1, 1>>>(List<>(), List<int, short>(), 1, short());  //> packs<int, short> 1x1
  call<twice><<<1, 1>>>();                                    //> call<&twice> 1x1
  call<halve><<<1, 1>>>();                                    //> call<&halve> 1x1
}
