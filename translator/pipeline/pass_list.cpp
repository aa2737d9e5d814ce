#include "pipeline/pass_list.h"

#include "passes/passes.h"

namespace cu2cl::pipeline {

llvm::ArrayRef<Pass> passList() {
  using namespace passes;
  static constexpr Pass kPasses[] = {
      {"inline-wrappers", inlineWrappers, false},
      {"shorten-names", shortenNames, false},
      {"remove-recursion", removeRecursion, false},
      {"match-cuda-arithmetic", matchCudaArithmetic, false},
      {"initialize-shuffled-variables", initializeShuffledVariables, false},
      {"stop-after-traps", stopAfterTraps, false},
      {"allow-type-punning", allowTypePunning, false},
      {"drop-unsafe-restrict", dropUnsafeRestrict, false},
      {"pass-module-variables", passModuleVariables, false},
      {"pass-thread-state", passThreadState, false},
      {"infer-spaces", inferSpaces, true},
      {"fold-space-queries", foldSpaceQueries, true},
      {"align-punned-variables", alignPunnedVariables, true},
      {"load-record-arguments", loadRecordArguments, true},
      {"lower-run-time-pointers", lowerRunTimePointers, true},
      {"name-repeated-values", nameRepeatedValues, true},
      {"add-checks", addChecks, true},
      {"show-variables", showVariables, true},
      {"add-scheduled-forms", addScheduledForms, true},
      {"place-field-pointers", placeFieldPointers, true},
      {"make-lane-forms", makeLaneForms, true},
      {"zero-unset-variables", zeroUnsetVariables, true},
      {"shield-unrolled-counters", shieldUnrolledCounters, true},
      {"legalize-kernel-parameters", legalizeKernelParameters, true},
      {"add-soft-double-forms", addSoftDoubleForms, true},
      {"tidy-casts", tidyCasts, true},
  };
  return kPasses;
}

llvm::ArrayRef<Pass> passesAfterLowering() {
  return passList().drop_until([](const Pass& pass) { return pass.run == passes::addChecks; });
}

}  // namespace cu2cl::pipeline
