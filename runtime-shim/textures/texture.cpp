#include "textures/texture.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "common/error.h"

namespace cu2cl::runtime {
namespace {

// Waiting for the device is rare if this many descriptors, of half a kibibyte each, may lie idle.
constexpr std::size_t kMostIdle = 1024;

/// The CU2CL_TEXEL_ constants of device/texture.cl.
enum Conversion : std::uint8_t { Unsigned, Signed, Real, UnsignedNormalized, SignedNormalized, Srgb };

Conversion conversionOf(const TexelFormat& format, const cudaTextureDesc& sampling) {
  const bool isSigned = format.kind == cudaChannelFormatKindSigned;
  const bool normalizes = format.isNormalized || sampling.readMode == cudaReadModeNormalizedFloat;
  const bool isReal = format.kind == cudaChannelFormatKindFloat;
  require(!normalizes || (format.channelBytes < 4 && !isReal), cudaErrorInvalidNormSetting);
  if (isReal) return Real;
  if (!normalizes) return isSigned ? Signed : Unsigned;
  if (isSigned) return SignedNormalized;
  return sampling.sRGB && format.channelBytes == 1 ? Srgb : UnsignedNormalized;
}

void describeTexels(const Texels& texels, TextureDescriptor& descriptor) {
  const Image& image = texels.levels[0];
  descriptor.channels = texels.format.channels;
  descriptor.channelBytes = texels.format.channelBytes;
  descriptor.start = image.start;
  descriptor.width = image.extent.width;
  descriptor.height = image.rows();
  descriptor.depth = image.slices();
  descriptor.pitch = image.pitch;
  std::ranges::transform(texels.levels, descriptor.levelStart.begin(), &Image::start);
}

std::uint32_t truncatedToHalf(float value) {
  const std::uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  if (!std::isfinite(value)) return sign | (std::isnan(value) ? 0x7fff : 0x7c00);
  const float magnitude = std::min(std::fabs(value), 65504.0F);
  const int exponent = std::ilogb(std::max(magnitude, 0x1p-14F));
  return sign | (((exponent + 14) << 10) + static_cast<int>(std::ldexp(magnitude, 10 - exponent)));
}

/// The hardware stores a border in the texture's own format. An integer texture gets the float's bits.
std::uint32_t borderChannel(float value, std::uint32_t conversion, std::uint32_t bytes) {
  const std::uint32_t mask = UINT32_MAX >> (32 - 8 * bytes);
  if (conversion == Real && bytes == 2) return truncatedToHalf(value);
  if (conversion <= Real) return std::bit_cast<std::uint32_t>(value) & mask;
  if (conversion == Srgb) value = value < 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
  const bool isSigned = conversion == SignedNormalized;
  const int bits = static_cast<int>(8 * bytes) - isSigned;
  const float magnitude = std::fmin(isSigned ? std::fabs(value) : std::fmax(value, 0.0F), 1.0F);
  const auto sixteenths = static_cast<std::uint32_t>(std::ldexp(magnitude, bits + 4));
  const std::uint32_t rounded = (sixteenths - (sixteenths >> bits) + 7) >> 4;
  return (value < 0 ? -rounded : rounded) & mask;
}

std::int32_t inLevelSteps(float levels) {
  return static_cast<std::int32_t>(std::fmin(std::fmax(levels, -64.0F), 64.0F) * 256);
}

void describeSampling(const Texels& texels, const cudaTextureDesc& sampling, TextureDescriptor& descriptor) {
  descriptor.isMipmapped = texels.type == cudaResourceTypeMipmappedArray;
  descriptor.isFiltered = sampling.filterMode == cudaFilterModeLinear;
  descriptor.isNormalized =
      sampling.normalizedCoords || descriptor.isMipmapped || (texels.arrayFlags & cudaArrayCubemap);
  descriptor.isSeamless = sampling.seamlessCubemap != 0;
  for (std::size_t axis = 0; axis < descriptor.addressMode.size(); ++axis) {
    const cudaTextureAddressMode mode = sampling.addressMode[axis];
    descriptor.addressMode[axis] =
        descriptor.isNormalized || mode == cudaAddressModeBorder ? mode : cudaAddressModeClamp;
  }
  for (std::size_t i = 0; i < descriptor.channels; ++i) {
    const bool isAlpha = descriptor.conversion == Srgb && i > 0 && i + 1 == descriptor.channels;
    const std::uint32_t conversion = isAlpha ? std::uint32_t{UnsignedNormalized} : descriptor.conversion;
    descriptor.border[i] = borderChannel(sampling.borderColor[i], conversion, descriptor.channelBytes);
  }
  if (!descriptor.isMipmapped) return;
  descriptor.blendsLevels = sampling.mipmapFilterMode == cudaFilterModeLinear && descriptor.conversion >= Real;
  descriptor.levelBias = inLevelSteps(sampling.mipmapLevelBias);
  const auto last = static_cast<std::int32_t>(256 * (texels.levels.size() - 1));
  descriptor.lowestLevel = std::clamp(inLevelSteps(sampling.minMipmapLevelClamp), 0, last);
  descriptor.highestLevel = std::clamp(inLevelSteps(sampling.maxMipmapLevelClamp), descriptor.lowestLevel, last);
}

}  // namespace

void Texels::apply(const cudaResourceViewDesc& view) {
  require(view.firstMipmapLevel <= view.lastMipmapLevel && view.lastMipmapLevel < levels.size());
  require(view.firstLayer <= view.lastLayer && view.lastLayer < levels[0].slices() &&
          view.width == levels[0].extent.width);
  levels.resize(view.lastMipmapLevel + 1);
  levels.erase(levels.begin(), levels.begin() + view.firstMipmapLevel);
  if (arrayFlags & cudaArrayLayered) {
    const std::size_t layerSlices = (arrayFlags & cudaArrayCubemap) ? 6 : 1;
    for (Image& level : levels) {
      require((view.lastLayer + std::size_t{1}) * layerSlices <= level.slices());
      level.start += view.firstLayer * layerSlices * level.sliceBytes();
      level.extent.depth = (view.lastLayer - view.firstLayer + std::size_t{1}) * layerSlices;
    }
  }
  if (view.format == cudaResViewFormatNone) return;
  require(static_cast<unsigned>(view.format) <= cudaResViewFormatFloat4, cudaErrorNotSupported);
  // The formats come in threes: with one, two and four channels.
  constexpr std::pair<std::uint32_t, cudaChannelFormatKind> kChannels[] = {
      {1, cudaChannelFormatKindUnsigned}, {1, cudaChannelFormatKindSigned},   {2, cudaChannelFormatKindUnsigned},
      {2, cudaChannelFormatKindSigned},   {4, cudaChannelFormatKindUnsigned}, {4, cudaChannelFormatKindSigned},
      {2, cudaChannelFormatKindFloat},    {4, cudaChannelFormatKindFloat}};
  const auto [bytes, kind] = kChannels[(view.format - 1) / 3];
  const TexelFormat viewed{1U << (view.format - 1) % 3, bytes, kind};
  require(viewed.bytes() == format.bytes());
  format = viewed;
}

TextureDescriptor TextureDescriptor::of(const Texels& texels, const cudaTextureDesc& sampling) {
  TextureDescriptor descriptor{.conversion = conversionOf(texels.format, sampling)};
  describeTexels(texels, descriptor);
  require(static_cast<unsigned>(sampling.filterMode) <= cudaFilterModeLinear);
  require(sampling.filterMode == cudaFilterModePoint || descriptor.conversion >= Real, cudaErrorInvalidFilterSetting);
  if (texels.type != cudaResourceTypeLinear) describeSampling(texels, sampling, descriptor);
  const bool isConverted =
      descriptor.conversion > Real || (descriptor.conversion == Real && descriptor.channelBytes == 2);
  if (!isConverted && !descriptor.isFiltered && !descriptor.isNormalized)
    descriptor.plainFormat = texels.format.bytes() << 8 | descriptor.channels;
  return descriptor;
}

Allocation TextureDescriptors::publish(const TextureDescriptor& descriptor) {
  Allocation memory = memory_.allocate(Allocation::Kind::Internal, sizeof descriptor);
  TextureDescriptor placed = descriptor;
  placed.self = memory.address;
  memory_.writeNow(memory, &placed, sizeof placed);
  return memory;
}

void TextureDescriptors::retire(const Allocation& descriptor) {
  const std::lock_guard lock(mutex_);
  retired_.push_back(descriptor);
  if (retired_.size() < 2 * kMostIdle) return;
  // The younger half may have been borrowed for a launch that another thread has yet to queue.
  for (const std::shared_ptr<Stream>& stream : streams_.all()) stream->finish();
  for (; retired_.size() > kMostIdle; retired_.pop_front()) memory_.free(retired_.front());
}

Address TextureDescriptors::borrow(const TextureDescriptor& descriptor) {
  const std::lock_guard lock(mutex_);
  const std::string bytes(reinterpret_cast<const char*>(&descriptor), sizeof descriptor);
  if (const auto found = borrowed_.find(bytes); found != borrowed_.end()) return found->second.address;
  if (borrowed_.size() == kMostIdle) {
    for (const auto& [key, memory] : std::exchange(borrowed_, {})) retire(memory);
  }
  return borrowed_.emplace(bytes, publish(descriptor)).first->second.address;
}

}  // namespace cu2cl::runtime
