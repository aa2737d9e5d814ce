// The turns of a program that runs on a device.
#pragma once

#include "../samples/common.h"
#include "turns.h"

template <typename T>
int serve(const std::map<std::string, Pass>& passes, const DeviceArray<T>& result) {
  const auto wait = [] {
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaGetLastError());
  };
  return takeTurns(passes, wait, [&] { return result.toHost(); });
}

/// The result may not depend on how often the pass has run.
template <typename T>
int measure(const DeviceArray<T>& result, const Pass& pass) {
  return serve({{"kernels", pass}}, result);
}
