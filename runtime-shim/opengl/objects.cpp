#include "opengl/objects.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "common/error.h"

namespace cu2cl::opengl {
namespace {

using runtime::require;

// OpenGL's constants, by their own names.
constexpr Enum kCopyReadBuffer = 0x8F36, kCopyWriteBuffer = 0x8F37, kBufferSize = 0x8764;
constexpr Enum kReadOnly = 0x88B8, kWriteOnly = 0x88B9, kStreamRead = 0x88E1;
constexpr Enum kPixelPackBuffer = 0x88EB, kPixelPackBufferBinding = 0x88ED;
constexpr Enum kPixelUnpackBuffer = 0x88EC, kPixelUnpackBufferBinding = 0x88EF;
constexpr Enum kTexture2D = 0x0DE1, kTextureRectangle = 0x84F5, kTexture3D = 0x806F, kTexture2DArray = 0x8C1A;
constexpr Enum kTextureCubeMap = 0x8513, kTextureCubeMapPositiveX = 0x8515;
constexpr Enum kTextureWidth = 0x1000, kTextureHeight = 0x1001, kTextureDepth = 0x8071, kTextureCompressed = 0x86A1;
constexpr Enum kRenderbuffer = 0x8D41, kRenderbufferBinding = 0x8CA7, kRenderbufferSamples = 0x8CAB;
constexpr Enum kRenderbufferWidth = 0x8D42, kRenderbufferHeight = 0x8D43, kRenderbufferInternalFormat = 0x8D44;
constexpr Enum kTextureGreenSize = 0x805D, kTextureBlueSize = 0x805E, kTextureAlphaSize = 0x805F;
constexpr Enum kByte = 0x1400, kInt = 0x1404, kUnsignedInt = 0x1405, kFloat = 0x1406, kHalfFloat = 0x140B;
constexpr Enum kSignedNormalized = 0x8F9C;

struct Target {
  Enum target, binding;
  bool hasDepth;
  unsigned flags;
};

constexpr Target kTargets[] = {
    {kTexture2D, 0x8069, false, 0},
    {kTextureRectangle, 0x84F6, false, 0},
    {kTexture3D, 0x806A, true, 0},
    {kTexture2DArray, 0x8C1D, true, cudaArrayLayered},
    {kTextureCubeMap, 0x8514, false, cudaArrayCubemap},
};

/// What a texture's first channel may be: how to ask its size and type, and the pixel formats of 1, 2 and 4 channels.
struct Family {
  Enum size, type, second;
  std::array<Enum, 3> formats, integerFormats;
};

constexpr Family kFamilies[] = {
    {0x805C, 0x8C10, kTextureGreenSize, {0x1903, 0x8227, 0x1908}, {0x8D94, 0x8228, 0x8D99}},  // Red
    {0x8060, 0x8C14, kTextureAlphaSize, {0x1909, 0x190A}, {0x8D9C, 0x8D9D}},                  // Luminance
    {0x8061, 0x8C15, kTextureGreenSize, {0x1903}, {0x8D94}},                                  // Intensity
    {kTextureAlphaSize, 0x8C13, kTextureGreenSize, {0x1906}, {0x8D97}},                       // Alpha
};

/// Makes transfers of pixels plain: from or to the host, with nothing skipped, padded or swapped.
class PlainPixels {
 public:
  PlainPixels() {
    for (std::size_t i = 0; i < kSettings.size(); ++i) {
      before_[i] = integer(kSettings[i]);
      kPixelStorei(kSettings[i], i < 2 ? 1 : 0);
    }
  }
  PlainPixels(const PlainPixels&) = delete;
  PlainPixels& operator=(const PlainPixels&) = delete;
  ~PlainPixels() {
    for (std::size_t i = 0; i < kSettings.size(); ++i) kPixelStorei(kSettings[i], before_[i]);
  }

 private:
  // For packing and unpacking: ALIGNMENT, SWAP_BYTES, ROW_LENGTH, SKIP_ROWS, SKIP_PIXELS, SKIP_IMAGES, IMAGE_HEIGHT.
  static constexpr std::array<Enum, 14> kSettings = {0x0D05, 0x0CF5, 0x0D00, 0x0CF0, 0x0D02, 0x0CF2, 0x0D03,
                                                     0x0CF3, 0x0D04, 0x0CF4, 0x806B, 0x806D, 0x806C, 0x806E};
  std::array<int, kSettings.size()> before_{};
  Binding pack_{kBindBuffer, kPixelPackBuffer, kPixelPackBufferBinding, 0};
  Binding unpack_{kBindBuffer, kPixelUnpackBuffer, kPixelUnpackBufferBinding, 0};
};

/// A buffer of our own, bound as the one to copy to.
class StagingBuffer {
 public:
  explicit StagingBuffer(std::ptrdiff_t size) { kBufferData(kCopyWriteBuffer, size, nullptr, kStreamRead); }
  StagingBuffer(const StagingBuffer&) = delete;
  StagingBuffer& operator=(const StagingBuffer&) = delete;
  ~StagingBuffer() { kDeleteBuffers(1, &name_); }

