#include "openmp.h"

int main() {
  const int n = 1 << 24, piece = 256;
  const auto x = randomValues<float>(n), y = randomValues<float>(n);
  std::vector<float> partial(n / piece);
  return measure(partial, [&] {
#pragma omp parallel for
    for (int first = 0; first < n; first += piece) {
      float sum = 0;
#pragma omp simd reduction(+ : sum)
      for (int i = first; i < first + piece; ++i) sum += x[i] * y[i];
      partial[first / piece] = sum;
    }
  });
}
