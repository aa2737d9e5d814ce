#include "memory/exposure.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace cu2cl::runtime {
namespace {

/// Programs keep tags in the bits above these.
constexpr Address kAddressBits = (Address{1} << 48) - 1;

/// The highest byte of an address that is not 0, and its place. The C library finds a byte at the speed of memory.
std::pair<std::size_t, char> landmarkOf(Address address) {
  const std::size_t place = (std::bit_width(address & kAddressBits) - 1) / 8;
  return {place, static_cast<char>(address >> 8 * place)};
}

}  // namespace

void Exposure::scan(std::span<const char> bytes, std::vector<Range> ranges) {
  std::erase_if(ranges, [&](const Range& range) { return has(range.start); });
  std::ranges::sort(ranges, {}, [](const Range& range) { return range.start & kAddressBits; });
  std::set<std::pair<std::size_t, char>> landmarks;
  for (const Range& range : ranges) {
    for (Address address = range.start; address <= range.start + range.size;) {
      const auto landmark = *landmarks.insert(landmarkOf(address)).first;
      address = ((address >> 8 * landmark.first) + 1) << 8 * landmark.first;
    }
  }
  const std::string_view text(bytes.data(), bytes.size());
  for (const auto& [place, byte] : landmarks) {
    for (std::size_t at = text.find(byte, place); at < text.size(); at = text.find(byte, at + 1)) {
      Address address = 0;
      std::memcpy(&address, &text[at - place], std::min(sizeof address, text.size() - at + place));
      const auto next = std::ranges::upper_bound(ranges, address & kAddressBits, {},
                                                 [](const Range& range) { return range.start & kAddressBits; });
      if (next == ranges.begin()) continue;
      const Range& range = *std::prev(next);
      if (((address - range.start) & kAddressBits) > range.size) continue;
      const std::lock_guard lock(mutex_);
      starts_.insert(range.start);
    }
  }
}

bool Exposure::has(Address start) {
  const std::lock_guard lock(mutex_);
  return starts_.contains(start);
}

}  // namespace cu2cl::runtime
