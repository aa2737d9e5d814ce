#include "openmp.h"

float normal(float x) { return 0.5f * std::erfc(-x * std::sqrt(0.5f)); }

int main() {
  const int n = 1 << 23;
  const float rate = 0.02f, volatility = 0.3f;
  const auto stock = randomValues<float>(n, 5, 30), strike = randomValues<float>(n, 1, 100);
  const auto years = randomValues<float>(n, 0.25, 10);
  std::vector<float> call(n);
  return measure(call, [&] {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
      const float spread = volatility * std::sqrt(years[i]);
      const float d = (std::log(stock[i] / strike[i]) + (rate + 0.5f * volatility * volatility) * years[i]) / spread;
      call[i] = stock[i] * normal(d) - strike[i] * std::exp(-rate * years[i]) * normal(d - spread);
    }
  });
}
