// What the writer and the reader of archives agree on. Objects hold archives, so later readers must accept this.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Endian.h>

#include <array>

namespace cu2cl::pipeline {

inline constexpr llvm::StringLiteral kArchiveMagic = "\177cu2cl archive\r\n";
inline constexpr unsigned kArchiveVersion = 2;

/// The index follows it, and then the chunks.
struct ArchiveHeader {
  std::array<char, kArchiveMagic.size()> magic;
  llvm::support::ulittle32_t version;
  llvm::support::ulittle64_t size;    ///< Of all that follows.
  llvm::support::ulittle64_t digest;  ///< XXH3 of the same.
};

}  // namespace cu2cl::pipeline
