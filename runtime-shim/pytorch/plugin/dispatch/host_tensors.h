// CPU tensors that stand for the CUDA tensors of one call. Where the device is the host they have the same memory, and
// elsewhere they are copies. Tensors that share a storage still do, so a kernel's checks for overlap work.
#pragma once

#include <ATen/core/Tensor.h>

#include <unordered_map>

namespace cu2cl::pytorch {

class HostTensors {
 public:
  struct Use {
    bool reads;
    bool writes;
  };

  explicit HostTensors(c10::Device device) : device_(device) {}

  at::Tensor standInFor(const at::Tensor& tensor, Use use);
  /// Gives the written tensors the shapes and the elements of their stand-ins.
  void writeBack();
  /// The CUDA tensor for a result of the call.
  at::Tensor toDevice(const at::Tensor& result) const;

 private:
  struct Pair {
    at::Tensor original;
    at::Tensor standIn;
    bool isRead = false;
    bool isWritten = false;
    bool isPacked = false;  ///< Some of the CPU's kernels take an `out` for dense, so one with gaps is replaced.
  };
  struct Storages {
    c10::Storage original;
    c10::Storage standIn;
  };

  const c10::Storage& standInFor(const c10::Storage& storage);

  c10::Device device_;
  std::unordered_map<const c10::TensorImpl*, Pair> tensors_;
  std::unordered_map<const c10::StorageImpl*, Storages> storages_;
};

}  // namespace cu2cl::pytorch
