// Copies and fills of rows that OpenCL has no single command for.
#pragma once

#include <mutex>

#include "memory/address_space.h"
#include "programs/cl_context.h"

namespace cu2cl::runtime {

/// A work-item for each 16 bytes of a row, and two more for its ends.
struct RowGrid {
  static constexpr std::uint32_t kGroup = 256;

  RowGrid(std::size_t width, std::size_t height);
  void enqueue(cl_command_queue queue, cl_kernel kernel, cl_event* event) const;

  std::uint32_t groupsPerRow;
  std::uint32_t rows;  ///< A work-item takes several if there are more.
};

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

}  // namespace cu2cl::runtime
