// Decides whether equations and inequalities can hold together in the integers. A product counts as one more unknown.
#pragma once

#include <vector>

#include "analysis/lanes/polynomial.h"

namespace cu2cl::analysis::lanes {

struct Constraints {
  std::vector<Polynomial> zero;
  std::vector<Polynomial> nonNegative;

  /// It may answer yes in error, never no.
  bool mayHold() const;
};

}  // namespace cu2cl::analysis::lanes
