#include "tools/common/messages.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/raw_ostream.h>

#include <mutex>

#include "tools/common/failure.h"

namespace cu2cl::tools {
namespace {

using diagnostics::Diagnostic;
using diagnostics::Diagnostics;
using diagnostics::Kind;

/// As GCC says it, and as Clang does.
Diagnostic readLogLine(llvm::StringRef line) {
  static const llvm::Regex kError("^(.*:[0-9]+): (fatal )?error: (.*)$");
  static const llvm::Regex kMissing("^'?([^':]*)(' file not found|: No such file)");
  llvm::SmallVector<llvm::StringRef> parts;
  if (!kError.match(line, &parts)) return {.severity = diagnostics::Severity::Note, .rendered = line.str() + '\n'};
  Diagnostic error{.location = parts[1].str(), .message = parts[3].str(), .rendered = line.str() + '\n'};
  if (kMissing.match(error.message, &parts)) {
    error.kind = Kind::MissingHeader;
    error.subject = parts[1];
  }
  return error;
}

}  // namespace

void report(const Diagnostics& diagnostics, bool succeeded) {
  static std::mutex mutex;
  static Diagnostics printed;
  const std::lock_guard lock(mutex);
  const Diagnostics fresh = notIn(printed, diagnostics);
  llvm::errs() << textOf(fresh);
  llvm::append_range(printed, fresh);
  if (!succeeded) throw Reported();
}

Diagnostics readCompilerLog(const std::string& log) {
  Diagnostics lines;
  for (const llvm::StringRef line : llvm::split(log, '\n')) {
    if (!line.empty()) lines.push_back(readLogLine(line));
  }
  return lines;
}

}  // namespace cu2cl::tools
