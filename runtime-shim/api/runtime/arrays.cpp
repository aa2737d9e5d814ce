// CUDA arrays, and their copies.
#include "api/runtime/arrays.h"

#include <algorithm>
#include <utility>

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

enum class Role : std::uint8_t { Source, Target };

/// The texels of an array that is one side of a copy.
Image imageOf(cudaArray_const_t array, Role role, cudaMemcpyKind kind) {
  const Image image = ArrayTable::instance().at(array)->levels[0];
  const cudaMemcpyKind withHost = role == Role::Source ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
  require(kind == withHost || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  return image;
}

bool fits(std::size_t start, std::size_t length, std::size_t whole) {
  return start <= whole && length <= whole - start;
}

struct Rectangle {
  void* start;
  std::size_t pitch;
};

Rectangle rectangleIn(cudaArray_const_t array, Role role, cudaMemcpyKind kind, std::size_t x, std::size_t y,
                      std::size_t width, std::size_t height) {
  const Image image = imageOf(array, role, kind);
  require(fits(x, width, image.pitch) && fits(y, height, image.rows()));
  return {pointerTo(image.start + y * image.pitch + x), image.pitch};
}

/// A run of bytes, which goes on from the end of one row to the start of the next.
void* runIn(cudaArray_const_t array, Role role, cudaMemcpyKind kind, std::size_t x, std::size_t y, std::size_t size) {
  const Image image = imageOf(array, role, kind);
  require(x <= image.pitch && y < image.rows() && fits(y * image.pitch + x, size, image.sliceBytes()));
  return pointerTo(image.start + y * image.pitch + x);
}

/// Returns the size of the array's texels, or 0 if this side has no array.
std::size_t replaceArray(cudaArray_t& array, cudaPos corner, cudaPitchedPtr& memory, Role role,
                         const cudaMemcpy3DParms& copy) {
  if (!array) return 0;
  require(memory.ptr == nullptr);
  const Image image = imageOf(std::exchange(array, nullptr), role, copy.kind);
  require(fits(corner.x, copy.extent.width, image.extent.width) && fits(corner.y, copy.extent.height, image.rows()) &&
          fits(corner.z, copy.extent.depth, image.slices()));
  memory = {pointerTo(image.start), image.pitch, image.extent.width, image.rows()};
  return image.pitch / image.extent.width;
}

void freeStorage(const Array& array) {
  array.context().synchronize();
  array.free(array.context().memory());
}

}  // namespace

cudaArray_t cu2cl::api::addArray(ArrayObject array) {
  return const_cast<cudaArray_t>(ArrayTable::instance().add(std::make_shared<ArrayObject>(std::move(array))));
}

cudaMipmappedArray_t cu2cl::api::addMipmap(ArrayObject mipmap) {
  for (const Image& level : mipmap.levels)
    mipmap.levelHandles.push_back(addArray({{mipmap.owner, mipmap.description, mipmap.flags, {level}}, true}));
  return const_cast<cudaMipmappedArray_t>(
      MipmapTable::instance().add(std::make_shared<ArrayObject>(std::move(mipmap))));
}

void cu2cl::api::freeMipmap(cudaMipmappedArray_const_t handle) {
  const std::shared_ptr<ArrayObject> mipmap = MipmapTable::instance().at(handle);
  MipmapTable::instance().remove(handle);
  for (cudaArray_t level : mipmap->levelHandles) ArrayTable::instance().remove(level);
  freeStorage(*mipmap);
}

