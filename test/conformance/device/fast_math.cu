// --use_fast_math turns float functions into the fast intrinsics, and leaves doubles and rounding modes alone.
// flags: --use_fast_math
#include "table.h"

__device__ float sine(float x) {
  float s, c;
  sincosf(x, &s, &c);
  return 3 * s + c;
}

// clang-format off
#define FUNCTIONS(X) \
  X(sinf(a)) X(cosf(a)) X(tanf(a)) X(expf(a)) X(exp2f(a)) X(exp10f(a)) X(logf(a)) X(log2f(a)) X(log10f(a)) \
  X(sqrtf(a)) X(rsqrtf(a)) X(sine(a)) X(std::exp(a)) X(powf(a, b)) X(std::pow(a, b)) X(fdividef(a, b)) X(a / b) \
  X(pow(double(a), double(b))) X((exp(a + 1e-9) - exp(double(a))) * 1e9) \
  X(fabsf(tanhf(a) - tanh(double(a))) < 1e-3)
#define ROUNDED(X) \
  X(__fdiv_rn(a, b)) X(__frcp_rn(a)) X(__fsqrt_rn(a)) X(__fadd_rd(a, b)) X(__fmul_rn(a, b) + c)
// clang-format on

REAL_TABLE(functions, float, FUNCTIONS)
EXACT_TABLE(rounded, float, ROUNDED)

int main() {
  functions({0.3f, 2, 0, -0.85f, 2, 0, 2.75f, -0.25f, 0});
  rounded(operands<float>({}, 100, [] { return int(randomBits()) / 1e6f; }));
}
