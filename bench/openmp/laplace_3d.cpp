#include "openmp.h"

int main() {
  const int side = 384, depth = 64, plane = side * side;
  const auto in = randomValues<double>(plane * depth);
  std::vector<double> out = in;
  return measure(out, [&] {
#pragma omp parallel for
    for (int z = 1; z < depth - 1; ++z) {
      for (int y = 1; y < side - 1; ++y) {
        for (int x = 1; x < side - 1; ++x) {
          const int i = z * plane + y * side + x;
          out[i] = (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane]) * (1.0 / 6);
        }
      }
    }
  });
}
