#pragma once

#include <array>
#include <cstdlib>

namespace cu2cl::core {

/// Keeps the program's `rand()` sequence as it was while this lives: NVIDIA's driver reseeds it as it starts.
class RandomStateGuard {
 public:
  RandomStateGuard() : programs_(initstate(1, scratch_.data(), scratch_.size())) {}
  ~RandomStateGuard() { setstate(programs_); }
  RandomStateGuard(const RandomStateGuard&) = delete;
  RandomStateGuard& operator=(const RandomStateGuard&) = delete;

 private:
  alignas(int) std::array<char, 128> scratch_{};
  char* programs_;
};

}  // namespace cu2cl::core
