// Upsampling and average pooling. All their filters are separable, so a kernel works along one axis.
#include <cmath>

#include "elements.cuh"

namespace cu2cl::pytorch::kernels {
namespace {

template <class T>
struct Taps {
  explicit Taps(const Resampling& resampling)
      : filter(resampling.filter),
        axis(resampling.axis),
        scale(static_cast<T>(resampling.scale)),
        alignsCorners(resampling.alignsCorners),
        countsPadding(resampling.countsPadding) {}

  /// Calls `visit` with the place and the weight of each input of an output.
  template <class Visit>
  __device__ void forEach(int output, Visit visit) const {
    switch (filter) {
    case Filter::Nearest: return visit(clamped(floorf(output * static_cast<float>(scale))), 1);
    case Filter::NearestExact: return visit(clamped(floorf((output + 0.5f) * static_cast<float>(scale))), 1);
    case Filter::Linear: return forLinear(output, visit);
    case Filter::Cubic: return forCubic(output, visit);
    case Filter::Average: return forAverage(output, visit);
    case Filter::AdaptiveAverage: return forAdaptiveAverage(output, visit);
    }
  }

  __device__ int clamped(int input) const { return min(max(input, 0), axis.input - 1); }
  __device__ T sourceOf(int output) const {
    return alignsCorners ? scale * output : scale * (output + T(0.5)) - T(0.5);
  }

  template <class Visit>
  __device__ void forLinear(int output, Visit visit) const {
    const T source = fmax(sourceOf(output), T(0));
    const int first = clamped(source);
    const T fraction = fmin(source - first, T(1));
    visit(first, 1 - fraction);
    visit(clamped(first + 1), fraction);
  }

  /// Keys's kernel.
  static __device__ T cubicWeight(T distance) {
    constexpr T kA = -0.75;
    if (distance <= 1) return ((kA + 2) * distance - (kA + 3)) * distance * distance + 1;
    return ((kA * distance - 5 * kA) * distance + 8 * kA) * distance - 4 * kA;
  }

  template <class Visit>
  __device__ void forCubic(int output, Visit visit) const {
    const T source = sourceOf(output);
    const int below = floor(source);
    for (int tap = -1; tap <= 2; ++tap) visit(clamped(below + tap), cubicWeight(fabs(source - below - tap)));
  }

  template <class Visit>
  __device__ void forAverage(int output, Visit visit) const {
    const int paddedStart = output * axis.stride - axis.padding;
    const int paddedEnd = min(paddedStart + axis.kernel, axis.input + axis.padding);
    const int start = max(paddedStart, 0);
    const int end = min(paddedEnd, axis.input);
    const T weight = T(1) / (countsPadding ? paddedEnd - paddedStart : end - start);
    for (int input = start; input < end; ++input) visit(input, weight);
  }

  template <class Visit>
  __device__ void forAdaptiveAverage(int output, Visit visit) const {
    const int start = Integer{output} * axis.input / axis.output;
    const int end = (Integer{output + 1} * axis.input + axis.output - 1) / axis.output;
    for (int input = start; input < end; ++input) visit(input, T(1) / (end - start));
  }

  Filter filter;
  WindowAxis axis;
  T scale;
  bool alignsCorners;
  bool countsPadding;
};

template <bool kIsBackward, class T>
__global__ void resampleAxis(unsigned count, int inner, Taps<T> taps, T* inputs, T* outputs) {
  if (threadIndex() >= count) return;
  const int line = threadIndex() / inner;
  const int output = line % taps.axis.output;
  T* first = inputs + (line / taps.axis.output * taps.axis.input * inner + threadIndex() % inner);
  if constexpr (kIsBackward) {
    const T value = outputs[threadIndex()];
    taps.forEach(output, [&](int input, T weight) { atomicAdd(first + input * inner, weight * value); });
  } else {
    T sum = 0;
    taps.forEach(output, [&](int input, T weight) { sum += weight * first[input * inner]; });
    outputs[threadIndex()] = sum;
  }
}

template <bool kIsBackward>
void launchResampling(const Resampling& resampling, void* input, void* output, cudaStream_t stream) {
  const int count = resampling.outer * resampling.axis.output * resampling.inner;
  withReal(arithmeticOf(resampling.type), [&]<class T>(T) {
    resampleAxis<kIsBackward, T><<<divideUp(count, kThreads), kThreads, 0, stream>>>(
        count, resampling.inner, Taps<T>(resampling), static_cast<T*>(input), static_cast<T*>(output));
  });
}

}  // namespace

void resample(const Resampling& resampling, const void* input, void* output, cudaStream_t stream) {
  launchResampling<false>(resampling, const_cast<void*>(input), output, stream);
}

void resampleBackward(const Resampling& resampling, void* input, const void* output, cudaStream_t stream) {
  launchResampling<true>(resampling, input, const_cast<void*>(output), stream);
}

}  // namespace cu2cl::pytorch::kernels
