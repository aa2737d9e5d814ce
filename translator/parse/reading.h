// One reading of a source. Its errors show how to read it the next time.
#pragma once

#include <clang/Sema/Sema.h>

#include <map>

#include "parse/collector.h"
#include "parse/parse.h"
#include "parse/tokens.h"

namespace cu2cl::parse {

/// What earlier readings have found.
struct Lessons {
  std::vector<Repair> repairs;
  /// For each `Deferral`, by its first token.
  std::map<std::size_t, diagnostics::Diagnostic> deferredErrors;
  unsigned roundsOfOmissions = 0;
};

/// Its messages are held back until it is known that there will be no other.
class Reading : public Collector {
 public:
  Reading(clang::DiagnosticOptions* options, const Tokens& tokens, Side side, bool trustsHostCompiler, Lessons& lessons)
      : Collector(options),
        tokens_(tokens),
        side_(side),
        trustsHostCompiler_(trustsHostCompiler),
        lessons_(lessons),
        errorLimit_(options->ErrorLimit) {}

  /// With no limit, even a missing header does not end the reading.
  bool wantsAllErrors() const { return errorLimit_ == 0; }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;

  /// Adds to the lessons. Returns whether another reading would differ.
  bool teach();

  bool failedInHostCode() const { return errors_ > 0 && errorsInHostCode_ == errors_; }

  const clang::Sema* sema = nullptr;  ///< While it parses.
  bool lacksTextureReferences = false;

 private:
  void note(std::vector<Repair>& repairs, Repair repair) const;
  void considerOmission(std::size_t index);

  const Tokens& tokens_;
  Side side_;
  bool trustsHostCompiler_;
  Lessons& lessons_;
  unsigned errorLimit_;
  unsigned errors_ = 0;
  unsigned errorsInHostCode_ = 0;
  std::vector<Repair> repairs_;
  std::vector<Repair> omissions_;
};

}  // namespace cu2cl::parse
