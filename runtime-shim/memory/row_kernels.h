// Copies and fills of rows that OpenCL has no single command for.
#pragma once

#include <mutex>

#include "memory/address_space.h"
#include "programs/cl_context.h"

namespace cu2cl::runtime {

/// Sets `height` rows of `width` bytes, as if each aligned 4 held `word`.
extern const char* const kFillKernel;
/// Copies rows of any alignment.
extern const char* const kCopyRowsKernel;

/// For a device whose addresses are those of SVM. Its kernels are built at their first use.
class RowKernels {
 public:
  /// Rows at an address, or at an offset in a buffer.
  struct Rows {
    Address start = 0;
    std::size_t pitch = 0;
    cl_mem buffer = nullptr;
  };

  explicit RowKernels(const ClContext& clContext) : clContext_(clContext) {}

  void copy(cl_command_queue queue, Rows to, Rows from, std::size_t width, std::size_t height, cl_event* event);
  void fill(cl_command_queue queue, Rows to, std::size_t width, std::size_t height, std::uint32_t word,
            cl_event* event);

 private:
  void build();

  const ClContext& clContext_;
  std::mutex mutex_;
  opencl::Program program_;
  opencl::Kernel copy_;
  opencl::Kernel fill_;
};

/// Launches a kernel with a work-item for each 16 bytes of a row, and two more for its ends.
void enqueueOverRows(cl_command_queue queue, cl_kernel kernel, std::size_t width, std::size_t height, cl_event* event);

}  // namespace cu2cl::runtime
