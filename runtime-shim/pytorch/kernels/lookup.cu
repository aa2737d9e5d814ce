// Reads and writes at the places that an array of indices names.
#include <cassert>

#include "traversal.cuh"

namespace cu2cl::pytorch::kernels {
namespace {

struct Indices {
  Array<Integer> array;
  int size;
  int step;
  bool wrapsNegative;
};

template <Access kAccess, class Stored>
__global__ void lookUpElements(unsigned count, Offsets<3> layout, Stored* values, Stored* table, Indices indices) {
  if (threadIndex() >= count) return;
  int offsets[3] = {};
  layout.addTo(offsets, threadIndex());
  Integer index = indices.array[offsets[2]];
  if (index < 0 && indices.wrapsNegative) index += indices.size;
  assert(index >= 0 && index < indices.size && "index out of bounds");
  Stored& value = values[offsets[0]];
  Stored& entry = table[offsets[1] + static_cast<int>(index) * indices.step];
  if constexpr (kAccess == Access::Gather) value = entry;
  if constexpr (kAccess == Access::Scatter) entry = value;
  if constexpr (kAccess == Access::Accumulate) atomicAdd(&entry, value);
}

template <Access kAccess, class Stored>
void launchLookup(const Lookup& lookup, cudaStream_t stream) {
  const Traversal& traversal = lookup.traversal;
  const int count = countOf(traversal, 0, traversal.rank);
  auto* values = static_cast<Stored*>(traversal.operands[0].data);
  auto* table = static_cast<Stored*>(traversal.operands[1].data);
  const Indices indices{Array<Integer>(traversal.operands[2]), lookup.size, lookup.step, lookup.wrapsNegative};
  lookUpElements<kAccess, Stored>
      <<<divideUp(count, kThreads), kThreads, 0, stream>>>(count, Offsets<3>(traversal), values, table, indices);
}

template <Access kAccess>
void moveBits(const Lookup& lookup, cudaStream_t stream) {
  switch (lookup.traversal.operands[0].type) {
  case Type::Bool:
  case Type::UInt8:
  case Type::Int8: return launchLookup<kAccess, std::uint8_t>(lookup, stream);
  case Type::Int16:
  case Type::Half:
  case Type::BFloat16: return launchLookup<kAccess, std::uint16_t>(lookup, stream);
  case Type::Int32:
  case Type::Float: return launchLookup<kAccess, std::uint32_t>(lookup, stream);
  default: return launchLookup<kAccess, std::uint64_t>(lookup, stream);
  }
}

/// Not for integers of fewer than 32 bits.
void accumulate(const Lookup& lookup, cudaStream_t stream) {
  switch (lookup.traversal.operands[0].type) {
  case Type::Int32: return launchLookup<Access::Accumulate, int>(lookup, stream);
  case Type::Int64: return launchLookup<Access::Accumulate, unsigned long long>(lookup, stream);
  case Type::Half: return launchLookup<Access::Accumulate, __half>(lookup, stream);
  case Type::BFloat16: return launchLookup<Access::Accumulate, __nv_bfloat16>(lookup, stream);
  case Type::Float: return launchLookup<Access::Accumulate, float>(lookup, stream);
  default: return launchLookup<Access::Accumulate, double>(lookup, stream);
  }
}

}  // namespace

void lookUp(const Lookup& lookup, cudaStream_t stream) {
  switch (lookup.access) {
  case Access::Gather: return moveBits<Access::Gather>(lookup, stream);
  case Access::Scatter: return moveBits<Access::Scatter>(lookup, stream);
  case Access::Accumulate: return accumulate(lookup, stream);
  }
}

}  // namespace cu2cl::pytorch::kernels
