// Who called the runtime. On Windows nobody is found.
#pragma once

#include <string>
#include <vector>

namespace cu2cl::os {

/// Return addresses, innermost first.
using CallStack = std::vector<const void*>;

struct Caller {
  std::string function;
  std::string line;  ///< `file:line`, if it was compiled with `-g`.
};

CallStack callersOutsideRuntime();

/// Asks binutils' `addr2line`. Inlined functions count as callers.
std::vector<Caller> describe(const CallStack& stack);

}  // namespace cu2cl::os
