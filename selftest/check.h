// What the checks of `cu2cl --selftest` share. Each compares the device's answer with one worked out on the host.
#pragma once

#include <cuda_runtime.h>

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace cu2cl::selftest {

struct Check {
  const char* name;
  void (*run)();
};

std::vector<Check> runtimeChecks();
std::vector<Check> kernelChecks();
std::vector<Check> assumptions();
std::vector<Check> driverProbes();

/// The runtime has refused a kernel that needs more than the device has.
struct Unavailable {};

inline void expect(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

inline void expectSuccess(cudaError_t error) {
  if (error == cudaErrorNoKernelImageForDevice) throw Unavailable();
  expect(error == cudaSuccess, cudaGetErrorName(error));
}

template <class T>
T* upload(const std::vector<T>& values) {
  T* memory = nullptr;
  expectSuccess(cudaMalloc(&memory, values.size() * sizeof(T)));
  expectSuccess(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return memory;
}

template <class T>
T* zeros(std::size_t count) {
  return upload(std::vector<T>(count));
}

template <class Make>
auto tabulate(unsigned count, Make make) {
  std::vector<decltype(make(0))> values(count);
  for (unsigned i = 0; i < count; ++i) values[i] = make(i);
  return values;
}

template <class T>
std::vector<T> download(const T* memory, std::size_t count) {
  expectSuccess(cudaGetLastError());
  std::vector<T> values(count);
  expectSuccess(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDefault));
  return values;
}

/// The values may differ by `tolerance` times the one expected.
template <class T>
void expectValues(const T* memory, const std::vector<T>& expected, double tolerance = 0) {
  const std::vector<T> found = download(memory, expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const double error = static_cast<double>(found[i]) / expected[i] - 1;
    if (found[i] == expected[i] || (-tolerance < error && error < tolerance)) continue;
    std::ostringstream message;
    message.precision(17);
    message << "wrong result: value " << i << " is " << +found[i] << ", not " << +expected[i];
    throw std::runtime_error(message.str());
  }
}

template <class T, class Make>
void expectEach(const T* memory, unsigned count, Make make, double tolerance = 0) {
  expectValues(memory, tabulate(count, [&](unsigned i) -> T { return make(i); }), tolerance);
}

}  // namespace cu2cl::selftest
