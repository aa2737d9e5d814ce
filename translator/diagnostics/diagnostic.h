// Errors and warnings, from Clang or from the translator, until a command prints them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cu2cl::diagnostics {

enum class Severity : std::uint8_t { Note, Warning, Error };

/// The faults that a command can give advice on.
enum class Kind : std::uint8_t { Other, MissingHeader };

struct Diagnostic {
  Severity severity = Severity::Error;
  std::string location;  ///< `file`, `file:line` or `file:line:column`.
  std::string message;
  Kind kind = Kind::Other;
  std::string subject;  ///< The header that is missing.
  /// As its compiler prints it, with the quoted source and the notes. If this is empty, it is printed on one line.
  std::string rendered;

  bool isError() const { return severity == Severity::Error; }
  std::string text() const;
};

using Diagnostics = std::vector<Diagnostic>;

std::string textOf(const Diagnostics& diagnostics);

/// Those of `diagnostics` that do not say the same of the same place as one of `known`.
Diagnostics notIn(const Diagnostics& known, Diagnostics diagnostics);

}  // namespace cu2cl::diagnostics
