// Texture and surface references. A reference is a device variable. While it is bound, a launch is given in its place
// a descriptor, which starts with its own address as the reference starts with its object.
#include "api/runtime/arrays.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

static_assert(offsetof(textureReference, __object) == offsetof(TextureDescriptor, self) &&
              sizeof(textureReference) <= sizeof(TextureDescriptor));

VariableRef variableOf(const void* reference, cudaError_t otherwise) {
  try {
    return registry().variableAt(reference);
  } catch (const Error&) {
    throw Error{otherwise};
  }
}

cudaTextureDesc samplingOf(const textureReference& reference) {
  return {.addressMode = {reference.addressMode[0], reference.addressMode[1], reference.addressMode[2]},
          .filterMode = reference.filterMode,
          .readMode = reference.__readMode,
          .sRGB = reference.sRGB,
          .normalizedCoords = reference.normalized,
          .maxAnisotropy = reference.maxAnisotropy,
          .mipmapFilterMode = reference.mipmapFilterMode,
          .mipmapLevelBias = reference.mipmapLevelBias,
          .minMipmapLevelClamp = reference.minMipmapLevelClamp,
          .maxMipmapLevelClamp = reference.maxMipmapLevelClamp,
          .disableTrilinearOptimization = reference.disableTrilinearOptimization};
}

/// As in CUDA, the modes are read again at each launch. Any texel may be the first, so the offset is always 0.
void bind(const textureReference* reference, const cudaResourceDesc& resource, std::size_t* offset = nullptr) {
  const VariableRef variable = variableOf(reference, cudaErrorInvalidTexture);
  Context& context = currentContext();
  const auto address = [&context, reference, texels = texelsOf(resource, context)] {
    return context.textureDescriptors().borrow(TextureDescriptor::of(texels, samplingOf(*reference)));
  };
  address();
  redirect(variable, address);
  if (offset) *offset = 0;
}

cudaResourceDesc resourceOf(cudaArray_const_t array) {
  return {cudaResourceTypeArray, {.array = {const_cast<cudaArray_t>(array)}}};
}

template <class Reference>
cudaError_t findReference(const Reference** reference, const void* symbol, cudaError_t otherwise) {
  return enter([&] {
    require(variableOf(symbol, otherwise).described().size == sizeof(Reference), otherwise);
    out(reference) = static_cast<const Reference*>(symbol);
  });
}

}  // namespace

void cu2cl::api::redirect(const VariableRef& variable, std::function<Address()> address) {
  currentContext().launcher().load(variable.module)->redirect(variable.index, std::move(address));
}

cudaError_t cudaBindTexture(size_t* offset, const textureReference* reference, const void* start,
                            const cudaChannelFormatDesc* format, size_t size) {
  // Programs bind the null pointer that they get for an empty allocation.
  if (size == 0 || !start) {
    if (offset) *offset = 0;
    return cudaUnbindTexture(reference);
  }
  return enter([&] {
    bind(reference, {cudaResourceTypeLinear, {.linear = {const_cast<void*>(start), out(format), size}}}, offset);
  });
}

cudaError_t cudaBindTexture2D(size_t* offset, const textureReference* reference, const void* start,
                              const cudaChannelFormatDesc* format, size_t width, size_t height, size_t pitch) {
  return enter([&] {
    bind(reference,
         {cudaResourceTypePitch2D, {.pitch2D = {const_cast<void*>(start), out(format), width, height, pitch}}}, offset);
  });
}

cudaError_t cudaBindTextureToArray(const textureReference* reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc* /*format*/) {
  return enter([&] { bind(reference, resourceOf(array)); });
}

cudaError_t cudaBindTextureToMipmappedArray(const textureReference* reference, cudaMipmappedArray_const_t mipmap,
                                            const cudaChannelFormatDesc* /*format*/) {
  return enter([&] {
    bind(reference, {cudaResourceTypeMipmappedArray, {.mipmap = {const_cast<cudaMipmappedArray_t>(mipmap)}}});
  });
}

cudaError_t cudaUnbindTexture(const textureReference* reference) {
  return enterToRelease([&] { redirect(variableOf(reference, cudaErrorInvalidTexture), nullptr); });
}

cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, const textureReference* reference) {
  return enter([&] {
    variableOf(reference, cudaErrorInvalidTexture);
    out(offset) = 0;
  });
}

cudaError_t cudaGetTextureReference(const textureReference** reference, const void* symbol) {
  return findReference(reference, symbol, cudaErrorInvalidTexture);
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference* reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc* /*format*/) {
  return enter([&] {
    const VariableRef variable = variableOf(reference, cudaErrorInvalidSurface);
    Context& context = currentContext();
    const TextureDescriptor descriptor = TextureDescriptor::of(texelsOf(resourceOf(array), context), {});
    redirect(variable, [&context, descriptor] { return context.textureDescriptors().borrow(descriptor); });
  });
}

cudaError_t cudaGetSurfaceReference(const surfaceReference** reference, const void* symbol) {
  return findReference(reference, symbol, cudaErrorInvalidSurface);
}
