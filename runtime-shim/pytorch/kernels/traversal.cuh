// A `Traversal` as a kernel's arguments. Loops over them are unrolled, or they would be copied to each thread's memory.
#pragma once

#include "elements.cuh"

namespace cu2cl::pytorch::kernels {

inline int countOf(const Traversal& traversal, int firstDimension, int endDimension) {
  int count = 1;
  for (int dimension = firstDimension; dimension < endDimension; ++dimension) count *= traversal.sizes[dimension];
  return count;
}

/// Finds the offsets of an element in `kCount` operands.
template <int kCount>
class Offsets {
 public:
  Offsets(const Traversal& traversal, int firstDimension, int endDimension) : rank_(endDimension - firstDimension) {
    for (int dimension = 0; dimension < rank_; ++dimension) {
      sizes_[dimension] = Divisor(traversal.sizes[firstDimension + dimension]);
      for (int i = 0; i < kCount; ++i)
        strides_[dimension][i] = traversal.operands[i].strides[firstDimension + dimension];
    }
  }
  explicit Offsets(const Traversal& traversal) : Offsets(traversal, 0, traversal.rank) {}

  __device__ void addTo(int (&offsets)[kCount], unsigned element) const {
#pragma unroll
    for (int dimension = 0; dimension < kMostDimensions; ++dimension) {
      if (dimension >= rank_) break;
      const int position = sizes_[dimension].takeDigit(element);
#pragma unroll
      for (int i = 0; i < kCount; ++i) offsets[i] += position * strides_[dimension][i];
    }
  }

 private:
  int rank_;
  Divisor sizes_[kMostDimensions];
  int strides_[kMostDimensions][kCount] = {};
};

/// An operand as values of type `T`.
template <class T>
struct Array {
  Array() = default;
  explicit Array(const Operand& operand) : data(operand.data), type(operand.type), step(operand.strides[0]) {
    constant = std::is_integral_v<T> ? static_cast<T>(operand.integer) : static_cast<T>(operand.real);
  }

  __device__ T operator[](int offset) const {
    if (type == Type::Constant) return constant;
    if (type == Type::Counter) return offset;
    return load<T>(data, type, offset);
  }
  __device__ void set(int offset, T value) const { store(data, type, offset, value); }

  void* data;
  Type type;
  int step;  ///< Along the fastest dimension.
  T constant;
};

/// The operands that follow the output.
template <class T, int kCount>
struct Inputs {
  explicit Inputs(const Traversal& traversal) {
    for (int i = 0; i < kCount; ++i) arrays[i] = Array<T>(traversal.operands[1 + i]);
  }

  __device__ void read(const int (&offsets)[1 + kCount], T (&values)[kCount]) const {
#pragma unroll
    for (int i = 0; i < kCount; ++i) values[i] = arrays[i][offsets[1 + i]];
  }

  Array<T> arrays[kCount];
};

}  // namespace cu2cl::pytorch::kernels
