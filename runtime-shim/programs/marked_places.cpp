#include "programs/marked_places.h"

#include <algorithm>
#include <sstream>
#include <vector>

#include "format/description.h"
#include "programs/tokens.h"

namespace cu2cl::runtime {
namespace {

using format::Access;

/// A place whose end has not come yet, with its text so far.
struct OpenPlace {
  Access access = Access::End;
  std::string text;
};

std::string checked(Access access, std::uint32_t line, const std::string& text) {
  const bool isWrite = access == Access::Write || access == Access::WriteThrough;
  const std::string site = std::to_string(line) + (isWrite ? ", CU2CL_WRITES, (" : ", CU2CL_READS, (");
  if (access == Access::Read || access == Access::Write) return "CU2CL_CHECKED(" + site + "(" + text + ")))";
  if (access == Access::ReadThrough || access == Access::WriteThrough)
    return "&CU2CL_CHECKED(" + site + "*(" + text + ")))";
  return text;
}

/// The operator of `a / b` is the last slash outside brackets, and that of `a /= b` the first.
std::string dividedExactly(const std::string& text, bool isInPlace) {
  const std::vector<Token> tokens = tokenize(text);
  std::size_t slash = 0;
  for (std::size_t i = 0; i < tokens.size(); i += groupLength(std::span(tokens).subspan(i))) {
    if (tokens[i] == "/" && (!isInPlace || slash == 0)) slash = tokens[i].begin() - text.data();
  }
  if (isInPlace) return "cu_divide_in_place(&" + text.substr(0, slash) + ',' + text.substr(slash + 2) + ')';
  return "cu_quotient(" + text.substr(0, slash) + ',' + text.substr(slash + 1) + ')';
}

std::string edited(const OpenPlace& place, PlaceEdits edits, std::uint32_t line) {
  const auto enclosedIn = [&](const char* macro) {
    return edits.volatileAccesses ? macro + ("((" + place.text + "))") : place.text;
  };
  switch (place.access) {
  case Access::VolatileRead: return enclosedIn("CU2CL_VOLATILE_READ");
  case Access::VolatileStore: return enclosedIn("CU2CL_VOLATILE_STORE");
  case Access::VolatileUpdate: return enclosedIn("CU2CL_VOLATILE_UPDATE");
  case Access::Division:
  case Access::DivisionInPlace:
    return edits.divisions ? dividedExactly(place.text, place.access == Access::DivisionInPlace) : place.text;
  default: break;
  }
  std::string text = edits.checks ? checked(place.access, line, place.text) : place.text;
  const bool isGlobal = place.access == Access::Read || place.access == Access::Write;
  return edits.globalAccesses && isGlobal ? "CU2CL_UNCACHED((" + text + "))" : text;
}

}  // namespace

std::string withEdits(std::string_view source, std::string_view places, PlaceEdits edits, std::uint32_t linesBefore) {
  std::istringstream list{std::string(places)};
  std::vector<OpenPlace> open(1);
  std::size_t copied = 0;
  std::size_t lineStart = 0;
  std::uint32_t currentLine = 1;
  std::uint32_t line = 0;
  std::size_t column = 0;
  for (char colon = 0, letter = 0; list >> line >> colon >> column >> letter;) {
    for (; currentLine < line && lineStart < source.size(); ++currentLine)
      lineStart = std::min(source.find('\n', lineStart), source.size() - 1) + 1;
    if (lineStart == source.size() || source[lineStart] == '\n') continue;
    const std::size_t position = std::clamp(lineStart + column, copied, source.size());
    open.back().text += source.substr(copied, position - copied);
    copied = position;
    if (const auto access = static_cast<Access>(letter); access != Access::End) {
      open.push_back({access});
    } else if (open.size() > 1) {
      const std::string text = edited(open.back(), edits, linesBefore + line);
      open.pop_back();
      open.back().text += text;
    }
  }
  return open.front().text += source.substr(copied);
}

}  // namespace cu2cl::runtime
