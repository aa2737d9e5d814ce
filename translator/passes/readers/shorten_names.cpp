#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Words = llvm::SmallVector<llvm::StringRef>;

Words wordsAfterStem(const Function& function) {
  Words words;
  llvm::StringRef(function.name).drop_front(function.stemLength).split(words, '_', -1, /*KeepEmpty=*/false);
  return words;
}

/// Keeps only the words in which the overloads differ.
std::vector<std::string> shortNamesOf(llvm::StringRef stem, llvm::ArrayRef<Function*> overloads) {
  const auto all = llvm::to_vector(llvm::map_range(overloads, [](auto* each) { return wordsAfterStem(*each); }));
  std::vector<std::string> names;
  for (const Words& own : all) {
    std::string& name = names.emplace_back(stem);
    for (const auto [position, word] : llvm::enumerate(own)) {
      const auto hasIt = [&](const Words& other) { return position < other.size() && other[position] == word; };
      if (!llvm::all_of(all, hasIt)) name += '_' + word.str();
    }
  }
  return names;
}

}  // namespace

void shortenNames(Module& module) {
  if (module.audience == Audience::Driver) return;
  std::map<std::string, std::vector<Function*>> byStem;
  llvm::StringSet<> kept;
  for (Function* function : functionsOf(module)) {
    if (function->stemLength == 0 || (function->isKernel && module.audience == Audience::HostCode)) {
      kept.insert(function->name);
    } else {
      byStem[function->name.substr(0, function->stemLength)].push_back(function);
    }
  }
  for (const auto& [stem, overloads] : byStem) {
    const std::vector<std::string> names = shortNamesOf(stem, overloads);
    for (auto [function, name] : llvm::zip_equal(overloads, names)) {
      if (!kept.contains(name)) function->name = name;
    }
  }
}

}  // namespace cu2cl::passes
