// The standard library's constexpr parts in kernels.
#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <variant>

#include "compare.h"

struct Vocabulary {
  __host__ __device__ void operator()(int thread, Results& results) const {
    int a = 0;
    float b = 0;
    std::tie(a, std::ignore, b) = std::make_tuple(thread, 'x', 0.5f * thread);
    results.add(std::apply([](auto... parts) { return (parts + ...); }, std::tuple_cat(std::tie(a), std::pair(b, 2))));
    results.add(std::tuple(a, b) < std::tuple(5, 1.0f));

    std::optional<double> maybe;
    if (thread % 2 != 0) maybe = b;
    results.add(maybe.value_or(-1));

    std::variant<int, float> either = a;
    if (thread % 3 == 0) either = b;
    results.add(std::visit([](auto value) -> double { return value / 4; }, either));

    const std::complex<float> z(b, 1);
    std::complex<double> wide(z.imag(), z.real());
    wide.real(3);
    results.add(std::conj(z).imag() + wide.real() * wide.imag());
    results.add(std::bit_cast<int>(b) + std::popcount(unsigned(a)) + std::countr_zero(unsigned(a)));
  }
};

struct Algorithms {
  __host__ __device__ void operator()(int thread, Results& results) const {
    std::array<int, 24> values{};
    std::generate(values.begin(), values.end(), [n = thread]() mutable { return n = (n * 13 + 5) % 101; });
    std::sort(values.begin(), values.end(), std::greater<>());
    std::rotate(values.begin(), values.begin() + thread, values.end());
    for (const int value : std::span(values).subspan(2, 6)) results.add(value);
    results.add(std::accumulate(values.rbegin(), values.rend(), 0) + std::gcd(thread, 12));
    results.add(std::clamp(std::max({thread, 3, values[0]}), 4, 50));
  }
};

int main() {
  const bool vocabulary = agrees("vocabulary", Vocabulary{});
  const bool algorithms = agrees("algorithms", Algorithms{});
  return vocabulary && algorithms ? 0 : 1;
}
