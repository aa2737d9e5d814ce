#include "memory/buffer_addresses.h"

#include <array>

namespace cu2cl::runtime {
namespace {

using opencl::cl;
using opencl::setArgument;

opencl::Buffer makeBuffer(const ClContext& clContext, std::size_t size) {
  return opencl::Buffer(cl().CreateBuffer.create(clContext.get(), CL_MEM_READ_WRITE, size, nullptr));
}

}  // namespace

std::unique_ptr<BufferAddresses> BufferAddresses::probe(const ClContext& clContext) {
  if (!clContext.device().mayUseBufferAddresses) return nullptr;
  try {
    auto addresses = std::make_unique<BufferAddresses>(clContext, clContext.device().driver->addressKernels());
    return addresses->works() ? std::move(addresses) : nullptr;
  } catch (const opencl::Error&) {
    return nullptr;
  }
}

BufferAddresses::BufferAddresses(const ClContext& clContext, const targets::Driver::AddressKernels& binaries)
    : clContext_(clContext),
      program_(clContext.loadBinary(binaries.all)),
      locate_(cl().CreateKernel.create(program_.get(), "locate")),
      copy_(kernelOf("copy", 6, binaries.copy)),
      fill_(kernelOf("fill", 5, binaries.fill)),
      answer_(makeBuffer(clContext, sizeof(cl_ulong))) {}

BufferAddresses::Kernel BufferAddresses::kernelOf(const char* entry, cl_uint argumentCount,
                                                  const std::string& binary) const {
  return {opencl::Kernel(cl().CreateKernel.create(program_.get(), entry)), argumentCount,
          Chainable::make(clContext_.device(), binary)};
}

/// The buffer must see a write through its address, keep a write of its own, and stay where it is.
bool BufferAddresses::works() {
  cl_command_queue queue = clContext_.serviceQueue();
  std::array<std::uint8_t, 4> bytes = {1, 2, 3, 4};
  const opencl::Buffer buffer = makeBuffer(clContext_, bytes.size());
  const Address address = locate(buffer.get());
  cl().EnqueueWriteBuffer(queue, buffer.get(), CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
  enqueue(queue, fill({address + 1}, 2, 1, 0x09090909), nullptr);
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

BufferAddresses::Command BufferAddresses::copy(RowKernels::Rows to, RowKernels::Rows from, std::size_t width,
                                               std::size_t height) const {
  return {copy_, {to.start, to.pitch, from.start, from.pitch, width, height}, RowGrid(width, height)};
}

BufferAddresses::Command BufferAddresses::fill(RowKernels::Rows to, std::size_t width, std::size_t height,
                                               std::uint32_t word) const {
  return {fill_, {to.start, to.pitch, width, height, word}, RowGrid(width, height)};
}

void BufferAddresses::enqueue(cl_command_queue queue, const Command& command, cl_event* event) {
  cl_kernel kernel = command.kernel.own.get();
  const std::lock_guard lock(mutex_);
  for (cl_uint i = 0; i < command.kernel.argumentCount; ++i) setArgument(kernel, i, command.arguments[i]);
  command.grid.enqueue(queue, kernel, event);
}

}  // namespace cu2cl::runtime
