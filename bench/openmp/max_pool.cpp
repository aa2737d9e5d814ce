#include "openmp.h"

int main() {
  const int planes = 1024, side = 112, window = 2, pooled = side / window;
  const auto in = randomValues<float>(planes * side * side);
  std::vector<float> out(planes * pooled * pooled);
  return measure(out, [&] {
#pragma omp parallel for
    for (int plane = 0; plane < planes; ++plane) {
      for (int y = 0; y < pooled; ++y) {
        for (int x = 0; x < pooled; ++x) {
          float largest = -INFINITY;
          for (int dy = 0; dy < window; ++dy) {
            for (int dx = 0; dx < window; ++dx)
              largest = std::max(largest, in[(plane * side + y * window + dy) * side + x * window + dx]);
          }
          out[(plane * pooled + y) * pooled + x] = largest;
        }
      }
    }
  });
}
