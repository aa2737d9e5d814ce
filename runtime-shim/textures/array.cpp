#include "textures/array.h"

#include <algorithm>
#include <bit>

#include "common/error.h"

namespace cu2cl::runtime {
namespace {

// Nothing here needs limits, but coordinates stay exact within CUDA's own.
constexpr int kWidest = 131072;
constexpr int kTallest = 65536;
constexpr int kLargestSide = 32768;
constexpr int kLargestVolume = 16384;
constexpr int kMostLayers = 2048;
constexpr int kFaces = 6;

bool isWithin(cudaExtent extent, std::size_t width, std::size_t height, std::size_t depth) {
  return extent.width <= width && extent.height <= height && extent.depth <= depth;
}

bool isValidShape(cudaExtent extent, unsigned flags) {
  constexpr unsigned kKnown = cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather |
                              cudaArrayColorAttachment;
  if (extent.width == 0 || (flags & ~kKnown) != 0) return false;
  if ((flags & cudaArrayTextureGather) && (extent.height == 0 || extent.depth != 0)) return false;
  if (flags & cudaArrayCubemap) {
    const bool hasWholeCubes = (flags & cudaArrayLayered) ? extent.depth % kFaces == 0 : extent.depth == kFaces;
    if (extent.width != extent.height || !hasWholeCubes) return false;
  }
  if (flags & (cudaArrayLayered | cudaArrayCubemap))
    return extent.depth > 0 && isWithin(extent, kLargestSide, kLargestSide, kMostLayers);
  if (extent.depth == 0) return isWithin(extent, kWidest, kTallest, 0);
  return extent.height > 0 && (isWithin(extent, kLargestVolume, kLargestVolume, kLargestVolume) ||
                               isWithin(extent, kLargestVolume / 2, kLargestVolume / 2, kLargestSide));
}

std::size_t halved(std::size_t size) { return size <= 1 ? size : size / 2; }

void set(int* limits, std::initializer_list<int> values) { std::ranges::copy(values, limits); }

}  // namespace

TexelFormat TexelFormat::of(const cudaChannelFormatDesc& description) {
  const auto [x, y, z, w, kind] = description;
  const std::uint32_t channels = w ? 4 : y ? 2 : 1;
  const bool isUniform = y == (channels > 1 ? x : 0) && z == (channels > 2 ? x : 0) && w == z;
  const bool isNormalized =
      kind >= cudaChannelFormatKindUnsignedNormalized8X1 && kind <= cudaChannelFormatKindSignedNormalized16X4;
  const bool hasSize = x == 16 || (x == 8 && kind != cudaChannelFormatKindFloat) || (x == 32 && !isNormalized);
  require(isUniform && hasSize && (isNormalized || static_cast<unsigned>(kind) <= cudaChannelFormatKindFloat),
          cudaErrorInvalidChannelDescriptor);
  const cudaChannelFormatKind integer =
      kind >= cudaChannelFormatKindSignedNormalized8X1 ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
  return {channels, static_cast<std::uint32_t>(x / 8), isNormalized ? integer : kind, isNormalized};
}

Array Array::allocate(Memory& memory, const cudaChannelFormatDesc& format, cudaExtent extent, unsigned flags,
                      unsigned levelCount) {
  const std::size_t texelBytes = TexelFormat::of(format).bytes();
  require(isValidShape(extent, flags));
  const bool depthShrinks = (flags & (cudaArrayLayered | cudaArrayCubemap)) == 0;
  const std::size_t longest = std::max({extent.width, extent.height, depthShrinks ? extent.depth : 0});

  Array array{nullptr, format, flags};
  array.levels.resize(std::clamp<std::size_t>(levelCount, 1, std::bit_width(longest)));
  std::size_t size = 0;
  for (Image& level : array.levels) {
    level = {size, extent, extent.width * texelBytes};
    size += (level.sliceBytes() * level.slices() + 15) / 16 * 16;
    extent = {halved(extent.width), halved(extent.height), depthShrinks ? halved(extent.depth) : extent.depth};
  }
  const Allocation storage = memory.allocate(Allocation::Kind::Internal, size);
  array.owner = storage.owner;
  for (Image& level : array.levels) level.start += storage.address;
  return array;
}

void Array::free(Memory& memory) const {
  if (const std::optional<Allocation> storage = addressSpace().containing(levels[0].start)) memory.free(*storage);
}

void describeTextureLimits(cudaDeviceProp& p) {
  p.maxTexture1D = kWidest;
  p.maxTexture1DMipmap = p.maxTextureCubemap = p.maxSurface1D = p.maxSurfaceCubemap = kLargestSide;
  p.maxTexture1DLinear = 1 << 28;
  set(p.maxTexture2DLinear, {kWidest, 65000, (1 << 21) - 32});
  set(p.maxTexture3DAlt, {kLargestVolume / 2, kLargestVolume / 2, kLargestSide});
  for (int* limits : {p.maxTexture2DMipmap, p.maxTexture2DGather}) set(limits, {kLargestSide, kLargestSide});
  for (int* limits : {p.maxTexture2D, p.maxSurface2D}) set(limits, {kWidest, kTallest});
  for (int* limits : {p.maxTexture3D, p.maxSurface3D}) set(limits, {kLargestVolume, kLargestVolume, kLargestVolume});
  for (int* limits : {p.maxTexture1DLayered, p.maxSurface1DLayered}) set(limits, {kLargestSide, kMostLayers});
  for (int* limits : {p.maxTexture2DLayered, p.maxSurface2DLayered})
    set(limits, {kLargestSide, kLargestSide, kMostLayers});
  for (int* limits : {p.maxTextureCubemapLayered, p.maxSurfaceCubemapLayered})
    set(limits, {kLargestSide, kMostLayers / kFaces * kFaces});
}

}  // namespace cu2cl::runtime
