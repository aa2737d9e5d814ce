// Texture and surface references. Each keeps what a texture object is made from, and a launch reads that.
#include <algorithm>
#include <optional>

#include "api/driver/library.h"
#include "api/driver/textures.h"
#include "api/runtime/arrays.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

struct Reference {
  const void* variable = nullptr;
  std::optional<CUDA_RESOURCE_DESC> resource;
  CUarray_format format = CU_AD_FORMAT_FLOAT;
  int channels = 1;
  CUDA_TEXTURE_DESC sampling = {{CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP}};
};

using ReferenceTable = cu2cl::api::HandleTable<CUtexref, Reference>;

CUtexref asTexture(CUsurfref reference) { return reinterpret_cast<CUtexref>(reference); }

/// The format of linear memory may come after its address.
void bind(const std::shared_ptr<Reference>& reference) {
  if (reference->variable == nullptr) return;
  Context& context = currentContext();
  cu2cl::api::redirect(registry().variableAt(reference->variable), [&context, reference] {
    CUDA_RESOURCE_DESC given = *reference->resource;
    if (given.resType == CU_RESOURCE_TYPE_LINEAR) {
      given.res.linear.format = reference->format;
      given.res.linear.numChannels = reference->channels;
    }
    const cudaResourceDesc resource = resourceOf(given);
    const cudaTextureDesc sampling = samplingOf(reference->sampling, resource);
    return context.textureDescriptors().borrow(
        TextureDescriptor::of(cu2cl::api::texelsOf(resource, context), sampling));
  });
}

CUresult with(CUtexref handle, const auto& use) {
  return enter([&] { use(*ReferenceTable::instance().at(handle)); });
}

CUresult setResource(CUtexref handle, const CUDA_RESOURCE_DESC& resource) {
  return enter([&] {
    const std::shared_ptr<Reference> reference = ReferenceTable::instance().at(handle);
    reference->resource = resource;
    bind(reference);
  });
}

const CUDA_RESOURCE_DESC& resourceIn(const Reference& reference, CUresourcetype type) {
  require(reference.resource && reference.resource->resType == type);
  return *reference.resource;
}

auto& modeOf(Reference& reference, int axis) {
  require(axis >= 0 && axis < std::ssize(reference.sampling.addressMode));
  return reference.sampling.addressMode[axis];
}

}  // namespace

CUresult cuModuleGetTexRef(CUtexref* reference, CUmodule module, const char* name) {
  return enter([&] {
    const std::shared_ptr<Library> library = libraryOf(module);
    const void* variable = library->variable(name);
    out(reference) = library->referenceTo(
        variable, [&] { return ReferenceTable::instance().add(std::make_shared<Reference>(Reference{variable})); });
  });
}

CUresult cuTexRefCreate(CUtexref* reference) {
  return enter([&] { out(reference) = ReferenceTable::instance().add(std::make_shared<Reference>()); });
}

CUresult cuTexRefDestroy(CUtexref reference) {
  return enterToRelease([&] { ReferenceTable::instance().remove(reference); });
}

CUresult cuTexRefSetArray(CUtexref reference, CUarray array, unsigned /*flags*/) {
  CUDA_ARRAY3D_DESCRIPTOR shape = {};
  if (const CUresult result = cuArray3DGetDescriptor(&shape, array)) return result;
  if (const CUresult result = cuTexRefSetFormat(reference, shape.Format, static_cast<int>(shape.NumChannels)))
    return result;
  return setResource(reference, {CU_RESOURCE_TYPE_ARRAY, {.array = {array}}});
}

CUresult cuTexRefSetAddress(size_t* offset, CUtexref reference, CUdeviceptr start, size_t size) {
  if (offset) *offset = 0;
  return setResource(reference, {CU_RESOURCE_TYPE_LINEAR, {.linear = {.devPtr = start, .sizeInBytes = size}}});
}

CUresult cuTexRefSetAddress2D(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR* shape, CUdeviceptr start, size_t pitch) {
  if (!shape) return CUDA_ERROR_INVALID_VALUE;
  return setResource(reference,
                     {CU_RESOURCE_TYPE_PITCH2D,
                      {.pitch2D = {start, shape->Format, shape->NumChannels, shape->Width, shape->Height, pitch}}});
}

CUresult cuTexRefSetFormat(CUtexref handle, CUarray_format format, int channels) {
  return with(handle, [&](Reference& reference) {
    reference.format = format;
    reference.channels = channels;
  });
}

CUresult cuTexRefSetAddressMode(CUtexref handle, int axis, CUaddress_mode mode) {
  return with(handle, [&](Reference& reference) { modeOf(reference, axis) = mode; });
}

CUresult cuTexRefSetFilterMode(CUtexref handle, CUfilter_mode mode) {
  return with(handle, [&](Reference& reference) { reference.sampling.filterMode = mode; });
}

CUresult cuTexRefSetFlags(CUtexref handle, unsigned flags) {
  return with(handle, [&](Reference& reference) { reference.sampling.flags = flags; });
}

