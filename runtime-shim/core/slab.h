// Memory from the driver, in the best form that the device has. Nothing else knows how an address is obtained.
#pragma once

#include "core/address_space.h"
#include "core/buffer_addresses.h"
#include "core/connection.h"

namespace cu2cl::core {

struct Slab {
  Address address = 0;
  std::size_t size = 0;
  std::shared_ptr<void> storage;  ///< What must outlive `buffer`.
  opencl::Buffer buffer;          ///< Device memory only. Copies and fills go through it.
};

enum class Addressing : std::uint8_t {
  BufferAddress,
  Svm,
  /// Addresses are made up, and a kernel gets each pointer as a buffer and an offset.
  BufferOffset,
};

/// How a kernel reaches the host memory that `SlabSource` gives out.
enum class HostAccess : std::uint8_t {
  Direct,
  Unmapped,  ///< At the same address, while the host has given up its mapping.
  Mirrored,  ///< Through a copy in the device's memory.
};

class SlabSource {
 public:
  explicit SlabSource(const Connection& connection);

  Addressing addressing() const;
  HostAccess hostAccess() const;
  /// Null unless the addressing is `BufferAddress`.
  BufferAddresses* bufferAddresses() const { return bufferAddresses_.get(); }

  /// These return null when the memory has run out.
  std::shared_ptr<Slab> deviceSlab(std::size_t size) const;
  std::shared_ptr<Slab> hostSlab(std::size_t size) const;

 private:
  opencl::Buffer makeBuffer(cl_mem_flags flags, std::size_t size, void* storage = nullptr) const;
  std::shared_ptr<void> allocateSvm(cl_svm_mem_flags flags, std::size_t size) const;
  std::shared_ptr<void> allocatePinned(std::size_t size) const;
  std::shared_ptr<void> allocateForHost(std::size_t size) const;

  const Connection& connection_;
  std::unique_ptr<BufferAddresses> bufferAddresses_;
};

}  // namespace cu2cl::core
