#include "openmp.h"

float blend(float a, float b) { return 0.3f * a + (1 - 0.3f) * b; }

int main() {
  const int n = 1 << 24;
  const auto x = randomValues<float>(n), y = randomValues<float>(n);
  std::vector<float> out(n);
  return measure(out, [&] {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) out[i] = blend(blend(x[i], y[i]), std::sqrt(y[i] * y[i] + x[i] * x[i]));
  });
}
