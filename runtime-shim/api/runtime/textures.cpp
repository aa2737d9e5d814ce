// Texture and surface objects.
#include <utility>

#include "api/runtime/arrays.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

struct Object {
  Allocation descriptor;
  cudaResourceDesc resource;
  std::optional<cudaTextureDesc> sampling;  ///< Nothing for a surface.
  std::optional<cudaResourceViewDesc> view;
};

enum class ObjectKind : std::uint8_t { Texture, Surface };

/// Objects by their handle, which is the address of their descriptor.
class Objects {
 public:
  static Objects& instance() {
    static Objects& objects = *new Objects;
    return objects;
  }

  cudaTextureObject_t add(const Object& object) {
    const std::lock_guard lock(mutex_);
    return objects_.insert_or_assign(object.descriptor.address, object).first->first;
  }

  Object at(cudaTextureObject_t handle, ObjectKind kind) {
    const std::lock_guard lock(mutex_);
    return find(handle, kind)->second;
  }

  Object take(cudaTextureObject_t handle, ObjectKind kind) {
    const std::lock_guard lock(mutex_);
    return objects_.extract(find(handle, kind)).mapped();
  }

  void removeAllOf(const Context& context) {
    const std::lock_guard lock(mutex_);
    std::erase_if(objects_, [&](const auto& entry) { return entry.second.descriptor.owner == &context; });
  }

 private:
  using Map = std::map<cudaTextureObject_t, Object>;

  Map::iterator find(cudaTextureObject_t handle, ObjectKind kind) {
    const auto found = objects_.find(handle);
    require(found != objects_.end() && found->second.sampling.has_value() == (kind == ObjectKind::Texture));
    return found;
  }

  std::mutex mutex_;
  Map objects_;
};

cudaTextureObject_t create(Object object) {
  Context& context = currentContext();
  Texels texels = texelsOf(object.resource, context);
  const bool isArray = texels.type == cudaResourceTypeArray || texels.type == cudaResourceTypeMipmappedArray;
  require(isArray || (!object.view && texels.levels[0].start % context.properties().textureAlignment == 0));
  if (object.view) texels.apply(*object.view);
  object.descriptor =
      context.textureDescriptors().publish(TextureDescriptor::of(texels, object.sampling.value_or(cudaTextureDesc{})));
  return Objects::instance().add(object);
}

cudaError_t destroy(cudaTextureObject_t handle, ObjectKind kind) {
  return enterToRelease([&] {
    if (handle == 0) return;
    const Allocation descriptor = Objects::instance().take(handle, kind).descriptor;
    descriptor.owner->textureDescriptors().retire(descriptor);
  });
}

/// Where kernels find memory that the program gives as a texture, and how much of it there is.
std::pair<Address, std::size_t> locate(const void* pointer, const TexelFormat& format, Context& context) {
  const Address start = addressOf(pointer);
  const std::optional<Allocation> memory = addressSpace().containing(start);
  require(memory && start % format.bytes() == 0);
  return {memory->onHost() ? context.memory().deviceAddress(*memory, start) : start,
          memory->size - (start - memory->address)};
}

Texels linearTexels(const decltype(cudaResourceDesc{}.res.linear)& linear, Context& context) {
  const TexelFormat format = TexelFormat::of(linear.desc);
  const auto [start, available] = locate(linear.devPtr, format, context);
  const std::size_t width = std::min<std::size_t>(std::min(linear.sizeInBytes, available) / format.bytes(), INT_MAX);
  return {cudaResourceTypeLinear, format, {{start, {width}}}};
}

Texels pitchedTexels(const decltype(cudaResourceDesc{}.res.pitch2D)& plane, Context& context) {
  const TexelFormat format = TexelFormat::of(plane.desc);
  const Address start = locate(plane.devPtr, format, context).first;
  const std::size_t pitch = plane.pitchInBytes;
  const auto [widest, tallest, largestPitch] = std::to_array(context.properties().maxTexture2DLinear);
  require(std::cmp_less_equal(plane.width, widest) && std::cmp_less_equal(plane.height, tallest));
  require(std::cmp_less_equal(pitch, largestPitch) && pitch % context.properties().texturePitchAlignment == 0);
  return {cudaResourceTypePitch2D, format, {{start, {plane.width, plane.height}, pitch}}};
}

}  // namespace

Texels cu2cl::api::texelsOf(const cudaResourceDesc& resource, Context& context) {
  if (resource.resType == cudaResourceTypeLinear) return linearTexels(resource.res.linear, context);
  if (resource.resType == cudaResourceTypePitch2D) return pitchedTexels(resource.res.pitch2D, context);
  require(resource.resType == cudaResourceTypeArray || resource.resType == cudaResourceTypeMipmappedArray);
  const std::shared_ptr<ArrayObject> array = resource.resType == cudaResourceTypeArray
                                                 ? ArrayTable::instance().at(resource.res.array.array)
                                                 : MipmapTable::instance().at(resource.res.mipmap.mipmap);
  require(array->owner == &context, cudaErrorInvalidResourceHandle);
  return {resource.resType, array->format(), array->levels, array->flags};
}

void cu2cl::api::forgetArraysOf(const Context& context) {
  Objects::instance().removeAllOf(context);
  ArrayTable::instance().removeAllOf(context);
  MipmapTable::instance().removeAllOf(context);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
  return enter([&] {
    require(object && resource && sampling);
    *object = create({{}, *resource, *sampling, view ? std::optional(*view) : std::nullopt});
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) { return destroy(object, ObjectKind::Texture); }

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t object) {
  return enter([&] { out(resource) = Objects::instance().at(object, ObjectKind::Texture).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t object) {
  return enter([&] {
    out(sampling) = Objects::instance().at(object, ObjectKind::Texture).sampling.value_or(cudaTextureDesc{});
  });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc* view, cudaTextureObject_t object) {
  return enter([&] {
    const std::optional<cudaResourceViewDesc> given = Objects::instance().at(object, ObjectKind::Texture).view;
    if (!given) throw Error{cudaErrorInvalidValue};
    out(view) = *given;
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
  return enter([&] {
    require(object && resource && resource->resType == cudaResourceTypeArray);
    *object = create({.resource = *resource});
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) { return destroy(object, ObjectKind::Surface); }

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t object) {
  return enter([&] { out(resource) = Objects::instance().at(object, ObjectKind::Surface).resource; });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* format, int device) {
  return enter([&] {
    TexelFormat::of(out(format));
    out(width) = deviceAt(device).properties().maxTexture1DLinear;
  });
}
