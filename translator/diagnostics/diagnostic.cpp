#include "diagnostics/diagnostic.h"

#include <array>
#include <set>
#include <string_view>

namespace cu2cl::diagnostics {

std::string Diagnostic::text() const {
  constexpr std::array kSeverities = {"note", "warning", "error"};
  if (!rendered.empty()) return rendered;
  return location + ": " + kSeverities.at(static_cast<std::size_t>(severity)) + ": " + message + '\n';
}

std::string textOf(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.text();
  return text;
}

Diagnostics notIn(const Diagnostics& known, Diagnostics diagnostics) {
  std::set<std::pair<std::string_view, std::string_view>> said;
  for (const Diagnostic& diagnostic : known) said.emplace(diagnostic.location, diagnostic.message);
  std::erase_if(diagnostics, [&](const Diagnostic& each) { return said.contains({each.location, each.message}); });
  return diagnostics;
}

}  // namespace cu2cl::diagnostics
