// A chain is one command that runs several launches, each after the last. Row y of its grid runs launch y.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace cu2cl::targets {

/// It takes the address of its state, which starts as zeros, a table of links, and shared memory.
inline constexpr const char* kChainEntry = "cu_chain";
inline constexpr std::size_t kChainStateBytes = 2304;
inline constexpr std::size_t kChainTableBytes = 4032;

/// The shape of a grid or a block, in a form that spares the kernel divisions.
struct LinkShape {
  std::array<std::uint32_t, 3> extents{};
  std::array<std::uint32_t, 2> reciprocals{};  ///< 2^31 over the first two, rounded up.
};

/// One launch. Its arguments follow.
struct alignas(16) Link {
  std::uint32_t member = 0;
  std::uint32_t threads = 0;
  std::uint32_t blocks = 0;
  std::uint32_t awaited = 0;  ///< How many blocks have used the state before it. Counts wrap round.
  std::uint32_t nearly = 0;   ///< The same for the launch before it.
  LinkShape block;
  LinkShape grid;
};

/// A kernel that can be built into a chain's program.
struct ChainMember {
  struct Argument {
    std::uint32_t offset = 0;  ///< From the start of the link.
    std::uint32_t size = 0;
  };

  std::string binary;
  std::vector<Argument> arguments;
  std::uint32_t linkBytes = 0;
  std::uint32_t staticSharedBytes = 0;
};

}  // namespace cu2cl::targets