 private:
  static Name create() {
    Name name = 0;
    kGenBuffers(1, &name);
    return name;
  }

  Name name_ = create();
  Binding bound_{kBindBuffer, kCopyWriteBuffer, kCopyWriteBuffer, name_};
};

const Target& targetOf(Enum target) {
  const Target* found = std::ranges::find(kTargets, target, &Target::target);
  require(found != std::end(kTargets));
  return *found;
}

Binding bindTexture(Enum target, Name name) { return {kBindTexture, target, targetOf(target).binding, name}; }

/// Of the texture that is bound.
int levelParameter(Enum target, int level, Enum name) {
  int value = 0;
  kGetTexLevelParameteriv(target == kTextureCubeMap ? kTextureCubeMapPositiveX : target, level, name, &value);
  return value;
}

/// OpenGL reads and writes the pixels only of textures, so one stands in for a renderbuffer.
class StandIn {
 public:
  explicit StandIn(Name renderbuffer) : renderbuffer_(renderbuffer) {
    require(kIsRenderbuffer(renderbuffer));
    const Binding bound(kBindRenderbuffer, kRenderbuffer, kRenderbufferBinding, renderbuffer);
    require(parameter(kRenderbufferSamples) == 0);
    width_ = parameter(kRenderbufferWidth);
    height_ = parameter(kRenderbufferHeight);
    require(width_ > 0);
    kGenTextures(1, &texture_);
    const Binding texture = bindTexture(kTexture2D, texture_);
    kTexStorage2D(kTexture2D, 1, sized(parameter(kRenderbufferInternalFormat)), width_, height_);
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn() { kDeleteTextures(1, &texture_); }

  Name texture() const { return texture_; }
  void load() const { copy(renderbuffer_, kRenderbuffer, texture_, kTexture2D); }
  void store() const { copy(texture_, kTexture2D, renderbuffer_, kRenderbuffer); }

 private:
  static int parameter(Enum name) {
    int value = 0;
    kGetRenderbufferParameteriv(kRenderbuffer, name, &value);
    return value;
  }
  static Enum sized(Enum format) {
    constexpr Enum kRgba = 0x1908, kRgba8 = 0x8058;
    return format == kRgba ? kRgba8 : format;
  }
  void copy(Name from, Enum fromTarget, Name to, Enum toTarget) const {
    kCopyImageSubData(from, fromTarget, 0, 0, 0, 0, to, toTarget, 0, 0, 0, 0, width_, height_, 1);
  }

  Name renderbuffer_;
  Name texture_ = 0;
  int width_ = 0;
  int height_ = 0;
};

/// Three channels get a fourth, as they have in a GPU's memory.
void describeFormat(Image& image) {
  const auto ask = [&](Enum name) { return levelParameter(image.target, 0, name); };
  const Family* family = std::ranges::find_if(kFamilies, [&](const Family& f) { return ask(f.size) > 0; });
  require(family != std::end(kFamilies) && !ask(kTextureCompressed));
  const int bits = ask(family->size);
  const Enum type = ask(family->type);
  const int width = ask(kTextureBlueSize) ? 2 : ask(family->second) ? 1 : 0;
  const bool isSigned = type == kInt || type == kSignedNormalized;
  require(bits == 8 || bits == 16 || bits == 32);

  const auto integerKind = isSigned ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
  image.channels = {bits, width > 0 ? bits : 0, width > 1 ? bits : 0, width > 1 ? bits : 0,
                    type == kFloat ? cudaChannelFormatKindFloat : integerKind};
  image.pixelFormat = (type == kInt || type == kUnsignedInt ? family->integerFormats : family->formats)[width];
  // From BYTE on, the types of integers come in pairs: signed, then unsigned.
  image.pixelType = type != kFloat ? kByte + bits / 16 * 2 + !isSigned : bits == 16 ? kHalfFloat : kFloat;
}

void transferTexture(const Image& image, int level, Access access, std::vector<char>& bytes) {
  const Binding bound = bindTexture(image.target, image.name);
  const PlainPixels plain;
  const int width = levelParameter(image.target, level, kTextureWidth);
  const int height = levelParameter(image.target, level, kTextureHeight);
  const std::size_t faces = image.target == kTextureCubeMap ? 6 : 1;
  for (std::size_t face = 0; face < faces; ++face) {
    const Enum target = faces > 1 ? kTextureCubeMapPositiveX + face : image.target;
    char* pixels = &bytes[face * (bytes.size() / faces)];
    if (access == Access::Read) {
      kGetTexImage(target, level, image.pixelFormat, image.pixelType, pixels);
    } else if (targetOf(image.target).hasDepth) {
      kTexSubImage3D(target, level, 0, 0, 0, width, height, levelParameter(target, level, kTextureDepth),
                     image.pixelFormat, image.pixelType, pixels);
    } else {
      kTexSubImage2D(target, level, 0, 0, width, height, image.pixelFormat, image.pixelType, pixels);
    }
  }
}

void transfer(Image image, int level, Access access, std::vector<char>& bytes) {
  if (image.target != kRenderbuffer) return transferTexture(image, level, access, bytes);
  const StandIn standIn(image.name);
  image.name = standIn.texture();
  image.target = kTexture2D;
  if (access == Access::Read) standIn.load();
  transferTexture(image, level, access, bytes);
  if (access == Access::Replace) standIn.store();
}

/// How many levels, from the first, have the sizes that CUDA would give them.
unsigned countLevels(const Image& image) {
  if (image.target == kTextureRectangle) return 1;
  const auto [width, height, depth] = image.extent;
  const auto fits = [&](int level, Enum name, std::size_t size) {
    return std::cmp_equal(levelParameter(image.target, level, name), std::max<std::size_t>(size, 1));
  };
  const auto depthAt = [&](int level) {
    return image.target == kTexture3D ? image.extent.depth >> level : image.extent.depth;
  };
  const std::size_t longest = std::max({width, height, image.target == kTexture3D ? depth : 0});
  int count = 1;
  while ((longest >> count) > 0 && fits(count, kTextureWidth, width >> count) &&
         fits(count, kTextureHeight, height >> count) &&
         (image.target == kTextureCubeMap || fits(count, kTextureDepth, depthAt(count))))
    ++count;
  return count;
}

}  // namespace

std::size_t sizeOfBuffer(Name buffer) {
  require(kIsBuffer(buffer));
  const Binding bound(kBindBuffer, kCopyReadBuffer, kCopyReadBuffer, buffer);
  long long size = 0;
  kGetBufferParameteri64v(kCopyReadBuffer, kBufferSize, &size);
  return size;
}

void visitBuffer(Name buffer, Access access, const Visit& visit) {
  const auto size = static_cast<std::ptrdiff_t>(sizeOfBuffer(buffer));
  // The program's buffer may not allow the host to map it, so one of ours stands between.
  const StagingBuffer staging(size);
  const Binding bound(kBindBuffer, kCopyReadBuffer, kCopyReadBuffer, buffer);
  if (access == Access::Read) kCopyBufferSubData(kCopyReadBuffer, kCopyWriteBuffer, 0, 0, size);
  void* bytes = kMapBuffer(kCopyWriteBuffer, access == Access::Read ? kReadOnly : kWriteOnly);
  require(bytes != nullptr, cudaErrorMapBufferObjectFailed);
  visit(bytes);
  require(kUnmapBuffer(kCopyWriteBuffer), cudaErrorUnmapBufferObjectFailed);
  if (access == Access::Replace) kCopyBufferSubData(kCopyWriteBuffer, kCopyReadBuffer, 0, 0, size);
}

Image Image::describe(Name name, Enum target) {
  if (target == kRenderbuffer) {
    Image image = describe(StandIn(name).texture(), kTexture2D);
    image.name = name;
    image.target = target;
    return image;
  }
  require(kIsTexture(name));
  const Binding bound = bindTexture(target, name);
  require(static_cast<Name>(integer(targetOf(target).binding)) == name);
  Image image{.name = name, .target = target, .flags = targetOf(target).flags};
  image.extent.width = levelParameter(target, 0, kTextureWidth);
  image.extent.height = levelParameter(target, 0, kTextureHeight);
  image.extent.depth = targetOf(target).hasDepth ? levelParameter(target, 0, kTextureDepth) : image.flags ? 6 : 0;
  require(image.extent.width > 0);
  image.levels = countLevels(image);
  describeFormat(image);
  return image;
}

bool Image::operator==(const Image& other) const {
  const auto shape = [](const Image& image) {
    const auto [width, height, depth] = image.extent;
    return std::tuple(width, height, depth, image.levels, image.pixelFormat, image.pixelType);
  };
  return shape(*this) == shape(other);
}

void Image::visitLevel(int level, std::size_t size, Access access, const Visit& visit) const {
  std::vector<char> bytes(size);
  if (access == Access::Replace) visit(bytes.data());
  transfer(*this, level, access, bytes);
  if (access == Access::Read) visit(bytes.data());
}

}  // namespace cu2cl::opengl
