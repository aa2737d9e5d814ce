#include "openmp.h"

int main() {
  const int n = 250000, clusters = 200, dimensions = 8;
  const auto points = randomValues<float>(n * dimensions), centres = randomValues<float>(clusters * dimensions);
  std::vector<float> result(clusters * dimensions);
  return measure(result, [&] {
    float sums[clusters * dimensions] = {};
#pragma omp parallel for reduction(+ : sums)
    for (int i = 0; i < n; ++i) {
      int nearest = 0;
      float least = INFINITY;
      for (int cluster = 0; cluster < clusters; ++cluster) {
        float distance = 0;
        for (int d = 0; d < dimensions; ++d) {
          const float difference = points[d * n + i] - centres[cluster * dimensions + d];
          distance += difference * difference;
        }
        if (distance < least) least = distance, nearest = cluster;
      }
      for (int d = 0; d < dimensions; ++d) sums[nearest * dimensions + d] += points[d * n + i];
    }
    std::copy_n(sums, clusters * dimensions, result.begin());
  });
}
