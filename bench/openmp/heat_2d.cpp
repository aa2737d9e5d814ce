#include "openmp.h"

void diffuse(const float* in, float* out, int n, float rate) {
  std::copy_n(in, n, out);
  std::copy_n(in + (n - 1) * n, n, out + (n - 1) * n);
#pragma omp parallel for
  for (int y = 1; y < n - 1; ++y) {
    const int first = y * n, last = first + n - 1;
    out[first] = in[first];
    for (int i = first + 1; i < last; ++i)
      out[i] = in[i] + rate * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4 * in[i]);
    out[last] = in[last];
  }
}

int main() {
  const int n = 4000;
  const auto first = randomValues<float>(n * n);
  std::vector<float> second(n * n), third(n * n);
  return measure(third, [&] {
    diffuse(first.data(), second.data(), n, 0.2f);
    diffuse(second.data(), third.data(), n, 0.2f);
  });
}
