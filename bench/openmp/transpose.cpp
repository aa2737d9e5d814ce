#include "openmp.h"

int main() {
  const int n = 4096, tile = 32;
  const auto in = randomValues<float>(n * n);
  std::vector<float> out(n * n);
  return measure(out, [&] {
#pragma omp parallel for
    for (int top = 0; top < n; top += tile) {
      for (int left = 0; left < n; left += tile) {
        for (int x = left; x < left + tile; ++x) {
          for (int y = top; y < top + tile; ++y) out[x * n + y] = in[y * n + x];
        }
      }
    }
  });
}
