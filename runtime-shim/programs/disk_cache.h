// Compiled kernels, kept between runs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cu2cl::runtime {

/// A map from text to bytes that any number of processes may share. It never fails: an entry that is damaged or cannot
/// be written is just a miss. Since its entries are code, it stays off if anyone else may write to its directory.
class DiskCache {
 public:
  /// The entries used least recently go, so that all stay within `capacity` bytes.
  DiskCache(std::filesystem::path directory, std::uint64_t capacity);

  bool enabled() const { return enabled_; }
  std::optional<std::string> load(std::string_view key) const;
  void store(std::string_view key, std::string_view value) const;

 private:
  std::filesystem::path fileOf(std::string_view key) const;
  bool tally(std::size_t storedBytes) const;
  void trim() const;

  std::filesystem::path directory_;
  std::uint64_t capacity_;
  bool enabled_;
};

/// The one that the settings ask for.
const DiskCache& kernelCache();

}  // namespace cu2cl::runtime
