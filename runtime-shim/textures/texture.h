// A texture or surface object is the address of a descriptor in device memory, which device/texture.cl reads.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <mutex>
#include <string>

#include "streams/stream_set.h"
#include "textures/array.h"

namespace cu2cl::runtime {

/// What a texture or surface is over.
struct Texels {
  cudaResourceType type = cudaResourceTypeArray;
  TexelFormat format;
  std::vector<Image> levels;
  unsigned arrayFlags = 0;

  /// Narrows an array's to a view's levels and layers, and gives them its format.
  void apply(const cudaResourceViewDesc& view);
};

/// `cu_texture` in device/texture.cl, which explains the members.
struct TextureDescriptor {
  std::uint64_t self;
  std::uint32_t isMipmapped, isSeamless;
  std::uint64_t start;
  std::uint32_t width, plainFormat;
  std::uint32_t height, depth, pitch, isNormalized;
  std::uint32_t channels, channelBytes, conversion, isFiltered;
  std::array<std::uint32_t, 4> border;
  std::array<std::uint32_t, 3> addressMode;
  std::uint32_t blendsLevels;
  std::int32_t levelBias, lowestLevel, highestLevel, padding;
  std::array<std::uint64_t, 18> levelStart;

  /// Throws CUDA's error if the texels cannot be sampled in this way.
  static TextureDescriptor of(const Texels& texels, const cudaTextureDesc& sampling);
};

/// The descriptors in one context's memory. They never change, so a queued kernel sees what it was launched with.
class TextureDescriptors {
 public:
  TextureDescriptors(Memory& memory, StreamSet& streams) : memory_(memory), streams_(streams) {}

  /// The caller owns it, until it calls `retire`.
  Allocation publish(const TextureDescriptor& descriptor);
  /// Frees it once no kernel can be using it.
  void retire(const Allocation& descriptor);
  /// One for a launch that is about to be queued.
  Address borrow(const TextureDescriptor& descriptor);

 private:
  Memory& memory_;
  StreamSet& streams_;
  std::recursive_mutex mutex_;
  std::deque<Allocation> retired_;
  std::map<std::string, Allocation> borrowed_;  ///< By their bytes.
};

}  // namespace cu2cl::runtime
