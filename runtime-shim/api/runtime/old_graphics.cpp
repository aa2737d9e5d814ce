// The OpenGL calls that CUDA 3 replaced, which name a resource by its buffer.
#include "api/runtime/entry.h"
#include "cu2cl/opengl_api.h"

namespace {

/// Null if the buffer is not registered. Only the thread that has OpenGL's context uses its entry.
cudaGraphicsResource_t& resourceOf(unsigned buffer) {
  static auto& mutex = *new std::mutex;
  static auto& resources = *new std::map<unsigned, cudaGraphicsResource_t>;
  const std::lock_guard lock(mutex);
  return resources[buffer];
}

}  // namespace

cudaError_t cudaGLSetGLDevice(int device) { return cudaSetDevice(device); }

cudaError_t cudaGLRegisterBufferObject(unsigned buffer) {
  return cudaGraphicsGLRegisterBuffer(&resourceOf(buffer), buffer, cudaGraphicsRegisterFlagsNone);
}

cudaError_t cudaGLUnregisterBufferObject(unsigned buffer) { return cudaGraphicsUnregisterResource(resourceOf(buffer)); }

cudaError_t cudaGLSetBufferObjectMapFlags(unsigned buffer, unsigned flags) {
  return cudaGraphicsResourceSetMapFlags(resourceOf(buffer), flags);
}

cudaError_t cudaGLMapBufferObject(void** pointer, unsigned buffer) {
  return cudaGLMapBufferObjectAsync(pointer, buffer, nullptr);
}

cudaError_t cudaGLMapBufferObjectAsync(void** pointer, unsigned buffer, cudaStream_t stream) {
  if (const cudaError_t error = cudaGraphicsMapResources(1, &resourceOf(buffer), stream)) return error;
  return cudaGraphicsResourceGetMappedPointer(pointer, nullptr, resourceOf(buffer));
}

cudaError_t cudaGLUnmapBufferObject(unsigned buffer) { return cudaGLUnmapBufferObjectAsync(buffer, nullptr); }

cudaError_t cudaGLUnmapBufferObjectAsync(unsigned buffer, cudaStream_t stream) {
  return cudaGraphicsUnmapResources(1, &resourceOf(buffer), stream);
}
