#include "product.h"

int main() {
  const int n = 2048;
  const auto a = randomValues<float>(n * n), b = randomValues<float>(n * n);
  return measureProduct(a, b, n);
}
