// What the programs of the benchmark share. Each waits for bench/run to give it turns, so that builds can alternate
// without starting again. By hand: `echo kernels 0.1 0 | ./saxpy`.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

/// The same values in every build, from `low` up to but not including `high`.
template <typename T>
std::vector<T> randomValues(size_t count, double low = 0, double high = 1) {
  static unsigned long long state = 1;
  std::vector<T> values(count);
  for (T& value : values) {
    state = state * 6364136223846793005 + 1442695040888963407;
    value = static_cast<T>(low + (high - low) * static_cast<int>(state >> 40) * 0x1p-24);
  }
  return values;
}

using Pass = std::function<void()>;

/// Repeats the pass `count` times, and on until `duration` seconds are over, in batches that hide the wait after each.
inline double secondsPerPass(const Pass& pass, const Pass& wait, double duration, long count) {
  using Clock = std::chrono::steady_clock;
  pass();
  wait();
  const Clock::time_point start = Clock::now();
  double elapsed = 0;
  long passes = 0;
  for (long batch = std::max(count, 1L); passes == 0 || elapsed < duration;) {
    for (long i = 0; i < batch; ++i) pass();
    wait();
    passes += batch;
    elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    batch = std::clamp(static_cast<long>(0.004 * passes / elapsed), 1L, 8 * passes);
  }
  return elapsed / passes;
}

/// Lists the passes, answers each line `NAME SECONDS COUNT` with that pass's time, and ends with sums over `result()`.
template <typename Result>
int takeTurns(const std::map<std::string, Pass>& passes, const Pass& wait, Result result) {
  for (const auto& [name, pass] : passes) std::cout << name << ' ';
  std::cout << std::endl;
  std::string name;
  double duration = 0;
  for (long count = 0; std::cin >> name >> duration >> count;)
    std::cout << secondsPerPass(passes.at(name), wait, duration, count) << std::endl;

  const auto values = result();
  double sums[16] = {};
  for (size_t i = 0; i < values.size(); ++i)
    sums[i * 16 / values.size()] += static_cast<double>(values[i]) * (i % 7 + 1);
  for (double sum : sums) std::printf("%.17g ", sum);
  return std::puts("") < 0;
}
