// OpenGL's buffers and images. Each has a twin in device memory, which mapping fills and unmapping copies back.
#include <span>
#include <utility>

#include "api/runtime/arrays.h"
#include "context/transfer.h"
#include "cu2cl/opengl_api.h"
#include "opengl/objects.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;
namespace opengl = cu2cl::opengl;
using opengl::Access;

namespace {

void transfer(Stream& stream, Address twin, void* bytes, std::size_t size, Access access) {
  const auto [to, from] =
      access == Access::Read ? std::pair(twin, addressOf(bytes)) : std::pair(addressOf(bytes), twin);
  copy(stream, {to}, {from}, {size}, cudaMemcpyDefault, Call::Synchronous);
}

class Resource {
 public:
  Resource(Context& context, unsigned flags) : context_(context) {
    require(flags < 2 * cudaGraphicsRegisterFlagsTextureGather);
    setMapFlags(flags & (cudaGraphicsRegisterFlagsReadOnly | cudaGraphicsRegisterFlagsWriteDiscard));
  }
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  virtual ~Resource() = default;

  Context& context() const { return context_; }
  bool isMapped() const { return isMapped_; }

  void setMapFlags(unsigned flags) {
    require(flags <= cudaGraphicsMapFlagsWriteDiscard);
    require(!isMapped_, cudaErrorAlreadyMapped);
    mapFlags_ = flags;
  }

  /// A new twin is always filled: with a real GPU's sharing, what a kernel does not overwrite survives a discard.
  void map(Stream& stream) {
    const bool isNew = follow();
    if (isNew || mapFlags_ != cudaGraphicsMapFlagsWriteDiscard) exchange(stream, Access::Read);
    isMapped_ = true;
  }

  void unmap(Stream& stream) {
    require(!hasChangedShape(), cudaErrorUnmapBufferObjectFailed);
    if (mapFlags_ != cudaGraphicsMapFlagsReadOnly) exchange(stream, Access::Replace);
    isMapped_ = false;
  }

  /// Frees the twin.
  virtual void release() = 0;

 protected:
  /// Whether OpenGL's object no longer fits the twin, or there is no twin.
  virtual bool hasChangedShape() const = 0;
  virtual void allocate() = 0;
  virtual void exchange(Stream& stream, Access access) = 0;

 private:
  bool follow() {
    if (!hasChangedShape()) return false;
    release();
    allocate();
    return true;
  }

  Context& context_;
  unsigned mapFlags_ = 0;
  bool isMapped_ = false;
};

class Buffer : public Resource {
 public:
  Buffer(Context& context, opengl::Name name, unsigned flags) : Resource(context, flags), name_(name) {
    opengl::sizeOfBuffer(name);
  }

  const Allocation& twin() const { return twin_; }

  void release() override {
    if (twin_.size == 0) return;
    context().synchronize();
    context().memory().free(std::exchange(twin_, {}));
  }

 private:
  bool hasChangedShape() const override { return opengl::sizeOfBuffer(name_) != twin_.size; }

  void allocate() override {
    if (const std::size_t size = opengl::sizeOfBuffer(name_))
      twin_ = context().memory().allocate(Allocation::Kind::Internal, size);
  }

  void exchange(Stream& stream, Access access) override {
    if (twin_.size == 0) return;
    opengl::visitBuffer(name_, access,
                        [&](void* bytes) { transfer(stream, twin_.address, bytes, twin_.size, access); });
  }

  opengl::Name name_;
  Allocation twin_;
};

class Picture : public Resource {
 public:
  Picture(Context& context, opengl::Name name, opengl::Enum target, unsigned flags)
      : Resource(context, flags), image_(opengl::Image::describe(name, target)) {}

  cudaMipmappedArray_t twin() const { return twin_; }

  /// One layer or face of one level, or the whole level if it has neither.
  cudaArray_t part(unsigned layer, unsigned level) {
    const std::shared_ptr<ArrayObject> whole = MipmapTable::instance().at(twin_);
    require(level < whole->levels.size() && layer < (whole->flags ? whole->levels[0].slices() : 1));
    if (!whole->flags) return whole->levelHandles[level];
    cudaArray_t& handle = layers_[{layer, level}];
    if (!handle) {
      Image slice = whole->levels[level];
      slice.start += layer * slice.sliceBytes();
      slice.extent.depth = 0;
      handle = addArray({{whole->owner, whole->description, 0, {slice}}, true});
    }
    return handle;
  }

  void release() override {
    for (const auto& [place, handle] : std::exchange(layers_, {})) ArrayTable::instance().remove(handle);
    if (twin_) freeMipmap(std::exchange(twin_, nullptr));
  }

