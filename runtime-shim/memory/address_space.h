// Every range of memory that the runtime knows, on every device. As in CUDA, an address alone says what it points to.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <vector>

namespace cu2cl::runtime {

class Context;
struct Slab;

using Address = std::uintptr_t;

inline Address addressOf(const void* pointer) { return reinterpret_cast<Address>(pointer); }
inline void* pointerTo(Address address) { return reinterpret_cast<void*>(address); }

struct Allocation {
  enum class Kind : std::uint8_t {
    // In the device's memory.
    Device,
    Internal,  ///< A module's variable or an output buffer, which the program may not free.
    Mirror,    ///< Stands in for host memory that the device cannot reach.
    // In memory that the host can use directly.
    Pinned,
    Managed,
    Registered,
    ManagedVariable,
  };

  Kind kind = Kind::Device;
  Address address = 0;
  std::size_t size = 0;
  Context* owner = nullptr;    ///< Null for a managed variable.
  std::shared_ptr<Slab> slab;  ///< Null for the program's own memory.
  unsigned flags = 0;
  Address mirrored = 0;  ///< The host memory of a mirror.

  bool onHost() const { return kind >= Kind::Pinned; }
  bool holds(Address start, std::size_t length) const {
    return start - address <= size && length <= size - (start - address);
  }
};

class AddressSpace {
 public:
  /// Does nothing, and returns false, if the range overlaps another.
  bool add(const Allocation& allocation);
  /// Returns false if no allocation starts there.
  bool remove(Address address);
  void removeAllOf(const Context& owner);

  /// In the order of their addresses.
  std::vector<Allocation> all() const;
  std::optional<Allocation> containing(Address address) const;
  /// Also accepts the address just past the end, which kernels are often given.
  std::optional<Allocation> touching(Address address) const;
  /// Whether it lies in ordinary device memory. Launches ask of the same few, which then takes no lock.
  bool isInDeviceMemory(Address address) const;
  /// For a pointer that is biased outside its allocation, as `array - 1` is.
  std::optional<Allocation> nearest(Address address, const std::function<bool(const Allocation&)>& counts) const;

 private:
  mutable std::shared_mutex mutex_;
  std::map<Address, Allocation> allocations_;
  std::atomic<std::uint64_t> removals_ = 0;
};

AddressSpace& addressSpace();

}  // namespace cu2cl::runtime
