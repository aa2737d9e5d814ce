// What the tests of the runtime share. It uses only CUDA's own API.
#pragma once

#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <numeric>
#include <vector>

#define ASSERT_OK(call) ASSERT_EQ(call, cudaSuccess)
#define EXPECT_OK(call) EXPECT_EQ(call, cudaSuccess)

inline void PrintTo(cudaError_t error, std::ostream* stream) { *stream << cudaGetErrorName(error); }

namespace cu2cl::test {

/// Each test starts with a fresh device, so none has to free its memory.
class RuntimeTest : public testing::Test {
 protected:
  void TearDown() override {
    EXPECT_OK(cudaDeviceReset());
    cudaGetLastError();
  }
};

template <class T>
T* upload(const std::vector<T>& values) {
  T* memory = nullptr;
  EXPECT_OK(cudaMalloc(&memory, values.size() * sizeof(T)));
  EXPECT_OK(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return memory;
}

template <class T>
std::vector<T> download(const T* memory, std::size_t count) {
  std::vector<T> values(count);
  EXPECT_OK(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}

template <class T>
std::vector<T> sequence(std::size_t count) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), T{});
  return values;
}

}  // namespace cu2cl::test