 private:
  bool hasChangedShape() const override {
    return !twin_ || opengl::Image::describe(image_.name, image_.target) != image_;
  }

  void allocate() override {
    image_ = opengl::Image::describe(image_.name, image_.target);
    twin_ = addMipmap(
        {Array::allocate(context().memory(), image_.channels, image_.extent, image_.flags, image_.levels), true});
  }

  void exchange(Stream& stream, Access access) override {
    const std::shared_ptr<ArrayObject> whole = MipmapTable::instance().at(twin_);
    for (int level = 0; const Image& memory : whole->levels) {
      const std::size_t size = memory.sliceBytes() * memory.slices();
      image_.visitLevel(level++, size, access,
                        [&](void* bytes) { transfer(stream, memory.start, bytes, size, access); });
    }
  }

  opengl::Image image_;
  cudaMipmappedArray_t twin_ = nullptr;
  std::map<std::pair<unsigned, unsigned>, cudaArray_t> layers_;
};

using ResourceTable = HandleTable<cudaGraphicsResource_t, Resource>;

template <class Kind>
std::shared_ptr<Kind> mapped(cudaGraphicsResource_t handle, cudaError_t ifOtherKind) {
  const std::shared_ptr<Resource> resource = ResourceTable::instance().at(handle);
  require(resource->isMapped(), cudaErrorNotMapped);
  std::shared_ptr<Kind> typed = std::dynamic_pointer_cast<Kind>(resource);
  require(typed != nullptr, ifOtherKind);
  return typed;
}

cudaError_t setMapped(int count, cudaGraphicsResource_t* handles, cudaStream_t streamHandle, bool wanted) {
  return enter([&] {
    const std::shared_ptr<Stream> stream = streamOf(streamHandle);
    require(count > 0 && handles);
    for (cudaGraphicsResource_t handle : std::span(handles, count))
      require(ResourceTable::instance().at(handle)->isMapped() != wanted,
              wanted ? cudaErrorAlreadyMapped : cudaErrorNotMapped);
    for (cudaGraphicsResource_t handle : std::span(handles, count)) {
      const std::shared_ptr<Resource> resource = ResourceTable::instance().at(handle);
      wanted ? resource->map(*stream) : resource->unmap(*stream);
    }
  });
}

}  // namespace

void cu2cl::api::forgetGraphicsOf(const Context& context) { ResourceTable::instance().removeAllOf(context); }

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t* resource, unsigned buffer, unsigned flags) {
  return enter([&] {
    require(resource != nullptr);
    *resource = ResourceTable::instance().add(std::make_shared<Buffer>(currentContext(), buffer, flags));
  });
}

cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t* resource, unsigned image, unsigned target,
                                        unsigned flags) {
  return enter([&] {
    require(resource != nullptr);
    *resource = ResourceTable::instance().add(std::make_shared<Picture>(currentContext(), image, target, flags));
  });
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t handle) {
  return enterToRelease([&] {
    const std::shared_ptr<Resource> resource = ResourceTable::instance().at(handle);
    ResourceTable::instance().remove(handle);
    if (resource->isMapped() && opengl::hasContext()) resource->unmap(*resource->context().streams().legacy());
    resource->release();
  });
}

cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags) {
  return enter([&] { ResourceTable::instance().at(resource)->setMapFlags(flags); });
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t* resources, cudaStream_t stream) {
  return setMapped(count, resources, stream, true);
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t* resources, cudaStream_t stream) {
  return setMapped(count, resources, stream, false);
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void** pointer, size_t* size, cudaGraphicsResource_t resource) {
  return enter([&] {
    const Allocation twin = mapped<Buffer>(resource, cudaErrorNotMappedAsPointer)->twin();
    if (pointer) *pointer = pointerTo(twin.address);
    if (size) *size = twin.size;
  });
}

cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t* array, cudaGraphicsResource_t resource, unsigned layer,
                                                  unsigned level) {
  return enter([&] { out(array) = mapped<Picture>(resource, cudaErrorNotMappedAsArray)->part(layer, level); });
}

cudaError_t cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t* mipmap, cudaGraphicsResource_t resource) {
  return enter([&] { out(mipmap) = mapped<Picture>(resource, cudaErrorNotMappedAsArray)->twin(); });
}

cudaError_t cudaGLGetDevices(unsigned* count, int* devices, unsigned capacity, cudaGLDeviceList list) {
  return enter([&] {
    require(list >= cudaGLDeviceListAll && list <= cudaGLDeviceListNextFrame);
    require(opengl::hasContext(), cudaErrorInvalidGraphicsContext);
    out(count) = 1;
    if (capacity > 0) out(devices) = currentContext().ordinal();
  });
}
