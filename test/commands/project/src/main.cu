// Instantiates a kernel that another source does too.
#include <cstdio>

#include "shared.cuh"

int main() {
  printUnits();
  printKinds();
  std::printf("main %d\n", measured<imperial::Unit>(COUNT));
}
