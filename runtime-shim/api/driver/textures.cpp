// Arrays, textures and surfaces, whose handles are those of the runtime API.
#include "api/driver/textures.h"

#include <algorithm>

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

struct Format {
  CUarray_format name;
  int bits;
  cudaChannelFormatKind kind;
};

constexpr Format kFormats[] = {{CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
                               {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
                               {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
                               {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
                               {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
                               {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
                               {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
                               {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat}};

cudaChannelFormatDesc channelsOf(CUarray_format name, unsigned count) {
  const Format* format = std::ranges::find(kFormats, name, &Format::name);
  require(format != std::end(kFormats) && (count == 1 || count == 2 || count == 4));
  const int bits = format->bits;
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0, format->kind};
}

CUarray_format formatOf(const cudaChannelFormatDesc& texel) {
  const Format* format = std::ranges::find_if(
      kFormats, [&](const Format& known) { return known.bits == texel.x && known.kind == texel.f; });
  require(format != std::end(kFormats), cudaErrorNotSupported);
  return format->name;
}

unsigned channelCountOf(const cudaChannelFormatDesc& texel) {
  return (texel.x + texel.y + texel.z + texel.w) / texel.x;
}

CUDA_RESOURCE_DESC describe(const cudaResourceDesc& resource) {
  CUDA_RESOURCE_DESC described = {static_cast<CUresourcetype>(resource.resType)};
  if (resource.resType == cudaResourceTypeArray) {
    described.res.array = {reinterpret_cast<CUarray>(resource.res.array.array)};
  } else if (resource.resType == cudaResourceTypeMipmappedArray) {
    described.res.mipmap = {reinterpret_cast<CUmipmappedArray>(resource.res.mipmap.mipmap)};
  } else if (resource.resType == cudaResourceTypeLinear) {
    const auto& row = resource.res.linear;
    described.res.linear = {addressOf(row.devPtr), formatOf(row.desc), channelCountOf(row.desc), row.sizeInBytes};
  } else {
    const auto& rows = resource.res.pitch2D;
    described.res.pitch2D = {
        addressOf(rows.devPtr), formatOf(rows.desc), channelCountOf(rows.desc), rows.width, rows.height,
        rows.pitchInBytes};
  }
  return described;
}

cudaArray_t asRuntime(CUarray array) { return reinterpret_cast<cudaArray_t>(array); }
cudaMipmappedArray_t asRuntime(CUmipmappedArray mipmap) { return reinterpret_cast<cudaMipmappedArray_t>(mipmap); }

/// Unless told otherwise, the driver API turns integers of 8 and 16 bits into reals.
bool isPromoted(const cudaResourceDesc& resource) {
  cudaChannelFormatDesc format =
      resource.resType == cudaResourceTypeLinear ? resource.res.linear.desc : resource.res.pitch2D.desc;
  if (resource.resType == cudaResourceTypeArray) check(cudaGetChannelDesc(&format, resource.res.array.array));
  if (resource.resType == cudaResourceTypeMipmappedArray) {
    cudaArray_t first = nullptr;
    check(cudaGetMipmappedArrayLevel(&first, resource.res.mipmap.mipmap, 0));
    check(cudaGetChannelDesc(&format, first));
  }
  return format.f != cudaChannelFormatKindFloat && format.x < 32;
}

}  // namespace

cudaResourceDesc cu2cl::driver_api::resourceOf(const CUDA_RESOURCE_DESC& given) {
  cudaResourceDesc resource = {static_cast<cudaResourceType>(given.resType)};
  if (given.resType == CU_RESOURCE_TYPE_ARRAY) {
    resource.res.array = {asRuntime(given.res.array.hArray)};
  } else if (given.resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY) {
    resource.res.mipmap = {asRuntime(given.res.mipmap.hMipmappedArray)};
  } else if (given.resType == CU_RESOURCE_TYPE_LINEAR) {
    const auto& row = given.res.linear;
    resource.res.linear = {pointerTo(row.devPtr), channelsOf(row.format, row.numChannels), row.sizeInBytes};
  } else {
    require(given.resType == CU_RESOURCE_TYPE_PITCH2D);
    const auto& rows = given.res.pitch2D;
    resource.res.pitch2D = {pointerTo(rows.devPtr), channelsOf(rows.format, rows.numChannels), rows.width, rows.height,
                            rows.pitchInBytes};
  }
  return resource;
}

cudaTextureDesc cu2cl::driver_api::samplingOf(const CUDA_TEXTURE_DESC& given, const cudaResourceDesc& resource) {
  const bool readsReals = !(given.flags & CU_TRSF_READ_AS_INTEGER) && isPromoted(resource);
  cudaTextureDesc sampling = {.filterMode = static_cast<cudaTextureFilterMode>(given.filterMode),
                              .readMode = readsReals ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
                              .sRGB = (given.flags & CU_TRSF_SRGB) != 0,
                              .normalizedCoords = (given.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0,
                              .maxAnisotropy = given.maxAnisotropy,
                              .mipmapFilterMode = static_cast<cudaTextureFilterMode>(given.mipmapFilterMode),
                              .mipmapLevelBias = given.mipmapLevelBias,
                              .minMipmapLevelClamp = given.minMipmapLevelClamp,
                              .maxMipmapLevelClamp = given.maxMipmapLevelClamp};
  std::ranges::transform(given.addressMode, sampling.addressMode,
                         [](CUaddress_mode mode) { return static_cast<cudaTextureAddressMode>(mode); });
  std::ranges::copy(given.borderColor, sampling.borderColor);
  return sampling;
}

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape) {
  if (!shape) return CUDA_ERROR_INVALID_VALUE;
  const CUDA_ARRAY3D_DESCRIPTOR volume = {shape->Width, shape->Height, 0, shape->Format, shape->NumChannels, 0};
  return cuArray3DCreate(array, &volume);
}

CUresult cuArray3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  return enter([&] {
    require(array && shape);
    const cudaChannelFormatDesc format = channelsOf(shape->Format, shape->NumChannels);
    cudaArray_t made = nullptr;
    check(cudaMalloc3DArray(&made, &format, {shape->Width, shape->Height, shape->Depth}, shape->Flags));
    *array = reinterpret_cast<CUarray>(made);
  });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR* shape, CUarray array) {
  CUDA_ARRAY3D_DESCRIPTOR volume = {};
  if (const CUresult result = cuArray3DGetDescriptor(&volume, array)) return result;
  return enter([&] {
    require(volume.Depth == 0);
    out(shape) = {volume.Width, volume.Height, volume.Format, volume.NumChannels};
  });
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray array) {
  return enter([&] {
    cudaChannelFormatDesc texel = {};
    cudaExtent extent = {};
    unsigned flags = 0;
    check(cudaArrayGetInfo(&texel, &extent, &flags, asRuntime(array)));
    out(shape) = {extent.width, extent.height, extent.depth, formatOf(texel), channelCountOf(texel), flags};
  });
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray* mipmap, const CUDA_ARRAY3D_DESCRIPTOR* shape, unsigned levels) {
  return enter([&] {
    require(shape != nullptr);
    const cudaChannelFormatDesc format = channelsOf(shape->Format, shape->NumChannels);
    return cudaMallocMipmappedArray(reinterpret_cast<cudaMipmappedArray_t*>(mipmap), &format,
                                    {shape->Width, shape->Height, shape->Depth}, levels, shape->Flags);
  });
}

CUresult cuMipmappedArrayGetLevel(CUarray* array, CUmipmappedArray mipmap, unsigned level) {
  return enter(
      [&] { return cudaGetMipmappedArrayLevel(reinterpret_cast<cudaArray_t*>(array), asRuntime(mipmap), level); });
}

CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
  return enterToRelease([&] { return cudaFreeMipmappedArray(asRuntime(mipmap)); });
}

CUresult cuArrayDestroy(CUarray array) {
  return enterToRelease([&] { return cudaFreeArray(asRuntime(array)); });
}

CUresult cuTexObjectCreate(CUtexObject* object, const CUDA_RESOURCE_DESC* resource, const CUDA_TEXTURE_DESC* sampling,
                           const CUDA_RESOURCE_VIEW_DESC* view) {
  return enter([&] {
    require(view == nullptr, cudaErrorNotSupported);
    const cudaResourceDesc texels = resourceOf(out(resource));
    const cudaTextureDesc how = samplingOf(out(sampling), texels);
    return cudaCreateTextureObject(object, &texels, &how, nullptr);
  });
}

CUresult cuTexObjectDestroy(CUtexObject object) {
  return enterToRelease([&] { return cudaDestroyTextureObject(object); });
}

CUresult cuSurfObjectCreate(CUsurfObject* object, const CUDA_RESOURCE_DESC* resource) {
  return enter([&] {
    const cudaResourceDesc texels = resourceOf(out(resource));
    return cudaCreateSurfaceObject(object, &texels);
  });
}

CUresult cuSurfObjectDestroy(CUsurfObject object) {
  return enterToRelease([&] { return cudaDestroySurfaceObject(object); });
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUtexObject object) {
  return enter([&] {
    cudaResourceDesc texels = {};
    check(cudaGetTextureObjectResourceDesc(&texels, object));
    out(resource) = describe(texels);
  });
}

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUsurfObject object) {
  return enter([&] {
    cudaResourceDesc texels = {};
    check(cudaGetSurfaceObjectResourceDesc(&texels, object));
    out(resource) = describe(texels);
  });
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC* sampling, CUtexObject object) {
  return enter([&] {
    cudaResourceDesc texels = {};
    cudaTextureDesc how = {};
    check(cudaGetTextureObjectResourceDesc(&texels, object));
    check(cudaGetTextureObjectTextureDesc(&how, object));
    out(sampling) = {.filterMode = static_cast<CUfilter_mode>(how.filterMode),
                     .maxAnisotropy = how.maxAnisotropy,
                     .mipmapFilterMode = static_cast<CUfilter_mode>(how.mipmapFilterMode),
                     .mipmapLevelBias = how.mipmapLevelBias,
                     .minMipmapLevelClamp = how.minMipmapLevelClamp,
                     .maxMipmapLevelClamp = how.maxMipmapLevelClamp};
    if (how.readMode == cudaReadModeElementType && isPromoted(texels)) sampling->flags |= CU_TRSF_READ_AS_INTEGER;
    if (how.normalizedCoords) sampling->flags |= CU_TRSF_NORMALIZED_COORDINATES;
    if (how.sRGB) sampling->flags |= CU_TRSF_SRGB;
    std::ranges::transform(how.addressMode, sampling->addressMode,
                           [](cudaTextureAddressMode mode) { return static_cast<CUaddress_mode>(mode); });
    std::ranges::copy(how.borderColor, sampling->borderColor);
  });
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t* width, CUarray_format format, unsigned channels, CUdevice device) {
  return enterWithoutContext([&] {
    const cudaChannelFormatDesc texel = channelsOf(format, channels);
    return cudaDeviceGetTexture1DLinearMaxWidth(width, &texel, device);
  });
}
