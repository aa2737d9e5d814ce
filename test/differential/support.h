// What the generated programs share.
#pragma once

using Long = long long;

enum Small : signed char { kLow = -100 };
enum Wide : unsigned { kHigh = 0xfffffff0 };
enum Open { kOpen = 200 };

struct Hash {
  unsigned long state = 1;

  __host__ __device__ void add(unsigned long value) { state = (state ^ value ^ state >> 29) * 0x9e3779b97f4a7c15; }
};

/// Shows in the hash when it is made, copied and destroyed.
struct Trace {
  Hash& hash;
  unsigned long value;

  __host__ __device__ Trace(Hash& hash, unsigned long value) : hash(hash), value(value) { hash.add(value); }
  __host__ __device__ Trace(const Trace& other) : Trace(other.hash, other.value + 1) {}
  __host__ __device__ ~Trace() { hash.add(~value); }
  __host__ __device__ explicit operator bool() const { return value != 0; }
};

__host__ __device__ inline Trace copied(const Trace& trace) { return trace; }

struct Pair {
  unsigned long first, second;

  __host__ __device__ Pair(unsigned long first, unsigned long second) : first(first), second(second) {}
  __host__ __device__ unsigned long mixed() const { return first * 31 + second; }
};

struct Pairs {
  unsigned long first[2], second;

  __host__ __device__ unsigned long mixed() const { return first[0] * 961 + first[1] * 31 + second; }
};

/// A smart pointer. One that holds a `Hash` is also a range of two traces.
template <class T>
struct Holder {
  T* held;

  struct Iterator {
    T* held;
    int index;

    __host__ __device__ Trace operator*() const { return Trace(*held, index); }
    __host__ __device__ void operator++() { ++index; }
    __host__ __device__ bool operator!=(const Iterator& other) const { return index != other.index; }
  };

  __host__ __device__ T& operator*() const { return *held; }
  __host__ __device__ Iterator begin() const { return {held, 0}; }
  __host__ __device__ Iterator end() const { return {held, 2}; }
};
