#include "programs/disk_cache.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>
#include <vector>

#include "common/error.h"
#include "common/settings.h"
#include "os/os.h"

namespace cu2cl::runtime {
namespace {

namespace fs = std::filesystem;

// Only files with this in their name are ours to delete, including those that a killed writer left.
constexpr std::string_view kSuffix = ".cu2cl-kernel";

/// Looking at every entry takes long, so it is done only when this part of the capacity has been stored, and frees as
/// much.
constexpr std::uint64_t kRoomParts = 8;

std::string digest(std::string_view bytes) { return std::to_string(std::hash<std::string_view>()(bytes)); }

/// An entry holds its whole key, so that two keys with one digest cannot be confused.
std::string headerOf(std::string_view key) {
  return "cu2cl cache 1\n" + std::to_string(key.size()) + '\n' + std::string(key) + '\n';
}

bool makePrivateDirectory(const fs::path& directory) {
  std::error_code ignored;
  if (fs::create_directories(directory, ignored)) fs::permissions(directory, fs::perms::owner_all, ignored);
  if (!fs::is_directory(directory, ignored)) return false;
  if (os::isPrivateDirectory(directory)) return true;
  report("not caching kernels in " + directory.string() + ", because other users may write there");
  return false;
}

}  // namespace

DiskCache::DiskCache(fs::path directory, std::uint64_t capacity)
    : directory_(std::move(directory)),
      capacity_(capacity),
      enabled_(capacity > 0 && !directory_.empty() && makePrivateDirectory(directory_)) {}

fs::path DiskCache::fileOf(std::string_view key) const { return directory_ / (digest(key) + std::string(kSuffix)); }

std::optional<std::string> DiskCache::load(std::string_view key) const {
  if (!enabled_) return std::nullopt;
  const fs::path file = fileOf(key);
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  const std::string_view entry = content.view();
  const std::string header = headerOf(key);
  const std::size_t digestEnd = entry.find('\n', header.size());
  if (!entry.starts_with(header) || digestEnd == std::string_view::npos) return std::nullopt;
  const std::string_view value = entry.substr(digestEnd + 1);
  if (entry.substr(header.size(), digestEnd - header.size()) != digest(value)) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  return std::string(value);
}

void DiskCache::store(std::string_view key, std::string_view value) const {
  if (!enabled_) return;
  const fs::path file = fileOf(key);
  std::random_device random;
  const fs::path draft = fs::path(file) += '.' + std::to_string(std::uniform_int_distribution<std::uint64_t>()(random));
  std::ofstream stream(draft, std::ios::binary);
  stream << headerOf(key) << digest(value) << '\n' << value;
  stream.close();
  std::error_code failure;
  if (stream) fs::rename(draft, file, failure);
  if (!stream || failure) fs::remove(draft, failure);
  if (tally(key.size() + value.size())) trim();
}

/// Returns whether the room is used up. Processes append to one file, so its length counts for all without a lock.
bool DiskCache::tally(std::size_t storedBytes) const {
  constexpr std::size_t kBytesPerMark = 4096;
  const fs::path file = directory_ / "cu2cl-stored-since-trim";
  std::ofstream(file, std::ios::app) << std::string(storedBytes / kBytesPerMark + 1, '.');
  std::error_code failure;
  const std::uint64_t marks = fs::file_size(file, failure);
  if (!failure && marks * kBytesPerMark < capacity_ / kRoomParts) return false;
  fs::remove(file, failure);
  return true;
}

void DiskCache::trim() const {
  struct Entry {
    fs::file_time_type used;
    std::uint64_t size;
    fs::path file;
  };
  std::vector<Entry> entries;
  std::uint64_t total = 0;
  std::error_code failure;
  for (fs::directory_iterator item(directory_, failure), end; item != end; item.increment(failure)) {
    if (item->path().filename().string().find(kSuffix) == std::string::npos) continue;
    const std::uint64_t size = item->file_size(failure);
    if (failure) continue;  // Another process removed it.
    entries.push_back({item->last_write_time(failure), size, item->path()});
    total += size;
  }
  std::ranges::sort(entries, {}, &Entry::used);
  for (const Entry& entry : entries) {
    if (total <= capacity_ - capacity_ / kRoomParts) break;
    fs::remove(entry.file, failure);
    total -= entry.size;
  }
}

const DiskCache& kernelCache() {
  static const DiskCache& instance = *new DiskCache(settings().cacheDirectory, settings().cacheBytes);
  return instance;
}

}  // namespace cu2cl::runtime
