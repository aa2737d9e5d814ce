// Arrays, textures and surfaces, whose handles are those of the runtime API.
#include <algorithm>

#include "api/driver/entry.h"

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

cudaArray_t asRuntime(CUarray array) { return reinterpret_cast<cudaArray_t>(array); }

cudaResourceDesc resourceOf(const CUDA_RESOURCE_DESC& given) {
  cudaResourceDesc resource = {static_cast<cudaResourceType>(given.resType)};
  if (given.resType == CU_RESOURCE_TYPE_ARRAY) {
    resource.res.array = {asRuntime(given.res.array.hArray)};
  } else if (given.resType == CU_RESOURCE_TYPE_LINEAR) {
    const auto& row = given.res.linear;
    resource.res.linear = {pointerTo(row.devPtr), channelsOf(row.format, row.numChannels), row.sizeInBytes};
  } else {
    require(given.resType == CU_RESOURCE_TYPE_PITCH2D, cudaErrorNotSupported);
    const auto& rows = given.res.pitch2D;
    resource.res.pitch2D = {pointerTo(rows.devPtr), channelsOf(rows.format, rows.numChannels), rows.width, rows.height,
                            rows.pitchInBytes};
  }
  return resource;
}

/// Unless told otherwise, the driver API turns integers of 8 and 16 bits into reals.
bool isPromoted(const cudaResourceDesc& resource) {
  cudaChannelFormatDesc format =
      resource.resType == cudaResourceTypeLinear ? resource.res.linear.desc : resource.res.pitch2D.desc;
  if (resource.resType == cudaResourceTypeArray) check(cudaGetChannelDesc(&format, resource.res.array.array));
  return format.f != cudaChannelFormatKindFloat && format.x < 32;
}

cudaTextureDesc samplingOf(const CUDA_TEXTURE_DESC& given, const cudaResourceDesc& resource) {
  const bool readsReals = !(given.flags & CU_TRSF_READ_AS_INTEGER) && isPromoted(resource);
  cudaTextureDesc sampling = {.filterMode = static_cast<cudaTextureFilterMode>(given.filterMode),
                              .readMode = readsReals ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
                              .sRGB = (given.flags & CU_TRSF_SRGB) != 0,
                              .normalizedCoords = (given.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0,
                              .maxAnisotropy = given.maxAnisotropy};
  std::ranges::transform(given.addressMode, sampling.addressMode,
                         [](CUaddress_mode mode) { return static_cast<cudaTextureAddressMode>(mode); });
  std::ranges::copy(given.borderColor, sampling.borderColor);
  return sampling;
}

}  // namespace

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
