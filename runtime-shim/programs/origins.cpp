#include "programs/origins.h"

#include <algorithm>
#include <charconv>

namespace cu2cl::runtime {
namespace {

/// The `file:line` that starts a compiler's `file:line:column`. Every driver has its own name for the file.
std::string_view findPlace(std::string_view message) {
  constexpr std::string_view kDigits = "0123456789";
  for (std::size_t colon = 0; (colon = message.find(':', colon + 1)) != std::string_view::npos;) {
    const std::size_t end = message.find_first_not_of(kDigits, colon + 1);
    if (end == std::string_view::npos || end == colon + 1 || message[end] != ':') continue;
    const std::size_t start = message.rfind(' ', colon) + 1;
    const bool isInDriversHeader = message.substr(0, colon).ends_with(".h");
    return isInDriversHeader ? std::string_view() : message.substr(start, end - start);
  }
  return {};
}

std::string originOf(std::uint32_t line, bool scheduled, const format::Description& description) {
  const std::vector<format::LineOrigin>& origins = scheduled ? description.scheduledLines : description.lines;
  const auto after = std::ranges::upper_bound(origins, line, {}, &format::LineOrigin::line);
  if (after == origins.begin()) return description.source;
  return description.files[(after - 1)->file] + ':' + std::to_string((after - 1)->sourceLine);
}

std::string describeLine(std::uint32_t line, const KernelSource& source, const format::Description& description) {
  if (line <= source.libraryLines) return "cu2cl.cl:" + std::to_string(line);
  line -= source.libraryLines;
  const bool scheduled = line > source.plainLines;
  if (scheduled) line -= source.plainLines;
  return originOf(line, scheduled, description) + (scheduled ? ": scheduled OpenCL C:" : ": OpenCL C:") +
         std::to_string(line);
}

}  // namespace

std::string describeCheckedLine(std::uint32_t line, const DeviceCode& code) {
  const std::uint32_t plainLines = std::ranges::count(code.plainText(), '\n');
  return originOf(line > plainLines ? line - plainLines : line, line > plainLines, code.description());
}

std::string mapBuildLog(std::string_view log, const KernelSource& source, const format::Description& description) {
  std::string mapped;
  while (!log.empty()) {
    std::string_view message = log.substr(0, log.find('\n'));
    log.remove_prefix(std::min(message.size() + 1, log.size()));
    if (message.empty()) continue;
    mapped += '\n';
    if (const std::string_view place = findPlace(message); !place.empty()) {
      std::uint32_t line = 0;
      std::from_chars(place.data() + place.rfind(':') + 1, place.data() + place.size(), line);
      const auto start = static_cast<std::size_t>(place.data() - message.data());
      mapped += std::string(message.substr(0, start)) + describeLine(line, source, description);
      message.remove_prefix(start + place.size());
    }
    mapped += message;
  }
  return mapped;
}

}  // namespace cu2cl::runtime
