#include "programs/source_lines.h"

#include <algorithm>
#include <sstream>

namespace cu2cl::runtime {
namespace {

constexpr const char* kGeneratedLine = "#line 1 \"<cu2cl>\"\n";

std::string literalOf(std::string_view text) {
  std::ostringstream literal;
  for (const unsigned char c : text) {
    const bool isPlain = c >= ' ' && c != '"' && c != '\\' && c != '?';
    if (isPlain) {
      literal << c;
    } else {
      literal << '\\' << c / 64 << c / 8 % 8 << c % 8;
    }
  }
  return '"' + literal.str() + '"';
}

std::string withLines(const std::string& source, const std::vector<format::LineOrigin>& origins,
                      const std::vector<std::string>& files) {
  std::istringstream lines(source);
  std::string result;
  std::uint32_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    const auto after = std::ranges::upper_bound(origins, ++number, {}, &format::LineOrigin::line);
    const format::LineOrigin origin = after != origins.begin() ? after[-1] : format::LineOrigin();
    if (!line.empty())
      result += origin.sourceLine == 0
                    ? kGeneratedLine
                    : "#line " + std::to_string(origin.sourceLine) + ' ' + literalOf(files[origin.file]) + '\n';
    result += line + '\n';
  }
  return result;
}

}  // namespace

void addSourceLines(std::span<std::string> sources, const format::Description& description) {
  sources[0] = withLines(sources[0], description.lines, description.files);
  if (sources.size() > 1) sources[1] = withLines(sources[1], description.scheduledLines, description.files);
}

}  // namespace cu2cl::runtime
