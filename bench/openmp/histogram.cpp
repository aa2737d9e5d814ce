#include "openmp.h"

int main() {
  const int n = 1 << 24, bins = 1000;
  const auto values = randomValues<unsigned>(n, 0, 1 << 24);
  std::vector<unsigned> totals(bins);
  return measure(totals, [&] {
    unsigned counts[bins] = {};
#pragma omp parallel for reduction(+ : counts)
    for (int i = 0; i < n; ++i) ++counts[values[i] % bins];
    std::copy_n(counts, bins, totals.begin());
  });
}
