#include "programs/checked_source.h"

#include <algorithm>
#include <sstream>

#include "format/description.h"

namespace cu2cl::runtime {
namespace {

using format::Access;

/// `place` is the source from the access on.
std::string openingFor(Access access, std::uint32_t line, std::string_view place) {
  const bool isWrite = access == Access::Write || access == Access::SharedWrite || access == Access::WriteThrough;
  const std::string site = std::to_string(line) + (isWrite ? ", 1, (" : ", 0, (");
  switch (access) {
  case Access::Read:
  case Access::Write: return "CU2CL_CHECKED(" + site + "(";
  case Access::ReadThrough:
  case Access::WriteThrough: return "&CU2CL_CHECKED(" + site + "*(";
  case Access::SharedRead:
  case Access::SharedWrite:
    return "CU2CL_CHECKED_IN(" + std::string(place.substr(0, place.find_first_of("[."))) + ", " + site + "(";
  case Access::End: break;
  }
  return ")))";
}

}  // namespace

std::string withChecks(std::string_view source, std::string_view accesses, std::uint32_t linesBefore) {
  std::istringstream list{std::string(accesses)};
  std::string checked;
  std::size_t copied = 0;
  std::size_t lineStart = 0;
  std::uint32_t currentLine = 1;
  std::uint32_t line = 0;
  std::size_t column = 0;
  for (char colon = 0, access = 0; list >> line >> colon >> column >> access;) {
    for (; currentLine < line; ++currentLine) lineStart = source.find('\n', lineStart) + 1;
    const std::size_t place = std::clamp(lineStart + column, copied, source.size());
    checked += source.substr(copied, place - copied);
    checked += openingFor(static_cast<Access>(access), linesBefore + line, source.substr(place));
    copied = place;
  }
  return checked += source.substr(copied);
}

}  // namespace cu2cl::runtime
