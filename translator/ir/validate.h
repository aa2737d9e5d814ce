#pragma once

#include <optional>
#include <string>

#include "ir/ir.h"

namespace cu2cl::ir {

struct Violation {
  Location location;
  std::string message;
};

/// Finds the first place at which the function breaks the IR's rules: a wrong type, a name that is out of scope, a jump
/// with no target, or a node with two parents. Pointers are compared by what they point to, and by their spaces only if
/// `spacesInferred`.
std::optional<Violation> validate(const Function& function, bool spacesInferred);

}  // namespace cu2cl::ir
