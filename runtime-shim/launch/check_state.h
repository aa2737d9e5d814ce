// What the host shares with a kernel's checks. device/checks.cl and block_checks.cl have the same layouts.
#pragma once

#include <array>
#include <cstdint>

namespace cu2cl::runtime {

struct Fault {
  enum class Kind : std::uint8_t {
    None,
    StraysInGlobal,
    StraysInShared,
    StraysInDynamic,
    StraysInPrivate,
    UnsetGlobal,
    UnsetShared,
    Race,
    OtherBarrier,
    MissedBarrier,
    NotInMask,
    MissedMask,
  };

  std::uint32_t key;
  std::uint32_t use;
  std::uint32_t thread;
  std::uint32_t size;
  std::uint64_t block;
  std::uint64_t address;  ///< Outside global memory, the offset in the object. For a mask, that mask.
  std::uint32_t objectSize;
  std::uint32_t otherSite;
  std::uint32_t otherThread;
  std::uint32_t otherUse;

  Kind kind() const { return static_cast<Kind>(key % 16); }
  std::uint32_t site() const { return key / 16; }
  bool strays() const { return kind() != Kind::None && kind() <= Kind::StraysInPrivate; }
};

struct CheckedAllocation {
  std::uint64_t start;
  std::uint64_t end;
  std::uint64_t written;

  bool operator==(const CheckedAllocation&) const = default;
};

struct CheckState {
  struct Header {
    std::uint64_t allocations;
    std::uint64_t blocks;
    std::uint32_t allocationCount;
    std::uint32_t blockCount;
    std::uint32_t blockBytes;
    std::uint32_t granule;
    std::uint32_t threads;
    std::uint32_t dynamicShared;
    std::uint32_t strays;
    std::uint32_t hasFaults;
  };
  using Faults = std::array<Fault, 64>;

  static constexpr std::size_t kMostBlocks = 4096;
  static constexpr std::size_t kMostSharedVariables = 64;
  static constexpr std::size_t kBlockRecordBytes = 32 + 3 * 128 + 16 * kMostSharedVariables;
  static constexpr std::size_t kBytesPerGranule = 24;

  Header header;
  std::array<std::uint32_t, kMostBlocks> owners;
  Faults faults;
  std::array<char, 65536> scratch;
};

}  // namespace cu2cl::runtime
