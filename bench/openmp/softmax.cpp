#include "openmp.h"

int main() {
  const int rows = 16384, columns = 768;
  const auto in = randomValues<float>(rows * columns, -4, 4);
  std::vector<float> out(rows * columns);
  return measure(out, [&] {
#pragma omp parallel for
    for (int row = 0; row < rows; ++row) {
      const int first = row * columns, end = first + columns;
      float largest = -INFINITY, sum = 0;
#pragma omp simd reduction(max : largest)
      for (int i = first; i < end; ++i) largest = std::max(largest, in[i]);
      for (int i = first; i < end; ++i) sum += out[i] = std::exp(in[i] - largest);
      for (int i = first; i < end; ++i) out[i] /= sum;
    }
  });
}
