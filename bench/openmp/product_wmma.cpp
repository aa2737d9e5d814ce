#include "product.h"

int main() {
  const int n = 2048;
  const auto left = randomValues<_Float16>(n * n), columns = randomValues<_Float16>(n * n);
  std::vector<float> b(n * n);
  for (int i = 0; i < n * n; ++i) b[i] = columns[i % n * n + i / n];
  return measureProduct({left.begin(), left.end()}, b, n);
}
