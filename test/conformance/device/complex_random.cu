// cuComplex.h, and the distributions and jumps of cuRAND's generators.
#include <cuComplex.h>
#include <curand_kernel.h>

#include "table.h"

template <class Pair>
__device__ double sum(Pair v) {
  return 3.0 * v.x + v.y;
}
__device__ double sum(float4 v) { return 7.0 * v.x + 5.0 * v.y + 3.0 * v.z + v.w; }

template <class State>
__device__ unsigned jump(unsigned long long seed, unsigned long long subsequence, unsigned long long offset) {
  State state;
  curand_init(seed, subsequence, offset, &state);
  const unsigned first = curand(&state);
  skipahead(subsequence, &state);
  skipahead_sequence(offset, &state);
  return first ^ curand(&state);
}

template <class State>
__device__ double* draw(State* state, double* out) {
  for (int round = 0; round < 2; round++) {
    *out++ = curand_uniform(state);
    *out++ = curand_uniform_double(state);
    *out++ = curand_normal(state);
    *out++ = sum(curand_normal2(state));
    *out++ = curand_log_normal(state, 0.5f, 0.25f);
    *out++ = curand_log_normal(state, 1.5f, 0.5f);
    *out++ = sum(curand_log_normal2(state, 0.5f, 0.25f));
    *out++ = curand_normal_double(state);
    *out++ = curand_normal_double(state);
    *out++ = sum(curand_normal2_double(state));
    *out++ = curand_log_normal_double(state, 0.5, 0.25);
    *out++ = sum(curand_log_normal2_double(state, 0.5, 0.25));
    *out++ = curand_log_normal_double(state, 1.5, 0.5);
    *out++ = curand_normal_double(state);
  }
  return out;
}

__global__ void distributions(double* out) {
  curandState xorwow;
  curand_init(7, 3, 1, &xorwow);
  out = draw(&xorwow, out);
  curandStatePhilox4_32_10_t philox;
  curand_init(7, 3, 1, &philox);
  out = draw(&philox, out);
  *out++ = sum(curand_uniform4(&philox));
  *out++ = sum(curand_normal4(&philox));
  *out++ = sum(curand_log_normal4(&philox, 0.5f, 0.25f));
  *out++ = sum(curand_uniform2_double(&philox));
}

__device__ double exactUniform(unsigned long long seed) {
  curandState xorwow;
  curandStatePhilox4_32_10_t philox;
  curand_init(seed, 0, 0, &xorwow);
  curand_init(seed, 0, 0, &philox);
  const double first = curand_uniform(&xorwow);
  return first + curand_uniform_double(&xorwow) + curand_uniform_double(&philox);
}

// clang-format off
#define COMPLEX(X, f, make) \
  X(cuCreal##f(make(a, b))) X(cuCimag##f(make(a, b))) X(cuCabs##f(make(a, b))) X(sum(cuConj##f(make(a, b)))) \
  X(sum(cuCadd##f(make(a, b), make(b, c)))) X(sum(cuCsub##f(make(a, b), make(b, c)))) \
  X(sum(cuCdiv##f(make(a, b), make(b, c)))) X(sum(cuCmul##f(make(a, b), make(2, -3)))) \
  X(sum(cuCfma##f(make(a, b), make(2, -3), make(c, a))))
#define NUMBERS(X) \
  COMPLEX(X, f, make_cuFloatComplex) COMPLEX(X, , make_cuDoubleComplex) \
  X(sum(cuComplexDoubleToFloat(cuComplexFloatToDouble(make_cuComplex(a, b)))))
#define JUMPS(X) \
  X(jump<curandState>(a, b, c)) X(jump<curandStatePhilox4_32_10_t>(a, b, c)) X(exactUniform(a))
// clang-format on

REAL_TABLE(numbers, float, NUMBERS)
EXACT_TABLE(jumps, unsigned long long, JUMPS)

int main() {
  numbers({1.5f, -2, 0.25f, 3e30f, 4e30f, -1e30f});
  jumps({0, 0, 0, 1, ~0ull, 5, ~0ull, 1ull << 40, ~0ull, 1234, 1000, 123456789});
  double* out = upload(std::vector<double>(60));
  distributions<<<1, 1>>>(out);
  const std::vector<double> values = download(out, 60);
  for (int row = 0; row < 15; row++) printRow(&values[4 * row], 4);
}
