// On some drivers a buffer stays at one address, and using that is much faster than either buffers or SVM.
#pragma once

#include <mutex>

#include "memory/address_space.h"
#include "memory/row_kernels.h"
#include "programs/cl_context.h"

namespace cu2cl::runtime {

class BufferAddresses {
 public:
  /// Null unless a trial shows that it works here, since OpenCL does not promise it.
  static std::unique_ptr<BufferAddresses> probe(const ClContext& clContext);

  explicit BufferAddresses(const ClContext& clContext);

  /// This also makes the driver find memory for the buffer.
  Address locate(cl_mem buffer);

  /// Both addresses and the size must be multiples of `kCopyUnit`. It starts sooner than the driver's own copy.
  void copy(cl_command_queue queue, Address to, Address from, std::size_t size, cl_event* event);
  static constexpr std::size_t kCopyUnit = 16;

  /// The same for rows of any alignment. Its kernel is built at the first call.
  void copyRows(cl_command_queue queue, RowKernels::Rows to, RowKernels::Rows from, std::size_t width,
                std::size_t height, cl_event* event);

  /// Sets `height` rows of `width` bytes, as if each aligned 4 held `word`. It is several times faster than the
  /// driver's own fill.
  void fill(cl_command_queue queue, Address start, std::size_t pitch, std::size_t width, std::size_t height,
            std::uint32_t word, cl_event* event);

 private:
  bool works();

  const ClContext& clContext_;
  std::mutex mutex_;
  opencl::Program program_;
  opencl::Kernel locate_;
  opencl::Kernel copy_;
  opencl::Kernel fill_;
  opencl::Kernel copyRows_;
  opencl::Buffer answer_;
};

}  // namespace cu2cl::runtime
