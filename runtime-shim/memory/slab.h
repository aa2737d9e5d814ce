// Memory from the driver, in the best form that the device has. Nothing else knows how an address is obtained.
#pragma once

#include "memory/address_space.h"
#include "memory/buffer_addresses.h"
#include "memory/row_kernels.h"
#include "programs/addressing.h"
#include "programs/cl_context.h"

namespace cu2cl::runtime {

struct Slab {
  Address address = 0;
  std::size_t size = 0;
  std::shared_ptr<void> storage;  ///< What must outlive `buffer`.
  opencl::Buffer buffer;  ///< Device memory only. Copies and fills go through it, or without it through `calls`.
  const targets::PointerCalls* calls = nullptr;
  const targets::Pager* pager = nullptr;  ///< Only for managed memory that migrates.

  void enqueueWrite(cl_command_queue queue, cl_bool blocking, Address to, const void* from, std::size_t bytes,
                    cl_event* event = nullptr) const;
  void enqueueRead(cl_command_queue queue, cl_bool blocking, void* to, Address from, std::size_t bytes,
                   cl_event* event = nullptr) const;
};

/// Null unless it is managed memory that migrates.
inline const targets::Pager* pagerOf(const Allocation& memory) { return memory.slab ? memory.slab->pager : nullptr; }
inline bool staysOnHost(const Allocation& memory) { return memory.onHost() && !pagerOf(memory); }

/// How a kernel reaches the host memory that `SlabSource` gives out.
enum class HostAccess : std::uint8_t {
  Direct,
  Unmapped,  ///< At the same address, while the host has given up its mapping.
  Mirrored,  ///< Through a copy in the device's memory.
};

class SlabSource {
 public:
  explicit SlabSource(const ClContext& clContext);

  Addressing addressing() const;
  HostAccess hostAccess() const;
  /// Null unless the addressing is `BufferAddress`.
  BufferAddresses* bufferAddresses() const { return bufferAddresses_.get(); }

  /// Only if the addressing is `Svm`.
  RowKernels& rowKernels() const { return rowKernels_; }

  /// These return null when the memory has run out.
  std::shared_ptr<Slab> deviceSlab(std::size_t size) const;
  std::shared_ptr<Slab> hostSlab(std::size_t size) const;
  /// Also null if the device has no pager.
  std::shared_ptr<Slab> migratingSlab(std::size_t size);

  opencl::Buffer makeBuffer(cl_mem_flags flags, std::size_t size, void* storage = nullptr) const;

 private:
  std::shared_ptr<void> allocateSvm(cl_svm_mem_flags flags, std::size_t size) const;
  std::shared_ptr<void> allocateUsm(bool onHost, std::size_t size) const;
  std::shared_ptr<void> allocatePinned(std::size_t size) const;
  std::shared_ptr<void> allocateForHost(std::size_t size) const;

  const ClContext& clContext_;
  std::unique_ptr<BufferAddresses> bufferAddresses_;
  std::optional<std::unique_ptr<targets::Pager>> pager_;  ///< Looked for when first needed.
  mutable RowKernels rowKernels_{clContext_};
};

}  // namespace cu2cl::runtime
