#include "tools/common/make_rule.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace cu2cl::tools {
namespace {

/// What precedes `c` when it is part of a name, or nothing.
char escapeOf(char c) {
  if (c == '$') return '$';
  return llvm::StringRef(" \t#").contains(c) ? '\\' : '\0';
}

}  // namespace

std::string writeMakeRule(const std::string& target, const Arguments& files, bool phonyTargets) {
  std::string rule = target + ':';
  for (const std::string& file : files) rule += " \\\n  " + escapeForMake(file);
  rule += '\n';
  if (!phonyTargets) return rule;
  for (const std::string& header : llvm::drop_begin(files)) rule += '\n' + escapeForMake(header) + ":\n";
  return rule;
}

Arguments readMakeRule(std::string_view text) {
  Arguments files(1);
  for (llvm::StringRef rest = llvm::StringRef(text).split(':').second; !rest.empty(); rest = rest.drop_front()) {
    if (rest.size() > 1 && rest[0] == escapeOf(rest[1])) {
      rest = rest.drop_front();
      files.back() += rest.front();
    } else if (rest.starts_with(" ") || rest.starts_with("\n") || rest.starts_with("\\\n")) {
      files.emplace_back();
    } else {
      files.back() += rest.front();
    }
  }
  std::erase(files, "");
  return files;
}

std::string escapeForMake(std::string_view name) {
  std::string escaped;
  for (const char c : name) {
    if (const char escape = escapeOf(c)) escaped += escape;
    escaped += c;
  }
  return escaped;
}

}  // namespace cu2cl::tools
