// The lane form has mathematical functions and a division of its own. They must keep CUDA's bounds and special values.
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

#include "../runtime/expect.h"

constexpr int kCount = 1 << 16;
constexpr int kThreads = 256;

template <class T, class Function>
__global__ void apply(Function function, const T* first, const T* second, T* results) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  results[i] = function(first[i], second[i]);
}

/// Every pair of `special` values, and then random ones: of any bits, and of moderate size.
template <class T>
struct Samples {
  explicit Samples(const std::vector<T>& special) {
    for (T** values : {&first, &second, &results}) CHECK(cudaMallocManaged(values, kCount * sizeof(T)));
    std::mt19937_64 random(1);
    const auto draw = [&](int kind) {
      const std::uint64_t bits = random();
      T value;
      std::memcpy(&value, &bits, sizeof value);
      constexpr double kBounds[] = {2, 110, 800};
      return kind == 3 ? value : static_cast<T>(std::uniform_real_distribution(-kBounds[kind], kBounds[kind])(random));
    };
    for (size_t i = 0; i < kCount; ++i) {
      const bool isSpecial = i < special.size() * special.size();
      first[i] = isSpecial ? special[i % special.size()] : draw(i % 4);
      second[i] = isSpecial ? special[i / special.size()] : draw(i / 4 % 4);
    }
  }

  template <class Function>
  void run(Function function) const {
    apply<<<kCount / kThreads, kThreads>>>(function, first, second, results);
    CHECK(cudaDeviceSynchronize());
  }

  T* first = nullptr;
  T* second = nullptr;
  T* results = nullptr;
};

template <class T>
std::vector<T> specialReals() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values = {Limits::quiet_NaN()};
  for (const T size : {T{0}, T{0.5}, T{1}, T{2}, T{3}, T{1e20}, Limits::denorm_min(), Limits::min(), Limits::max(),
                       Limits::infinity()})
    values.insert(values.end(), {size, -size});
  return values;
}

/// In units of the last place.
template <class T>
double errorOf(T result, long double exact) {
  const T rounded = static_cast<T>(exact);
  if (std::isnan(rounded) || std::isnan(result)) return std::isnan(rounded) == std::isnan(result) ? 0 : INFINITY;
  if (std::signbit(rounded) != std::signbit(result)) return INFINITY;
  if (std::isinf(rounded)) return rounded == result ? 0 : INFINITY;
  const int exponent = std::max(std::ilogb(rounded), std::numeric_limits<T>::min_exponent - 1);
  return std::fabs(result - rounded) / std::ldexp(1.0L, exponent - std::numeric_limits<T>::digits + 1);
}

template <class T, class Function, class Reference>
void expectWithin(const char* name, double bound, Function function, Reference reference) {
  static const Samples<T> samples(specialReals<T>());
  samples.run(function);
  for (int i = 0; i < kCount; ++i) {
    if (errorOf(samples.results[i], reference(samples.first[i], samples.second[i])) <= bound) continue;
    printf("%s gives %a for a = %a, b = %a\n", name, samples.results[i], samples.first[i], samples.second[i]);
    ++failures;
    return;
  }
}

template <class T>
void expectExactDivision() {
  const Samples<T> samples({1, 2, 3, 7, T(-1), T(-3), INT_MAX, T(INT_MIN), INT_MAX - 1});
  const auto isDefined = [] __host__ __device__(T a, T b) { return b != 0 && (a != T(INT_MIN) || b != T(-1)); };
  const auto divide = [=] __host__ __device__(T a, T b) { return isDefined(a, b) ? a / b ^ a % b : 0; };
  samples.run(divide);
  int wrong = 0;
  for (int i = 0; i < kCount; ++i) wrong += samples.results[i] != divide(samples.first[i], samples.second[i]);
  EXPECT(wrong == 0);
}

#define EXPECT_WITHIN(T, bound, call)                                \
  expectWithin<T>(                                                   \
      #T " " #call, bound, [] __device__(T a, T b) { return call; }, \
      [](long double a, long double b) { return call; })

int main() {
  using std::cos, std::exp, std::exp2, std::log, std::log10, std::log2, std::pow, std::sin, std::tanh;
  // The bounds are those of CUDA's programming guide.
  EXPECT_WITHIN(float, 2, exp(a));
  EXPECT_WITHIN(float, 2, exp2(a));
  EXPECT_WITHIN(float, 1, log(a));
  EXPECT_WITHIN(float, 1, log2(a));
  EXPECT_WITHIN(float, 2, log10(a));
  EXPECT_WITHIN(float, 2, tanh(a));
  EXPECT_WITHIN(float, 2, sin(a));
  EXPECT_WITHIN(float, 2, cos(a));
  EXPECT_WITHIN(float, 4, pow(a, b));
  EXPECT_WITHIN(double, 1, exp(a));
  EXPECT_WITHIN(double, 1, log(a));
  expectWithin<float>(
      "exp10f", 2, [] __device__(float a, float) { return exp10f(a); }, [](float a, float) { return powl(10, a); });
  expectExactDivision<int>();
  expectExactDivision<unsigned>();
  return failures;
}
