/* Copies that a group makes together. Each thread has done its share when memcpy_async returns, so to wait is to
   synchronise. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include "../cooperative_groups.h"

namespace cu2cl {
namespace groups {

template <size_t Alignment>
struct Unit {
  using Type = uint4;
};
template <>
struct Unit<8> {
  using Type = uint2;
};
template <>
struct Unit<4> {
  using Type = unsigned;
};
template <>
struct Unit<2> {
  using Type = unsigned short;
};
template <>
struct Unit<1> {
  using Type = unsigned char;
};

template <class Element>
struct AlignmentOf : std::alignment_of<Element> {};
template <>
struct AlignmentOf<void> : std::alignment_of<char> {};

/* A size such as cuda::aligned_size_t promises an alignment of its own. */
template <class Element, class Size, class = void>
struct KnownAlignment : AlignmentOf<Element> {};
template <class Element, class Size>
struct KnownAlignment<Element, Size, If<(Size::align > AlignmentOf<Element>::value), void>>
    : std::integral_constant<size_t, Size::align> {};

/* All threads go round the loop equally often. A driver may miscompile a strided loop that only one thread can enter.
 */
template <class Piece, class Group>
__device__ void copyPieces(const Group& group, void* to, const void* from, size_t first, size_t end) {
  for (; first < end; first += group.num_threads()) {
    const size_t i = first + group.thread_rank();
    if (i < end) ((Piece*)to)[i] = ((const Piece*)from)[i];
  }
}

template <size_t Alignment, class Group>
__device__ void copyTogether(const Group& group, void* to, const void* from, size_t bytes) {
  using Piece = typename Unit<Alignment>::Type;
  copyPieces<Piece>(group, to, from, 0, bytes / sizeof(Piece));
  copyPieces<char>(group, to, from, bytes - bytes % sizeof(Piece), bytes);
}

}  // namespace groups
}  // namespace cu2cl

namespace cooperative_groups {

template <class Group, class Element, class Size>
__device__ void memcpy_async(const Group& group, Element* to, const Element* from, const Size& bytes) {
  cu2cl::groups::copyTogether<cu2cl::groups::KnownAlignment<Element, Size>::value>(group, to, from, bytes);
}

/* This form counts elements, and copies as many as both sides have. */
template <class Group, class Element, class ToCount, class FromCount>
__device__ void memcpy_async(const Group& group, Element* to, const ToCount& toCount, const Element* from,
                             const FromCount& fromCount) {
  const size_t count = size_t(toCount) < size_t(fromCount) ? size_t(toCount) : size_t(fromCount);
  cu2cl::groups::copyTogether<alignof(Element)>(group, to, from, count * sizeof(Element));
}

}  // namespace cooperative_groups

#endif
