// Device code on its way from the IR to OpenCL C.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

#include "format/description.h"
#include "ir/ir.h"

namespace cu2cl::pipeline {

/// One source as the front end leaves it, or several that have been linked.
struct Program {
  /// Takes the kernel out of the program, and leaves `error` in its description.
  void reject(const ir::Function* kernel, const std::string& error);

  ir::Module code;
  format::Description description;     ///< Without what only the passes and the printer can tell.
  std::vector<ir::Function*> entries;  ///< One for each of the description's kernels; null if that has an error.
  bool contract = true;                ///< Whether a product may be fused with a sum.
};

struct OpenClCode {
  std::string source;
  std::string scheduledSource;  ///< Empty if no kernel needs the scheduled form.
  format::Description description;
  std::string archive;
};

/// What to make of a program.
struct Request {
  bool source = true;    ///< The OpenCL C of all kernels. Without it, the description has only what the front end knew.
  bool archive = false;  ///< See format/archive.h.
  bool carriesArchive = false;  ///< In the description, for checks.
  ir::Audience audience = ir::Audience::Driver;
  std::string dumpAfter;  ///< Prints the IR to stderr after the pass of this name, or after `frontend`.
};

/// Reports why a kernel cannot be translated, and returns the text for its description.
using FaultHandler = llvm::function_ref<std::string(const ir::Location& location, const std::string& cause)>;

/// Runs the passes and the printer, if the request needs them.
OpenClCode generateCode(Program& program, const Request& request, FaultHandler onFault);

}  // namespace cu2cl::pipeline
