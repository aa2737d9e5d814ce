#include "openmp.h"

int main() {
  const int n = 1 << 24, piece = 512;
  const auto in = randomValues<int>(n, 0, 100);
  std::vector<int> out(n);
  return measure(out, [&] {
#pragma omp parallel for
    for (int first = 0; first < n; first += piece) {
      int sum = 0;
      for (int i = first; i < first + piece; ++i) out[i] = sum += in[i];
    }
  });
}
