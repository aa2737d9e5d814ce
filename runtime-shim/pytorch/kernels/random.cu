// Random numbers. PyTorch deals Philox's to elements by the size of its grid, which depends on the GPU. Here that is
// always an H100's, so a seed gives the same numbers on every device.
#include <curand_kernel.h>

#include <algorithm>

#include "elements.cuh"

namespace cu2cl::pytorch::kernels {
namespace {

constexpr unsigned kMostBlocks = 132 * 8;
constexpr int kWordsInStep = 4;

template <class T>
constexpr int kValuesInStep = kWordsInStep * sizeof(std::uint32_t) / sizeof(T);

unsigned blocksOf(const Draw& draw) { return std::min(divideUp(draw.count, kThreads), kMostBlocks); }

template <Distribution kDistribution>
__device__ void step(curandStatePhilox4_32_10_t& state, float (&values)[4]) {
  const float4 drawn = kDistribution == Distribution::Uniform ? curand_uniform4(&state) : curand_normal4(&state);
  values[0] = drawn.x;
  values[1] = drawn.y;
  values[2] = drawn.z;
  values[3] = drawn.w;
}

template <Distribution kDistribution>
__device__ void step(curandStatePhilox4_32_10_t& state, double (&values)[2]) {
  const double2 drawn =
      kDistribution == Distribution::Uniform ? curand_uniform2_double(&state) : curand_normal2_double(&state);
  values[0] = drawn.x;
  values[1] = drawn.y;
}

template <class T>
__device__ T roundedTo(Type type, T value) {
  if (type == Type::Half) return __half2float(__float2half(value));
  return type == Type::BFloat16 ? __bfloat162float(__float2bfloat16(value)) : value;
}

template <Distribution kDistribution, class T>
__global__ void drawElements(void* data, Type type, Integer count, T first, T second, std::uint64_t seed,
                             std::uint64_t offset) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, threadIndex(), offset, &state);
  const int threads = gridDim.x * kThreads;
  for (Integer start = threadIndex(); start < count; start += threads * kValuesInStep<T>) {
    T drawn[kValuesInStep<T>];
    step<kDistribution>(state, drawn);
#pragma unroll
    for (int i = 0; i < kValuesInStep<T>; ++i) {
      T value = drawn[i] * (kDistribution == Distribution::Uniform ? second - first : second) + first;
      // cuRAND includes the upper bound, and PyTorch the lower.
      if (kDistribution == Distribution::Uniform && roundedTo(type, value) == roundedTo(type, second)) value = first;
      if (start + i * threads < count) store(data, type, start + i * threads, value);
    }
  }
}

}  // namespace

std::uint64_t philoxStepsOf(const Draw& draw) {
  const int values = draw.type == Type::Double ? kValuesInStep<double> : kValuesInStep<float>;
  return std::uint64_t{divideUp(draw.count, blocksOf(draw) * kThreads * values)} * kWordsInStep;
}

void draw(const Draw& draw, std::uint64_t seed, std::uint64_t offset, cudaStream_t stream) {
  withReal(arithmeticOf(draw.type), [&]<class T>(T) {
    const auto kernel = draw.distribution == Distribution::Uniform ? drawElements<Distribution::Uniform, T>
                                                                   : drawElements<Distribution::Normal, T>;
    kernel<<<blocksOf(draw), kThreads, 0, stream>>>(draw.data, draw.type, draw.count, static_cast<T>(draw.first),
                                                    static_cast<T>(draw.second), seed, offset);
  });
}

}  // namespace cu2cl::pytorch::kernels
