// Windows that slide over images: the columns that turn a convolution into a product, and max pooling.
#include <cmath>

#include "elements.cuh"

namespace cu2cl::pytorch::kernels {
namespace {

struct Point {
  int plane;  ///< A channel of an image.
  int z, y, x;
};

/// Numbers the points of planes.
class Grid {
 public:
  Grid(const Windows& windows, int WindowAxis::* length)
      : depth_(windows.depth.*length), height_(windows.height.*length), width_(windows.width.*length) {
    area = windows.depth.*length * windows.height.*length * windows.width.*length;
    count = windows.batch * windows.channels * area;
  }

  __device__ Point pointAt(unsigned index) const {
    Point point;
    point.x = width_.takeDigit(index);
    point.y = height_.takeDigit(index);
    point.z = depth_.takeDigit(index);
    point.plane = index;
    return point;
  }

  int area;
  int count;

 private:
  Divisor depth_, height_, width_;
};

constexpr int kOutside = -1;

__device__ int inputOf(const WindowAxis& axis, int window, int tap) {
  const int input = window * axis.stride - axis.padding + tap * axis.dilation;
  return input >= 0 && input < axis.input ? input : kOutside;
}

__device__ int windowOf(const WindowAxis& axis, int input, int tap) {
  const int start = input + axis.padding - tap * axis.dilation;
  const int window = axis.stride == 1 ? start : start / axis.stride;
  return start >= 0 && window * axis.stride == start && window < axis.output ? window : kOutside;
}

/// Calls `visit` for each tap in turn, with the place in a plane that `find` gives, or `kOutside`.
template <class Find, class Visit>
__device__ void forEachTap(const Windows& windows, Point point, int height, int width, Find find, Visit visit) {
  for (int k = 0; k < windows.depth.kernel; ++k) {
    const int z = find(windows.depth, point.z, k);
    for (int j = 0; j < windows.height.kernel; ++j) {
      const int y = find(windows.height, point.y, j);
      for (int i = 0; i < windows.width.kernel; ++i) {
        const int x = find(windows.width, point.x, i);
        visit((z | y | x) < 0 ? kOutside : (z * height + y) * width + x);
      }
    }
  }
}

template <class Visit>
__device__ void forEachInput(const Windows& windows, Point window, Visit visit) {
  const auto find = [](const WindowAxis& axis, int place, int tap) { return inputOf(axis, place, tap); };
  forEachTap(windows, window, windows.height.input, windows.width.input, find, visit);
}

template <class Visit>
__device__ void forEachWindow(const Windows& windows, Point input, Visit visit) {
  const auto find = [](const WindowAxis& axis, int place, int tap) { return windowOf(axis, place, tap); };
  forEachTap(windows, input, windows.height.output, windows.width.output, find, visit);
}

/// Where the columns of a plane start, in the row of its first tap.
__device__ int firstColumnOf(const Windows& windows, int plane, int outputArea) {
  const int taps = windows.depth.kernel * windows.height.kernel * windows.width.kernel;
  return (plane % windows.channels * taps * windows.batch + plane / windows.channels) * outputArea;
}

template <class Stored>
__global__ void unfoldWindows(Windows windows, Grid inputs, Grid outputs, const Stored* __restrict__ images,
                              Stored* __restrict__ columns) {
  if (threadIndex() >= outputs.count) return;
  const Point window = outputs.pointAt(threadIndex());
  const Stored* plane = images + window.plane * inputs.area;
  Stored* next =
      columns + firstColumnOf(windows, window.plane, outputs.area) + (threadIndex() - window.plane * outputs.area);
  forEachInput(windows, window, [&](int input) {
    *next = input == kOutside ? 0 : plane[input];
    next += windows.batch * outputs.area;
  });
}

template <class T>
__global__ void foldWindows(Windows windows, Grid inputs, Grid outputs, const void* columns, void* images) {
  if (threadIndex() >= inputs.count) return;
  const Point input = inputs.pointAt(threadIndex());
  unsigned row = firstColumnOf(windows, input.plane, outputs.area);
  T sum = 0;
  forEachWindow(windows, input, [&](int window) {
    if (window != kOutside) sum += load<T>(columns, windows.type, row + window);
    row += windows.batch * outputs.area;
  });
  store(images, windows.type, threadIndex(), sum);
}

template <class T>
__global__ void poolMaxima(Windows windows, Grid inputs, Grid outputs, const void* images, void* maxima,
                           Integer* places) {
  if (threadIndex() >= outputs.count) return;
  const Point window = outputs.pointAt(threadIndex());
  T maximum = -INFINITY;
  int place = kOutside;
  forEachInput(windows, window, [&](int input) {
    if (input == kOutside) return;
    const T value = load<T>(images, windows.type, window.plane * inputs.area + input);
    if (place == kOutside || value > maximum || value != value) {
      maximum = value;
      place = input;
    }
  });
  store(maxima, windows.type, threadIndex(), maximum);
  places[threadIndex()] = max(place, 0);
}

template <class Stored>
void launchUnfold(const Windows& windows, const void* images, void* columns, cudaStream_t stream) {
  const Grid outputs(windows, &WindowAxis::output);
  unfoldWindows<<<divideUp(outputs.count, kThreads), kThreads, 0, stream>>>(windows, Grid(windows, &WindowAxis::input),
                                                                            outputs, static_cast<const Stored*>(images),
                                                                            static_cast<Stored*>(columns));
}

}  // namespace

void unfold(const Windows& windows, const void* images, void* columns, cudaStream_t stream) {
  if (windows.type == Type::Double) return launchUnfold<std::uint64_t>(windows, images, columns, stream);
  if (windows.type == Type::Float) return launchUnfold<std::uint32_t>(windows, images, columns, stream);
  launchUnfold<std::uint16_t>(windows, images, columns, stream);
}

void fold(const Windows& windows, const void* columns, void* images, cudaStream_t stream) {
  const Grid inputs(windows, &WindowAxis::input);
  const Grid outputs(windows, &WindowAxis::output);
  withReal(arithmeticOf(windows.type), [&]<class T>(T) {
    foldWindows<T>
        <<<divideUp(inputs.count, kThreads), kThreads, 0, stream>>>(windows, inputs, outputs, columns, images);
  });
}

void findMaxima(const Windows& windows, const void* images, void* maxima, std::int64_t* places, cudaStream_t stream) {
  const Grid inputs(windows, &WindowAxis::input);
  const Grid outputs(windows, &WindowAxis::output);
  withReal(arithmeticOf(windows.type), [&]<class T>(T) {
    poolMaxima<T>
        <<<divideUp(outputs.count, kThreads), kThreads, 0, stream>>>(windows, inputs, outputs, images, maxima, places);
  });
}

}  // namespace cu2cl::pytorch::kernels
