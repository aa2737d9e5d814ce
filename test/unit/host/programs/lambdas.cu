// Extended lambdas, each with its own kernel and with Clang's layout.
#include "recording.h"

template <class F>
__global__ void run(F f) {
  f(1);
}

template <class F>
struct Twice {
  F f;
  __device__ int operator()(int x) const { return f(f(x)); }
};

#define BOTH(a, b)                                          \
  run<<<1, 1>>>([=] __device__(int x) { return x + (a); }); \
  run<<<2, 2>>>([=] __device__(int x) { return x + (b); })

template <class T, int = 0>
void scaled(T factor) {
  run<<<1, 1>>>([=] __device__(auto x) { return x * factor + threadIdx.x; });
}

template <class T>
struct Field {
  T value;
  void fill() const;
};

template <class T>
void Field<T>::fill() const {
  run<<<1, 1>>>([*this] __device__(int) -> T { return value; });
}

struct Captures {
  short listed;
  double firstUsed;
  char secondUsed;
};

int main() {
  char c = 3;
  double d = 2.5;
  short s = 7;
  const int constant = 4;
  BOTH(c, d);               //> run<lambda@46> 1x1
                            //> run<lambda@46> 2x2
  scaled(1);                //> run<lambda@21> 1x1
  scaled<float, 1>(2);      //> run<lambda@21> 1x1
  Field<double>{1}.fill();  //> run<lambda@32> 1x1

  auto shared = [c] __host__ __device__(int x) { return x * c; };
  printf("%d\n", shared(5));                       //> 15
  run<<<1, 1>>>(Twice<decltype(shared)>{shared});  //> run<Twice<lambda@52>> 1x1

  onLaunch = [](void** arguments) {
    const auto captures = argument<Captures>(arguments, 0);
    printf("%d %g %d\n", captures.listed, captures.firstUsed, captures.secondUsed);
  };
  run<<<1, 1>>>([=, t = s] __device__(int) -> int { return constant * d + c + t; });  //> run<lambda@60> 1x1
                                                                                      //> 7 2.5 3
}
