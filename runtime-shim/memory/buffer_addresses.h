// On some drivers a buffer stays at one address, and using that is much faster than either buffers or SVM.
#pragma once

#include <mutex>

#include "memory/address_space.h"
#include "memory/row_kernels.h"
#include "programs/chainer.h"

namespace cu2cl::runtime {

class BufferAddresses {
 public:
  /// Null unless a trial shows that it works here, since OpenCL does not promise it.
  static std::unique_ptr<BufferAddresses> probe(const ClContext& clContext);

  BufferAddresses(const ClContext& clContext, const targets::Driver::AddressKernels& binaries);

  /// This also makes the driver find memory for the buffer.
  Address locate(cl_mem buffer);

  struct Kernel {
    opencl::Kernel own;
    cl_uint argumentCount;
    std::shared_ptr<Chainable> chainable;  ///< May be null.
  };
  struct Command {
    const Kernel& kernel;
    std::array<Address, 6> arguments;
    RowGrid grid;
  };

  /// It starts sooner than the driver's own copy.
  Command copy(RowKernels::Rows to, RowKernels::Rows from, std::size_t width, std::size_t height) const;
  /// Sets `height` rows of `width` bytes, as if each aligned 4 held `word`. It is several times faster than the
  /// driver's own fill.
  Command fill(RowKernels::Rows to, std::size_t width, std::size_t height, std::uint32_t word) const;
  void enqueue(cl_command_queue queue, const Command& command, cl_event* event);

 private:
  Kernel kernelOf(const char* entry, cl_uint argumentCount, const std::string& binary) const;
  bool works();

  const ClContext& clContext_;
  std::mutex mutex_;
  opencl::Program program_;
  opencl::Kernel locate_;
  Kernel copy_;
  Kernel fill_;
  opencl::Buffer answer_;
};

}  // namespace cu2cl::runtime
