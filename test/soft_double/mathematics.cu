// With CU2CL_HIDE=double: arithmetic must give the host's bits, and functions come within an ulp of its `long double`.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

namespace {

constexpr int kCount = 4096;
int failures = 0;

template <class Function>
__global__ void apply(Function function, const double* x, const double* y, double* results) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  results[i] = function(x[i], y[i]);
}

/// Every pair of the special values comes first. Then come numbers of all sizes, ordinary ones, and ones near integers.
void fill(double* x, double* y) {
  const std::vector<double> special = {0,      -0.0,    1,      -1,       2,         -2,     3,       -3,
                                       0.5,    -0.5,    2.5,    1e300,    -1e300,    1e-310, -1e-310, 0x1p52,
                                       0x1p63, -0x1p63, 0x1p64, HUGE_VAL, -HUGE_VAL, NAN};
  std::mt19937_64 random(1);
  const auto draw = [&](int kind) {
    const double fraction = std::uniform_real_distribution<double>(-1, 1)(random);
    if (kind == 0) return std::ldexp(fraction, static_cast<int>(random() % 2098) - 1074);
    if (kind == 1)
      return static_cast<double>(random() % 7) - 3 + std::ldexp(fraction, -static_cast<int>(random() % 53));
    return std::ldexp(fraction, static_cast<int>(random() % 12) - 2);
  };
  for (std::size_t i = 0; i < kCount; ++i) {
    const bool isSpecial = i < special.size() * special.size();
    x[i] = isSpecial ? special[i / special.size()] : draw(i % 4);
    y[i] = isSpecial ? special[i % special.size()] : draw(i / 4 % 4);
  }
}

bool isClose(double got, long double exact, double ulps) {
  const auto rounded = static_cast<double>(exact);
  if (std::isnan(rounded) || std::isnan(got)) return std::isnan(rounded) && std::isnan(got);
  if (got == rounded) return std::signbit(got) == std::signbit(rounded) || (ulps > 0 && exact != 0);
  const double ulp = std::nextafter(std::fabs(rounded), HUGE_VAL) - std::fabs(rounded);
  return std::isfinite(rounded) && std::fabs(got - exact) <= ulps * ulp && ulps > 0;
}

template <class Function, class Reference>
void check(const char* name, double ulps, Function function, Reference reference) {
  static double* x = nullptr;
  if (x == nullptr) cudaMallocManaged(&x, 3 * kCount * sizeof(double));
  double* y = x + kCount;
  double* results = y + kCount;
  fill(x, y);
  apply<<<kCount / 64, 64>>>(function, x, y, results);
  if (cudaDeviceSynchronize() != cudaSuccess) std::exit(1);
  for (int i = 0; i < kCount; ++i) {
    const long double exact = reference(x[i], y[i]);
    if (isClose(results[i], exact, ulps)) continue;
    std::printf("%s of %a and %a gives %a, not %La\n", name, x[i], y[i], results[i], exact);
    ++failures;
    return;
  }
}

__host__ __device__ double stepped(double x, double y) {
  double values[2] = {x, y};
  int i = 0;
  const double old = values[i++]++;
  values[i--] /= --values[0];
  return old - values[1];
}

__host__ __device__ float updated(double x, double y) {
  auto narrow = static_cast<float>(x);
  narrow /= y;
  narrow *= 0.5;
  return narrow > 0.1 ? narrow + 3.0 : narrow / 3.0;
}

#define TEN(term) term + term + term + term + term + term + term + term + term + term
__host__ __device__ double longSum(double x, double y) { return TEN(TEN(x + y + 1.5)); }

/// A sine of half turns, with no error in its argument.
long double sinpiOf(long double x) {
  const long double rest = remainderl(x, 1);
  return rest == 0 ? copysignl(0, x) : (fmodl(x - rest, 2) == 0 ? 1 : -1) * sinl(M_PIl * rest);
}

}  // namespace

#define ON_DEVICE(expression) [] __device__(double x, double y) -> double { return expression; }
#define EXACT(expression) \
  check(#expression, 0, ON_DEVICE(expression), [](double x, double y) -> double { return expression; })
#define NEAR(expression, reference) \
  check(#expression, 1, ON_DEVICE(expression), [](long double x, long double y) { return reference; })
#define UNARY(name) NEAR(name(x), name##l(x))

int main() {
  EXACT(x + y);
  EXACT(x - y);
  EXACT(x * y);
  EXACT(x / y);
  EXACT(-x);
  EXACT(sqrt(x));
  EXACT(fma(x, y, -x));
  EXACT((x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x != y) + 16 * (x > y) + 32 * (x >= y) + 64 * !x);
  EXACT(static_cast<float>(x));
  EXACT(fabs(x) < 9e18 ? static_cast<long>(x) | 1 : 0);
  EXACT(x >= 0 && x < 18e18 ? static_cast<unsigned long>(x) | 1 : 0);
  EXACT(stepped(x, y));
  EXACT(updated(x, y));
  EXACT(longSum(x, y));
  EXACT(floor(x));
  EXACT(ceil(x));
  EXACT(trunc(x));
  EXACT(rint(x));
  EXACT(round(x));
  EXACT(logb(x));
  EXACT(fmod(x, y));
  EXACT(remainder(x, y));
  EXACT(nextafter(x, y));
  EXACT(fdim(x, y));
  EXACT(ldexp(x, fabs(y) < 3000 ? static_cast<int>(y) : 7));

  UNARY(exp);
  UNARY(exp2);
  UNARY(exp10);
  UNARY(expm1);
  UNARY(log);
  UNARY(log2);
  UNARY(log10);
  UNARY(log1p);
  UNARY(sin);
  UNARY(cos);
  UNARY(tan);
  UNARY(asin);
  UNARY(acos);
  UNARY(atan);
  UNARY(cbrt);
  UNARY(sinh);
  UNARY(cosh);
  UNARY(tanh);
  UNARY(asinh);
  UNARY(acosh);
  UNARY(atanh);
  UNARY(erf);
  UNARY(erfc);
  UNARY(lgamma);
  UNARY(tgamma);
  // The C library's powl is wrong for minus infinity to the power of -2^63.
  NEAR(pow(x, y), std::isinf(x) ? std::pow(static_cast<double>(x), static_cast<double>(y)) : powl(x, y));
  NEAR(atan2(x, y), atan2l(x, y));
  NEAR(hypot(x, y), hypotl(x, y));
  NEAR(rsqrt(x), 1 / sqrtl(x));
  NEAR(sinpi(x), sinpiOf(x));
  // The C library's Bessel functions lose digits near their zeros.
  NEAR(j0(x) + 1, j0l(x) + 1);
  NEAR(j1(x) + 1, j1l(x) + 1);
  NEAR(y1(fabs(x)) - 1, y1l(fabsl(x)) - 1);
  NEAR(jn(5, 1 + fabs(x)) + 1, jnl(5, 1 + fabs(static_cast<double>(x))) + 1);
  return failures == 0 ? 0 : 1;
}
