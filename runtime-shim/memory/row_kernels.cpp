#include "memory/row_kernels.h"

#include <algorithm>

#include "common/round_up.h"

namespace cu2cl::runtime {
namespace {

constexpr const char* kSource = R"(
// Each work-item sets the part of an aligned 16 bytes that lies inside the row.
kernel void fill(global uchar *start, ulong pitch, ulong width, ulong height, uint word) {
  for (ulong y = get_global_id(1); y < height; y += get_global_size(1)) {
    ulong first = (ulong)start + y * pitch, end = first + width;
    ulong at = (first & ~15UL) + 16 * get_global_id(0);
    if (at >= first && at + 16 <= end) {
      *(global uint4 *)at = (uint4)(word);
    } else {
      for (ulong i = max(at, first); i < min(at + 16, end); ++i) *(global uchar *)i = word >> (i % 4 * 8);
    }
  }
}

kernel void copy(global uchar *to, ulong toPitch, global uchar *from, ulong fromPitch, ulong width, ulong height) {
  const ulong x = 16 * get_global_id(0);
  for (ulong y = get_global_id(1); y < height && x < width; y += get_global_size(1)) {
    global uchar *target = to + y * toPitch + x, *source = from + y * fromPitch + x;
    if (x + 16 <= width && ((ulong)target | (ulong)source) % 16 == 0) {
      *(global uint4 *)target = *(global uint4 *)source;
    } else {
      for (uint i = 0; i < min(width - x, 16UL); ++i) target[i] = source[i];
    }
  }
}
)";

using opencl::cl;
using opencl::setArgument;

void setRows(const ClContext& clContext, cl_kernel kernel, cl_uint index, RowKernels::Rows rows) {
  if (rows.buffer) {
    setArgument(kernel, index, rows.buffer);
  } else {
    clContext.pointerCalls().setArgument(kernel, index, pointerTo(rows.start));
  }
  setArgument<cl_ulong>(kernel, index + 1, rows.pitch);
}

}  // namespace

RowGrid::RowGrid(std::size_t width, std::size_t height)
    : groupsPerRow(roundUp(width / 16 + 2, kGroup) / kGroup), rows(std::min<std::size_t>(height, 65535)) {}

void RowGrid::enqueue(cl_command_queue queue, cl_kernel kernel, cl_event* event) const {
  const std::size_t global[] = {std::size_t{groupsPerRow} * kGroup, rows};
  const std::size_t local[] = {kGroup, 1};
  cl().EnqueueNDRangeKernel(queue, kernel, 2, nullptr, global, local, 0, nullptr, event);
}

void RowKernels::build() {
  if (program_) return;
  const targets::Profile& device = clContext_.device();
  program_ = clContext_.buildProgram({kSource, "-cl-std=CL1.2" + device.driver->buildOptions(device, 0)});
  copy_.reset(cl().CreateKernel.create(program_.get(), "copy"));
  fill_.reset(cl().CreateKernel.create(program_.get(), "fill"));
}

void RowKernels::copy(cl_command_queue queue, Rows to, Rows from, std::size_t width, std::size_t height,
                      cl_event* event) {
  const std::lock_guard lock(mutex_);
  build();
  setRows(clContext_, copy_.get(), 0, to);
  setRows(clContext_, copy_.get(), 2, from);
  setArgument<cl_ulong>(copy_.get(), 4, width);
  setArgument<cl_ulong>(copy_.get(), 5, height);
  RowGrid(width, height).enqueue(queue, copy_.get(), event);
}

void RowKernels::fill(cl_command_queue queue, Rows to, std::size_t width, std::size_t height, std::uint32_t word,
                      cl_event* event) {
  const std::lock_guard lock(mutex_);
  build();
  setRows(clContext_, fill_.get(), 0, to);
  setArgument<cl_ulong>(fill_.get(), 2, width);
  setArgument<cl_ulong>(fill_.get(), 3, height);
  setArgument(fill_.get(), 4, word);
  RowGrid(width, height).enqueue(queue, fill_.get(), event);
}

}  // namespace cu2cl::runtime
