// Texels in ordinary device memory: the storage of a CUDA array, or the program's own memory seen as a texture.
#pragma once

#include <vector>

#include "memory/memory.h"
#include "texture_types.h"

namespace cu2cl::runtime {

struct TexelFormat {
  std::uint32_t channels = 0;
  std::uint32_t channelBytes = 0;
  cudaChannelFormatKind kind = cudaChannelFormatKindNone;  ///< Signed, unsigned or float.
  bool isNormalized = false;                               ///< Whatever the read mode.

  /// Throws CUDA's error for a format that no texture can have.
  static TexelFormat of(const cudaChannelFormatDesc& description);

  std::size_t bytes() const { return std::size_t{channels} * channelBytes; }
};

/// One level of detail. Slices, layers or faces follow each other with no gaps.
struct Image {
  Address start = 0;
  cudaExtent extent{};  ///< In texels. As in CUDA, a dimension that it lacks is 0.
  std::size_t pitch = 0;

  std::size_t rows() const { return extent.height ? extent.height : 1; }
  std::size_t slices() const { return extent.depth ? extent.depth : 1; }
  std::size_t sliceBytes() const { return pitch * rows(); }
};

/// An array, a mipmapped array, or one level of that. Its rows have no gaps.
struct Array {
  Context* owner = nullptr;
  cudaChannelFormatDesc description{};
  unsigned flags = 0;
  std::vector<Image> levels;

  /// Throws CUDA's error for a shape that it does not allow. The number of levels is clamped to what there can be.
  static Array allocate(Memory& memory, const cudaChannelFormatDesc& format, cudaExtent extent, unsigned flags,
                        unsigned levelCount);
  /// No queued command may still use it. Not for a level of another array.
  void free(Memory& memory) const;

  Context& context() const { return *owner; }
  TexelFormat format() const { return TexelFormat::of(description); }
};

/// Fills in the largest textures and surfaces.
void describeTextureLimits(cudaDeviceProp& properties);

}  // namespace cu2cl::runtime
