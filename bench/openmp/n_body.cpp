#include "openmp.h"

int main() {
  const int n = 32768;
  const auto bodies = randomValues<float>(4 * n);
  std::vector<float> strength(n);
  return measure(strength, [&] {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
      const float* own = &bodies[4 * i];
      float x = 0, y = 0, z = 0;
#pragma omp simd reduction(+ : x, y, z)
      for (int j = 0; j < n; ++j) {
        const float dx = bodies[4 * j] - own[0], dy = bodies[4 * j + 1] - own[1], dz = bodies[4 * j + 2] - own[2];
        const float inverse = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + 1e-3f);
        const float scale = bodies[4 * j + 3] * inverse * inverse * inverse;
        x += dx * scale, y += dy * scale, z += dz * scale;
      }
      strength[i] = std::sqrt(x * x + y * y + z * z);
    }
  });
}
