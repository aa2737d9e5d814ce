#include "openmp.h"

int main() {
  const int pages = 500000, linksPerPage = 16;
  const auto links = randomValues<int>(pages * linksPerPage, 0, pages), degree = randomValues<int>(pages, 1, 32);
  const auto rank = randomValues<float>(pages);
  std::vector<float> next(pages);
  return measure(next, [&] {
#pragma omp parallel for
    for (int page = 0; page < pages; ++page) {
      float sum = 0.15f / pages;
      for (int i = 0; i < linksPerPage; ++i) {
        const int from = links[i * pages + page];
        sum += 0.85f * rank[from] / degree[from];
      }
      next[page] = sum;
    }
  });
}