cudaMemcpy3DParms cu2cl::api::withoutArrays(cudaMemcpy3DParms copy) {
  const std::size_t from = replaceArray(copy.srcArray, copy.srcPos, copy.srcPtr, Role::Source, copy);
  const std::size_t to = replaceArray(copy.dstArray, copy.dstPos, copy.dstPtr, Role::Target, copy);
  require(from == to || from == 0 || to == 0);
  // Whatever CUDA's manual says, the position in plain memory also counts texels.
  for (std::size_t* x : {&copy.extent.width, &copy.srcPos.x, &copy.dstPos.x})
    *x *= std::max({from, to, std::size_t{1}});
  return copy;
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
  return enter([&] {
    out(array) = nullptr;
    *array = addArray({Array::allocate(currentContext().memory(), out(format), extent, flags, 1)});
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmap, const cudaChannelFormatDesc* format,
                                     cudaExtent extent, unsigned levels, unsigned flags) {
  return enter([&] {
    out(mipmap) = nullptr;
    *mipmap = addMipmap({Array::allocate(currentContext().memory(), out(format), extent, flags, levels)});
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap, unsigned level) {
  return enter([&] {
    const std::shared_ptr<ArrayObject> found = MipmapTable::instance().at(mipmap);
    require(level < found->levelHandles.size());
    out(array) = found->levelHandles[level];
  });
}

cudaError_t cudaFreeArray(cudaArray_t handle) {
  return enterToRelease([&] {
    if (!handle) return;
    const std::shared_ptr<ArrayObject> array = ArrayTable::instance().at(handle);
    if (array->isBorrowed) return;  // Programs free the levels of a mipmapped array, and CUDA lets them.
    ArrayTable::instance().remove(handle);
    freeStorage(*array);
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  return enterToRelease([&] {
    if (mipmap && !MipmapTable::instance().at(mipmap)->isBorrowed) freeMipmap(mipmap);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags, cudaArray_t handle) {
  return enter([&] {
    const std::shared_ptr<ArrayObject> array = ArrayTable::instance().at(handle);
    if (format) *format = array->description;
    if (extent) *extent = array->levels[0].extent;
    if (flags) *flags = array->flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return enter([&] { out(format) = ArrayTable::instance().at(array)->description; });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  return enter([&] {
    const Rectangle target = rectangleIn(to, Role::Target, kind, x, y, width, height);
    return cudaMemcpy2D(target.start, target.pitch, from, pitch, width, height, kind);
  });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                     size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return enter([&] {
    const Rectangle target = rectangleIn(to, Role::Target, kind, x, y, width, height);
    return cudaMemcpy2DAsync(target.start, target.pitch, from, pitch, width, height, kind, stream);
  });
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                  size_t height, cudaMemcpyKind kind) {
  return enter([&] {
    const Rectangle source = rectangleIn(from, Role::Source, kind, x, y, width, height);
    return cudaMemcpy2D(to, pitch, source.start, source.pitch, width, height, kind);
  });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                       size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return enter([&] {
    const Rectangle source = rectangleIn(from, Role::Source, kind, x, y, width, height);
    return cudaMemcpy2DAsync(to, pitch, source.start, source.pitch, width, height, kind, stream);
  });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                                     size_t fromY, size_t width, size_t height, cudaMemcpyKind kind) {
  return enter([&] {
    const Rectangle source = rectangleIn(from, Role::Source, kind, fromX, fromY, width, height);
    return cudaMemcpy2DToArray(to, toX, toY, source.start, source.pitch, width, height, kind);
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t size, cudaMemcpyKind kind) {
  return enter([&] { return cudaMemcpy(runIn(to, Role::Target, kind, x, y, size), from, size, kind); });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return enter([&] { return cudaMemcpyAsync(runIn(to, Role::Target, kind, x, y, size), from, size, kind, stream); });
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                cudaMemcpyKind kind) {
  return enter([&] { return cudaMemcpy(to, runIn(from, Role::Source, kind, x, y, size), size, kind); });
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return enter([&] { return cudaMemcpyAsync(to, runIn(from, Role::Source, kind, x, y, size), size, kind, stream); });
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                                   size_t fromY, size_t size, cudaMemcpyKind kind) {
  return enter(
      [&] { return cudaMemcpyToArray(to, toX, toY, runIn(from, Role::Source, kind, fromX, fromY, size), size, kind); });
}
