// One template on types of the same name, launched from a header's template.
#include <cstdio>

#include "shared.cuh"

void printUnits() { std::printf("units %d %d\n", measured<metric::Unit>(2), measured<imperial::Unit>(2)); }
