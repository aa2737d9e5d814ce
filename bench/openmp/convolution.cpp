#include "openmp.h"

int main() {
  const int width = 3840, height = 2160, radius = 3;
  const auto weights = randomValues<float>(15 * 15);
  const auto image = randomValues<unsigned char>(width * height, 0, 256);
  std::vector<float> out(width * height);
  return measure(out, [&] {
#pragma omp parallel for
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        float sum = 0;
        for (int dy = -radius; dy <= radius; ++dy) {
          for (int dx = -radius; dx <= radius; ++dx) {
            const int row = std::clamp(y + dy, 0, height - 1), column = std::clamp(x + dx, 0, width - 1);
            sum += image[row * width + column] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
          }
        }
        out[y * width + x] = sum;
      }
    }
  });
}
