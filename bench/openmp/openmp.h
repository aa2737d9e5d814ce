// Each program here computes what its namesake in ../programs does, from the same values, in the loops that one would
// write for a CPU: a parallel outer loop, and inner ones in the order that suits the cache.
#pragma once

#include <cmath>

#include "../turns.h"

template <typename T>
int measure(const std::vector<T>& result, const Pass& pass) {
  return takeTurns({{"kernels", pass}}, [] {}, [&] { return result; });
}
