#include <numeric>

#include "openmp.h"

int main() {
  const int rows = 100000;
  std::vector<int> starts = randomValues<int>(rows + 1, 10, 200);
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  const auto columns = randomValues<int>(starts.back(), 0, rows);
  const auto values = randomValues<float>(starts.back()), x = randomValues<float>(rows);
  std::vector<float> y(rows);
  return measure(y, [&] {
#pragma omp parallel for
    for (int row = 0; row < rows; ++row) {
      float sum = 0;
#pragma omp simd reduction(+ : sum)
      for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * x[columns[i]];
      y[row] = sum;
    }
  });
}
