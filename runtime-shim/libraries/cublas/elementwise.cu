// The operations in which a thread makes one element from those at the same place.
#include "cublas/direct.cuh"

namespace cu2cl::cublas {
namespace {

using Activation = Epilogue::Activation;

template <class T>
__global__ void addMatrices(Sum sum, Index count) {
  if (threadNumber() >= count) return;
  const Place at = placeOf(threadNumber(), sum.d);
  if (!isStored(sum.d, at)) return;
  if (sum.isCopy) return put(sum.d, at, get<T>(sum.a, at));
  const T alpha = valueOf<T>(sum.alpha);
  T value = 0;
  if (alpha != T(0) || sum.keepsNans) {
    value = get<T>(sum.a, at);
    for (Index term = 1; term < sum.terms; ++term) value = value + get<T>(sum.a, {term, at.row, at.column});
    value = scaled(alpha, value);
  }
  put(sum.d, at, plusScaled(value, sum.beta, sum.b, at));
}

template <class T>
__global__ void addDirectly(Sum sum) {
  const Direct<T> a(sum.a), b(sum.b), d(sum.d);
  const T alpha = sum.isCopy ? T(1) : valueOf<T>(sum.alpha);
  const T beta = sum.isCopy ? T(0) : valueOf<T>(sum.beta);
  const bool readsA = alpha != T(0) || sum.keepsNans;
  const auto read = [&](Index row) {
    return Pair<T>{readsA ? a(row, blockIdx.y) : T(0), beta != T(0) ? b(row, blockIdx.y) : T(0)};
  };
  forFlight<T>(startOfFlight<T>(), sum.d.rows, read, [&](Index row, Pair<T> in) {
    const T value = readsA ? scaled(alpha, in.x) : T(0);
    d.at(row, blockIdx.y) = beta != T(0) ? value + scaled(beta, in.y) : value;
  });
}

template <class T>
struct Rotator {
  T xx, xy, yx, yy;
  bool isSwap;

  __device__ explicit Rotator(const Rotation& given)
      : xx(valueOf<T>(given.xx)),
        xy(valueOf<T>(given.xy)),
        yx(valueOf<T>(given.yx)),
        yy(valueOf<T>(given.yy)),
        isSwap(given.isSwap) {}

  __device__ Pair<T> operator()(Pair<T> in) const {
    return isSwap ? Pair<T>{in.y, in.x} : Pair<T>{xx * in.x + xy * in.y, yy * in.y - yx * in.x};
  }
};

template <class T>
__global__ void rotateDirectly(Rotation rotation) {
  const Direct<T> x(rotation.x), y(rotation.y);
  const Rotator<T> rotate(rotation);
  const auto read = [&](Index row) { return Pair<T>{x(row), y(row)}; };
  forFlight<T>(startOfFlight<T>(), rotation.x.rows, read, [&](Index row, Pair<T> in) {
    const Pair<T> out = rotate(in);
    x.at(row) = out.x;
    y.at(row) = out.y;
  });
}

template <class T>
__global__ void rotateVectors(Rotation rotation) {
  const Place at = {0, threadNumber(), 0};
  if (at.row >= rotation.x.rows) return;
  const Pair<T> out = Rotator<T>(rotation)({get<T>(rotation.x, at), get<T>(rotation.y, at)});
  put(rotation.x, at, out.x);
  put(rotation.y, at, out.y);
}

// GELU is the approximation x (1 + tanh(kGeluScale (x + kGeluCubic x^3))) / 2.
constexpr float kGeluScale = 0.7978845608f;
constexpr float kGeluCubic = 0.044715f;

__device__ float geluTanh(float x) { return tanhf(kGeluScale * x * (1 + kGeluCubic * x * x)); }

__device__ float geluSlope(float x) {
  const float t = geluTanh(x);
  return 0.5f * (1 + t + x * (1 - t * t) * kGeluScale * (1 + 3 * kGeluCubic * x * x));
}

__device__ float biased(const Epilogue& epilogue, Place at) {
  const float x = get<float>(epilogue.x, at);
  return epilogue.bias.data ? x + get<float>(epilogue.bias, at) : x;
}

__device__ unsigned char& maskByte(const Matrix& mask, Place at) {
  return static_cast<unsigned char*>(mask.data)[denseIndexOf(mask, at) / 8];
}

/// The thread of the first of each eight rows writes their byte.
__device__ void writeMask(const Epilogue& epilogue, Place at) {
  unsigned bits = 0;
  for (int bit = 0; bit < 8 && at.row + bit < epilogue.x.rows; ++bit)
    bits |= unsigned{biased(epilogue, {at.batch, at.row + bit, at.column}) > 0} << bit;
  maskByte(epilogue.auxiliary, at) = bits;
}

__device__ float activate(const Epilogue& epilogue, Place at, float x) {
  const Matrix& auxiliary = epilogue.auxiliary;
  switch (epilogue.activation) {
  case Activation::Relu:
    if (auxiliary.data && at.row % 8 == 0) writeMask(epilogue, at);
    return x < 0 ? 0 : x;
  case Activation::Gelu:
    if (auxiliary.data) put(auxiliary, at, x);
    return 0.5f * x * (1 + geluTanh(x));
  case Activation::ReluGradient: return maskByte(auxiliary, at) >> at.row % 8 & 1 ? x : 0;
  case Activation::GeluGradient: return x * geluSlope(get<float>(auxiliary, at));
  default: return x;
  }
}

__global__ void finishProduct(Epilogue epilogue, Index count) {
  if (threadNumber() >= count) return;
  const Place at = placeOf(threadNumber(), epilogue.d);
  const float value = activate(epilogue, at, biased(epilogue, at));
  if (epilogue.activation >= Activation::ReluGradient) put(epilogue.x, at, value);
  // Floats without a sign are in the order of their bits.
  if (epilogue.largestMagnitude && fabsf(value) > *epilogue.largestMagnitude)
    atomicMax(reinterpret_cast<int*>(epilogue.largestMagnitude), __float_as_int(fabsf(value)));
  put(epilogue.d, at, valueOf<float>(epilogue.scale) * value);
}

}  // namespace

void add(const Work& work, const Sum& sum) {
  const Index count = work.batches * sum.d.rows * sum.d.columns;
  if (count == 0) return;
  withType(work.arithmetic, [&]<class T>(T) {
    const bool isDirect = sum.terms == 1 && Direct<T>::suits(sum.a) && Direct<T>::suits(sum.d) &&
                          (sum.beta.isZero() || Direct<T>::suits(sum.b));
    if (isDirect && hasLongColumns(work, sum.d))
      return libraries::launch(addDirectly<T>, flightsFor<T>(work, sum.d), sum);
    libraries::launch(addMatrices<T>, threadsFor(work, count), sum, count);
  });
}

void rotate(const Work& work, const Rotation& rotation) {
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    if (Direct<T>::suits(rotation.x) && Direct<T>::suits(rotation.y) && hasLongColumns(work, rotation.x))
      return libraries::launch(rotateDirectly<T>, flightsFor<T>(work, rotation.x), rotation);
    libraries::launch(rotateVectors<T>, threadsFor(work, rotation.x.rows), rotation);
  });
}

void applyEpilogue(const Work& work, const Epilogue& epilogue) {
  if (epilogue.largestMagnitude)
    libraries::check(cudaMemsetAsync(epilogue.largestMagnitude, 0, sizeof(float), work.stream));
  const Index count = work.batches * epilogue.d.rows * epilogue.d.columns;
  libraries::launch(finishProduct, threadsFor(work, count), epilogue, count);
}

}  // namespace cu2cl::cublas
