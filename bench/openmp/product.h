#pragma once

#include "openmp.h"

/// All three are square, and stored by rows.
inline int measureProduct(const std::vector<float>& a, const std::vector<float>& b, int n) {
  std::vector<float> c(a.size());
  return measure(c, [&] {
#pragma omp parallel for
    for (int row = 0; row < n; ++row) {
      float* sums = &c[row * n];
      std::fill_n(sums, n, 0.0f);
      for (int k = 0; k < n; ++k) {
        const float factor = a[row * n + k];
        for (int column = 0; column < n; ++column) sums[column] += factor * b[k * n + column];
      }
    }
  });
}
