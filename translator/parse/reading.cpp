#include "parse/reading.h"

#include "parse/omissions.h"
#include "parse/repairs.h"

namespace cu2cl::parse {
namespace {

/// Leaving out a declaration makes errors of its uses, and each round reads the whole source.
constexpr unsigned kMostRoundsOfOmissions = 8;

}  // namespace

void Reading::HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) {
  const bool isError = level >= clang::DiagnosticsEngine::Error;
  errors_ += isError ? 1 : 0;
  if (sema == nullptr) return Collector::HandleDiagnostic(level, diagnostic);

  lacksTextureReferences |= asksForTextureReferences(diagnostic, tokens_);
  for (Repair& repair : findRepairs(diagnostic, tokens_, side_, *sema->CurContext)) note(repairs_, std::move(repair));
  const bool isShown = wantsAllErrors() || getNumErrors() < errorLimit_;
  if (isShown) Collector::HandleDiagnostic(level, diagnostic);
  const std::optional<std::size_t> index = isError ? tokens_.indexOf(diagnostic.getLocation()) : std::nullopt;
  if (!index) return;
  const auto deferred = lessons_.deferredErrors.find(*index);
  const auto isDeferral = [&](const Repair& repair) {
    return repair.begin == *index && repair.kind == Repair::Kind::Deferral;
  };
  if (isShown && deferred != lessons_.deferredErrors.end() && llvm::any_of(tokens_.repairs, isDeferral))
    collected.back() = deferred->second;
  considerOmission(*index);
}

void Reading::considerOmission(std::size_t index) {
  const clang::FunctionDecl* function = functionAround(*sema->CurContext);
  if (function == nullptr) return;
  const std::optional<Repair> omission = findOmission(tokens_, index, *function, side_, trustsHostCompiler_);
  if (!omission) {
    errorsInHostCode_ += findOmission(tokens_, index, *function, side_, /*trustsHostCompiler=*/true) ? 1 : 0;
    return;
  }
  if (omission->kind == Repair::Kind::Deferral) lessons_.deferredErrors.try_emplace(omission->begin, collected.back());
  note(omissions_, *omission);
}

void Reading::note(std::vector<Repair>& repairs, Repair repair) const {
  if (!llvm::is_contained(tokens_.repairs, repair) && !llvm::is_contained(repairs, repair))
    repairs.push_back(std::move(repair));
}

bool Reading::teach() {
  // Code is left out only once nothing more can be mended.
  llvm::append_range(lessons_.repairs, repairs_);
  if (!repairs_.empty()) return true;
  if (omissions_.empty() || lacksTextureReferences || ++lessons_.roundsOfOmissions > kMostRoundsOfOmissions)
    return false;
  for (const Repair& omission : omissions_) {
    std::erase_if(lessons_.repairs, [&](const Repair& earlier) {
      const bool isInside =
          earlier.begin >= omission.begin && earlier.begin < omission.end && earlier.end <= omission.end;
      return isInside && earlier.kind != Repair::Kind::ForAll;
    });
    lessons_.repairs.push_back(omission);
  }
  return true;
}

}  // namespace cu2cl::parse
