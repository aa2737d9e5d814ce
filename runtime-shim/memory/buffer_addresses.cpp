#include "memory/buffer_addresses.h"

#include <array>

#include "common/round_up.h"

namespace cu2cl::runtime {
namespace {

using opencl::cl;
using opencl::setArgument;

constexpr std::size_t kGroup = 256;

constexpr const char* kSource = R"(
kernel void locate(global char *buffer, global ulong *address) { *address = (ulong)buffer; }

kernel void copy(ulong to, ulong from, ulong count) {
  if (get_global_id(0) < count) ((global uint4 *)to)[get_global_id(0)] = ((global uint4 *)from)[get_global_id(0)];
}

)";

opencl::Buffer makeBuffer(const ClContext& clContext, std::size_t size) {
  return opencl::Buffer(cl().CreateBuffer.create(clContext.get(), CL_MEM_READ_WRITE, size, nullptr));
}

}  // namespace

std::unique_ptr<BufferAddresses> BufferAddresses::probe(const ClContext& clContext) {
  if (!clContext.device().mayUseBufferAddresses) return nullptr;
  try {
    auto addresses = std::make_unique<BufferAddresses>(clContext);
    return addresses->works() ? std::move(addresses) : nullptr;
  } catch (const opencl::Error&) {
    return nullptr;
  }
}

BufferAddresses::BufferAddresses(const ClContext& clContext)
    : clContext_(clContext),
      program_(clContext.buildProgram({std::string(kSource) + kFillKernel, "-cl-std=CL1.2", "fill"})),
      locate_(cl().CreateKernel.create(program_.get(), "locate")),
      copy_(cl().CreateKernel.create(program_.get(), "copy")),
      fill_(cl().CreateKernel.create(program_.get(), "fill")),
      answer_(makeBuffer(clContext, sizeof(cl_ulong))) {}

/// The buffer must see a write through its address, keep a write of its own, and stay where it is.
bool BufferAddresses::works() {
  cl_command_queue queue = clContext_.serviceQueue();
  std::array<std::uint8_t, 4> bytes = {1, 2, 3, 4};
  const opencl::Buffer buffer = makeBuffer(clContext_, bytes.size());
  const Address address = locate(buffer.get());
  cl().EnqueueWriteBuffer(queue, buffer.get(), CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
  fill(queue, address + 1, 0, 2, 1, 0x09090909, nullptr);
  cl().EnqueueReadBuffer(queue, buffer.get(), CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
  return bytes == decltype(bytes){1, 9, 9, 4} && locate(buffer.get()) == address;
}

Address BufferAddresses::locate(cl_mem buffer) {
  const std::lock_guard lock(mutex_);
  cl_command_queue queue = clContext_.serviceQueue();
  setArgument(locate_.get(), 0, buffer);
  setArgument(locate_.get(), 1, answer_.get());
  const std::size_t one = 1;
  cl().EnqueueNDRangeKernel(queue, locate_.get(), 1, nullptr, &one, &one, 0, nullptr, nullptr);
  cl_ulong address = 0;
  cl().EnqueueReadBuffer(queue, answer_.get(), CL_TRUE, 0, sizeof address, &address, 0, nullptr, nullptr);
  return address;
}

void BufferAddresses::copy(cl_command_queue queue, Address to, Address from, std::size_t size, cl_event* event) {
  const std::size_t count = size / kCopyUnit;
  const std::size_t global = roundUp(count, kGroup);
  const std::lock_guard lock(mutex_);
  cl_uint index = 0;
  for (cl_ulong argument : {to, from, count}) setArgument(copy_.get(), index++, argument);
  cl().EnqueueNDRangeKernel(queue, copy_.get(), 1, nullptr, &global, &kGroup, 0, nullptr, event);
}

void BufferAddresses::copyRows(cl_command_queue queue, RowKernels::Rows to, RowKernels::Rows from, std::size_t width,
                               std::size_t height, cl_event* event) {
  const std::lock_guard lock(mutex_);
  if (!copyRows_) {
    const opencl::Program program = clContext_.buildProgram({kCopyRowsKernel, "-cl-std=CL1.2", "copy"});
    copyRows_.reset(cl().CreateKernel.create(program.get(), "copy"));
  }
  cl_uint index = 0;
  for (cl_ulong argument : {to.start, to.pitch, from.start, from.pitch, width, height})
    setArgument(copyRows_.get(), index++, argument);
  enqueueOverRows(queue, copyRows_.get(), width, height, event);
}

void BufferAddresses::fill(cl_command_queue queue, Address start, std::size_t pitch, std::size_t width,
                           std::size_t height, std::uint32_t word, cl_event* event) {
  const std::lock_guard lock(mutex_);
  cl_uint index = 0;
  for (cl_ulong argument : {start, pitch, width, height}) setArgument(fill_.get(), index++, argument);
  setArgument(fill_.get(), index, word);
  enqueueOverRows(queue, fill_.get(), width, height, event);
}

}  // namespace cu2cl::runtime
