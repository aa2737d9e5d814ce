// For the interfaces whose arrays may be anywhere, even in the host's pageable memory.
#pragma once

#include <optional>

#include "common/runtime.h"

namespace cu2cl::libraries {

/// An array where kernels can reach it: itself if it is the current device's, and else a copy.
class Staged {
 public:
  Staged(const void* array, size_t bytes) : array_(const_cast<void*>(array)), bytes_(bytes) {
    cudaPointerAttributes attributes = {};
    int device = 0;
    if (bytes == 0) return;
    check(cudaPointerGetAttributes(&attributes, array));
    check(cudaGetDevice(&device));
    if (attributes.type == cudaMemoryTypeDevice && attributes.device == device) return;
    check(cudaMemcpy(copy_.emplace(bytes, nullptr).get(), array, bytes, cudaMemcpyDefault));
  }

  void* get() const { return copy_ ? copy_->get() : array_; }

  /// It waits for the default stream.
  void writeBack() const {
    if (copy_) check(cudaMemcpy(array_, get(), bytes_, cudaMemcpyDefault));
    check(cudaStreamSynchronize(nullptr));
  }

 private:
  void* array_;
  size_t bytes_;
  std::optional<Scratch> copy_;
};

}  // namespace cu2cl::libraries