CUresult cuTexRefGetArray(CUarray* array, CUtexref handle) {
  return with(handle, [&](const Reference& reference) {
    out(array) = resourceIn(reference, CU_RESOURCE_TYPE_ARRAY).res.array.hArray;
  });
}

CUresult cuTexRefGetAddress(CUdeviceptr* start, CUtexref handle) {
  return with(handle, [&](const Reference& reference) {
    out(start) = resourceIn(reference, CU_RESOURCE_TYPE_LINEAR).res.linear.devPtr;
  });
}

CUresult cuTexRefGetFormat(CUarray_format* format, int* channels, CUtexref handle) {
  return with(handle, [&](const Reference& reference) {
    if (format) *format = reference.format;
    if (channels) *channels = reference.channels;
  });
}

CUresult cuTexRefGetAddressMode(CUaddress_mode* mode, CUtexref handle, int axis) {
  return with(handle, [&](Reference& reference) { out(mode) = modeOf(reference, axis); });
}

CUresult cuTexRefGetFilterMode(CUfilter_mode* mode, CUtexref handle) {
  return with(handle, [&](const Reference& reference) { out(mode) = reference.sampling.filterMode; });
}

CUresult cuTexRefSetMaxAnisotropy(CUtexref handle, unsigned value) {
  return with(handle, [&](Reference& reference) { reference.sampling.maxAnisotropy = value; });
}

CUresult cuTexRefGetMaxAnisotropy(int* value, CUtexref handle) {
  return with(handle,
              [&](const Reference& reference) { out(value) = static_cast<int>(reference.sampling.maxAnisotropy); });
}

CUresult cuTexRefSetMipmapFilterMode(CUtexref handle, CUfilter_mode value) {
  return with(handle, [&](Reference& reference) { reference.sampling.mipmapFilterMode = value; });
}

CUresult cuTexRefGetMipmapFilterMode(CUfilter_mode* value, CUtexref handle) {
  return with(handle, [&](const Reference& reference) { out(value) = reference.sampling.mipmapFilterMode; });
}

CUresult cuTexRefSetMipmapLevelBias(CUtexref handle, float value) {
  return with(handle, [&](Reference& reference) { reference.sampling.mipmapLevelBias = value; });
}

CUresult cuTexRefGetMipmapLevelBias(float* value, CUtexref handle) {
  return with(handle, [&](const Reference& reference) { out(value) = reference.sampling.mipmapLevelBias; });
}

CUresult cuTexRefSetMipmapLevelClamp(CUtexref handle, float least, float most) {
  return with(handle, [&](Reference& reference) {
    reference.sampling.minMipmapLevelClamp = least;
    reference.sampling.maxMipmapLevelClamp = most;
  });
}

CUresult cuTexRefGetMipmapLevelClamp(float* least, float* most, CUtexref handle) {
  return with(handle, [&](const Reference& reference) {
    out(least) = reference.sampling.minMipmapLevelClamp;
    out(most) = reference.sampling.maxMipmapLevelClamp;
  });
}

CUresult cuTexRefSetBorderColor(CUtexref handle, float* color) {
  return with(handle, [&](Reference& reference) {
    std::copy_n(&out(color), std::size(reference.sampling.borderColor), reference.sampling.borderColor);
  });
}

CUresult cuTexRefGetBorderColor(float* color, CUtexref handle) {
  return with(handle,
              [&](const Reference& reference) { std::ranges::copy(reference.sampling.borderColor, &out(color)); });
}

CUresult cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap, unsigned /*flags*/) {
  return setResource(reference, {CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, {.mipmap = {mipmap}}});
}

CUresult cuTexRefGetMipmappedArray(CUmipmappedArray* mipmap, CUtexref handle) {
  return with(handle, [&](const Reference& reference) {
    out(mipmap) = resourceIn(reference, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY).res.mipmap.hMipmappedArray;
  });
}

CUresult cuTexRefGetFlags(unsigned* flags, CUtexref handle) {
  return with(handle, [&](const Reference& reference) { out(flags) = reference.sampling.flags; });
}

/// Every launch sees all references of its module.
CUresult cuParamSetTexRef(CUfunction /*function*/, int /*unit*/, CUtexref handle) {
  return with(handle, [](const Reference&) {});
}

CUresult cuModuleGetSurfRef(CUsurfref* reference, CUmodule module, const char* name) {
  return cuModuleGetTexRef(reinterpret_cast<CUtexref*>(reference), module, name);
}

CUresult cuSurfRefSetArray(CUsurfref reference, CUarray array, unsigned flags) {
  if (const CUresult result = cuTexRefSetFlags(asTexture(reference), CU_TRSF_READ_AS_INTEGER)) return result;
  return cuTexRefSetArray(asTexture(reference), array, flags);
}

CUresult cuSurfRefGetArray(CUarray* array, CUsurfref reference) {
  return cuTexRefGetArray(array, asTexture(reference));
}
