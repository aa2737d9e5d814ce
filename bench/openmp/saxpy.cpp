#include "openmp.h"

int main() {
  const int n = 1 << 24;
  const auto x = randomValues<float>(n), y = randomValues<float>(n);
  std::vector<float> out(n);
  return measure(out, [&] {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) out[i] = 2.5f * x[i] + y[i];
  });
}
