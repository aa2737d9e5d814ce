#include "tools/cu2cl/edit_guard.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <array>

#include "programs/source_index.h"
#include "tools/cu2cl/json_text.h"

namespace cu2cl::tools {
namespace {

/// The declarations that are in the slice `used` and not in `shared`. Slices of one text agree line by line.
llvm::json::Array declarationsOnlyIn(llvm::StringRef used, llvm::StringRef shared) {
  llvm::json::Array declarations;
  std::string current;
  const auto finish = [&] {
    // JSON cannot hold a comment in another encoding, so the text around one is listed in pieces.
    const std::string text = jsonText(llvm::StringRef(current).trim());
    for (const llvm::StringRef piece : llvm::split(text, "\uFFFD")) {
      if (!piece.empty()) declarations.push_back(piece.str());
    }
    current.clear();
  };
  for (const llvm::StringRef line : llvm::split(used, '\n')) {
    const auto [otherLine, rest] = shared.split('\n');
    shared = rest;
    if (otherLine.empty() || (!current.empty() && line.starts_with("#"))) current += line.str() + '\n';
    const bool endsDeclaration = !line.starts_with(" ") && (line.ends_with("}") || line.ends_with(";"));
    if (endsDeclaration) finish();
  }
  finish();
  return declarations;
}

}  // namespace

std::string describeScheduledForms(const pipeline::OpenClCode& device) {
  const runtime::SourceIndex plainIndex(device.source);
  const runtime::SourceIndex scheduledIndex(device.scheduledSource);
  const std::array indices = {&plainIndex, &scheduledIndex};
  llvm::json::Array kernels;
  for (const format::Kernel& kernel : device.description.kernels) {
    if (kernel.scheduledEntry.empty()) continue;
    const std::vector<std::string> plain = runtime::SourceIndex::slice(indices, kernel.entry);
    const std::vector<std::string> scheduled = runtime::SourceIndex::slice(indices, kernel.scheduledEntry);
    kernels.push_back(llvm::json::Object{{"kernel", jsonText(kernel.name)},
                                         {"plain", declarationsOnlyIn(plain[0], scheduled[0])},
                                         {"scheduled", declarationsOnlyIn(scheduled[1], plain[1])}});
  }
  return llvm::formatv("{0:2}\n", llvm::json::Value(std::move(kernels)));
}

}  // namespace cu2cl::tools
