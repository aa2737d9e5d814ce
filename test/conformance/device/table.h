// Evaluates a list of expressions of `a`, `b` and `c` on the device, and prints a line for each.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

inline void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::printf("%s\n", cudaGetErrorName(error));
  std::exit(1);
}

template <class T>
T* upload(const std::vector<T>& values) {
  T* copy;
  check(cudaMalloc(&copy, values.size() * sizeof(T)));
  check(cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

template <class T>
std::vector<T> download(const T* values, size_t count) {
  std::vector<T> copy(count);
  check(cudaGetLastError());
  check(cudaMemcpy(copy.data(), values, count * sizeof(T), cudaMemcpyDeviceToHost));
  return copy;
}

inline unsigned long long randomBits() {
  static unsigned long long state = 88172645463325252ull;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

// Operands, three to a set: every pair of the edge values, then `count` sets from `random`.
template <class T, class Random>
std::vector<T> operands(const std::vector<T>& edges, int count, Random random) {
  std::vector<T> sets;
  for (T a : edges) {
    for (T b : edges) sets.insert(sets.end(), {a, b, edges[randomBits() % edges.size()]});
  }
  for (int i = 0; i < 3 * count; i++) sets.push_back(random());
  return sets;
}

// A result's bits. Integers keep their sign, so that a wrong result type shows. NaNs differ between devices.
template <class Integer>
__device__ long long exact(Integer x) {
  return x;
}
inline __device__ long long exact(float x) { return x != x ? -1ll : __float_as_uint(x); }
inline __device__ long long exact(double x) { return x != x ? -1ll : __double_as_longlong(x); }

inline void printRow(const long long* results, size_t count) {
  unsigned long long hash = 0;
  for (size_t i = 0; i < count; i++) {
    hash = (hash + results[i]) * 6364136223846793005ull;
    hash ^= hash >> 29;
  }
  std::printf(" %llx\n", hash);
}

inline void printRow(const double* results, size_t count) {
  for (size_t i = 0; i < count; i++) results[i] != results[i] ? std::printf(" nan") : std::printf(" %.5e", results[i]);
  std::printf("\n");
}

// Preprocessors differ in where they leave spaces.
inline void printName(const char* table, const char* expression) {
  std::printf("%s ", table);
  for (; *expression; expression++) {
    if (*expression != ' ') std::putchar(*expression);
  }
  std::putchar(':');
}

#define TABLE_NAME(...) #__VA_ARGS__,
#define TABLE_EXACT(...) *out = exact(__VA_ARGS__), out += gridDim.x;
#define TABLE_REAL(...) *out = (__VA_ARGS__), out += gridDim.x;

// Defines `void name(const std::vector<T>& sets)`. LIST(X) applies X to each expression.
#define TABLE(name, T, LIST, Result, STORE)                                                                        \
  __global__ void name##Kernel(const T* sets, Result* out) {                                                       \
    [[maybe_unused]] const T a = sets[3 * blockIdx.x], b = sets[3 * blockIdx.x + 1], c = sets[3 * blockIdx.x + 2]; \
    out += blockIdx.x;                                                                                             \
    LIST(STORE)                                                                                                    \
  }                                                                                                                \
  void name(const std::vector<T>& sets) {                                                                          \
    const std::vector<const char*> names = {LIST(TABLE_NAME)};                                                     \
    const size_t count = sets.size() / 3;                                                                          \
    Result* out = upload(std::vector<Result>(names.size() * count));                                               \
    name##Kernel<<<count, 1>>>(upload(sets), out);                                                                 \
    const std::vector<Result> results = download(out, names.size() * count);                                       \
    for (size_t row = 0; row < names.size(); row++) {                                                              \
      printName(#name, names[row]);                                                                                \
      printRow(&results[row * count], count);                                                                      \
    }                                                                                                              \
  }
#define EXACT_TABLE(name, T, LIST) TABLE(name, T, LIST, long long, TABLE_EXACT)
#define REAL_TABLE(name, T, LIST) TABLE(name, T, LIST, double, TABLE_REAL)
