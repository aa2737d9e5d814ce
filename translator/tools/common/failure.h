// How the commands give up.
#pragma once

#include <stdexcept>

namespace cu2cl::tools {

/// Its text is for the user; `runCommand` prints it after the command's name.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A compiler or another program has already said what is wrong.
struct Reported : std::exception {
  explicit Reported(int status = 1) : status(status) {}
  int status;
};

}  // namespace cu2cl::tools
