#include "../spheres.h"
#include "openmp.h"

int main() {
  const int side = 1024, count = 100;
  const auto centres = randomValues<float>(3 * count, -5, 5);
  const auto* spheres = reinterpret_cast<const Sphere*>(centres.data());
  std::vector<float> image(side * side);
  return measure(image, [&] {
#pragma omp parallel for schedule(dynamic)
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) image[y * side + x] = shade(spheres, count, x, y, side, 3);
    }
  });
}
