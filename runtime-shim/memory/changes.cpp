#include "memory/changes.h"

#include <cstdint>
#include <cstring>

namespace cu2cl::runtime {
namespace {

constexpr std::size_t kWord = sizeof(std::uint32_t);

bool applyToWord(const char* before, const char* after, char* host, std::size_t size) {
  if (std::memcmp(before, after, size) == 0) return false;
  if (std::memcmp(before, host, size) == 0) {
    std::memcpy(host, after, size);
    return false;
  }
  for (std::size_t i = 0; i < size; ++i) {
    if (after[i] != before[i]) host[i] = after[i];
  }
  return true;
}

}  // namespace

bool applyChanges(std::span<const char> before, std::span<const char> after, char* host) {
  const std::size_t whole = before.size() / kWord * kWord;
  bool clashes = applyToWord(before.data() + whole, after.data() + whole, host + whole, before.size() - whole);
  for (std::size_t at = 0; at < whole; at += kWord) clashes |= applyToWord(&before[at], &after[at], host + at, kWord);
  return clashes;
}

}  // namespace cu2cl::runtime
