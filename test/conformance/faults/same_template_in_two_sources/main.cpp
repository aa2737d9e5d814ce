#include <cstdio>

int one();
int two();

int main() {
  const int first = one();
  printf("%d %d\n", first, two());
}
