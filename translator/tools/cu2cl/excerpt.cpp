#include "tools/cu2cl/excerpt.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <array>
#include <utility>

#include "device/library.h"
#include "programs/source_index.h"
#include "targets/names.h"

namespace cu2cl::tools {
namespace {

using runtime::SourceIndex;
using runtime::Token;

/// A source's lines, each with the devices on which some kernel needs it.
class NeededLines {
 public:
  explicit NeededLines(llvm::StringRef source) {
    source.split(lines_, '\n');
    devices_.assign(lines_.size(), Devices::None);
  }

  void add(llvm::StringRef slice, Devices devices) {
    std::size_t index = 0;
    for (const llvm::StringRef line : llvm::split(slice.rtrim(), '\n')) {
      if (!line.empty()) devices_[index] = std::min(devices_[index], devices);
      ++index;
    }
  }

  std::string onlyNeeded() const {
    std::string text;
    for (const auto [line, devices] : llvm::zip_equal(lines_, devices_))
      text += (devices == Devices::None ? "" : line.str()) + '\n';
    return text;
  }

  /// The whole source, with a conditional around each run of declarations that only some devices need.
  std::string guarded() const {
    std::string text;
    std::string between;  // Comments and blank lines, which go with what follows.
    Devices open = Devices::All;
    for (const auto [line, devices] : llvm::zip_equal(lines_, devices_)) {
      between += line.str() + '\n';
      // Conditionals stand only inside functions, and yet every slice has them.
      if (devices == Devices::None || line.starts_with("#if") || line.starts_with("#e")) continue;
      if (devices != open) {
        if (open != Devices::All) text += "#endif\n";
        if (devices == Devices::WithWarps) text += '\n' + std::string(targets::kIfWarpDevice) + '\n';
        if (devices == Devices::WithPtx) text += '\n' + std::string(targets::kIfPtxDevice) + '\n';
        if (devices != Devices::All) between.erase(0, between.find_first_not_of('\n'));
        open = devices;
      }
      text += std::exchange(between, {});
    }
    return text + (open == Devices::All ? "" : "#endif\n") + between;
  }

 private:
  llvm::SmallVector<llvm::StringRef> lines_;
  std::vector<Devices> devices_;
};

std::string kernelsOf(const pipeline::OpenClCode& code) {
  const SourceIndex plainIndex(code.source);
  const SourceIndex scheduledIndex(code.scheduledSource);
  NeededLines plain(code.source);
  NeededLines scheduled(code.scheduledSource);
  const auto add = [&](const std::string& entry, Devices devices) {
    const std::vector<std::string> slices = SourceIndex::slice(std::array{&plainIndex, &scheduledIndex}, entry);
    plain.add(slices[0], devices);
    scheduled.add(slices[1], devices);
  };
  plain.add(SourceIndex::slice(std::array{&plainIndex}, "").front(), Devices::All);  // Macros and pragmas.
  for (const format::Kernel& kernel : code.description.kernels) {
    add(kernel.entry, devicesFor(kernel));
    if (hasPortableScheduledForm(kernel)) add(kernel.scheduledEntry, Devices::All);
  }
  return plain.guarded() + '\n' + targets::kUnlessPtxDevice + '\n' + scheduled.onlyNeeded() + "#endif\n";
}

std::string supportFor(const std::string& code) {
  const std::string everything = "void cu_everything() {\n" + code + "\n}\n";
  const SourceIndex library(device::librarySource());
  const SourceIndex user(everything);
  return SourceIndex::slice(std::array{&library, &user}, "cu_everything").front();
}

/// A preprocessor line, or a token outside one.
struct Item {
  explicit Item(const Token& token) : text(token.text), words{token} {
    if (token.kind != Token::Kind::Directive) return;
    words = runtime::tokenize(text.substr(1));
    if (!words.empty()) directive = words[0].text;
    if (directive == "define" || directive == "undef") macro = words.at(1).text;
  }

  std::string_view text;
  std::vector<Token> words;
  std::string_view directive;  ///< Such as `ifdef`.
  std::string_view macro;      ///< What it defines or undefines.
};

void dropUnusedMacros(std::vector<Item>& items) {
  llvm::StringSet<> used;
  std::vector<std::string_view> pastedPrefixes;
  for (const Item& item : items) {
    for (const auto [index, word] : llvm::enumerate(item.words)) {
      if (word != item.macro) used.insert(word.text);
      if (index + 2 < item.words.size() && item.words[index + 1] == "#" && item.words[index + 2] == "#")
        pastedPrefixes.push_back(word.text);
    }
  }
  std::erase_if(items, [&](const Item& item) {
    return !item.macro.empty() && !used.contains(item.macro) &&
           llvm::none_of(pastedPrefixes, [&](std::string_view prefix) { return item.macro.starts_with(prefix); });
  });
}

/// Drops each empty last branch of a conditional, and the `#endif` of one that has none left.
void dropEmptyBranches(std::vector<Item>& items) {
  std::vector<Item> kept;
  for (Item& item : items) {
    if (item.directive == "endif") {
      while (kept.back().directive.starts_with("el")) kept.pop_back();
      if (kept.back().directive.starts_with("if")) {
        kept.pop_back();
        continue;
      }
    }
    kept.push_back(std::move(item));
  }
  items = std::move(kept);
}

std::string withoutIdleDirectives(std::string_view source) {
  const std::vector<Token> tokens = runtime::tokenize(source);
  std::vector<Item> items(tokens.begin(), tokens.end());
  for (std::size_t before = 0; before != items.size();) {
    before = items.size();
    dropUnusedMacros(items);
    dropEmptyBranches(items);
  }

  std::string text;
  const char* done = source.data();
  auto next = items.begin();
  for (const Token& token : tokens) {
    if (next != items.end() && next->text.data() == token.begin()) {
      ++next;
    } else {
      text.append(done, token.begin());
      done = token.end() + 1;  // With its line break.
    }
  }
  return text.append(done, source.data() + source.size());
}

std::string withSingleBlankLines(llvm::StringRef source) {
  std::string text;
  for (const llvm::StringRef line : llvm::split(source.rtrim(), '\n')) {
    if (!line.empty() || !text.ends_with("\n\n")) text += line.str() + '\n';
  }
  return text;
}

}  // namespace

Devices devicesFor(const format::Kernel& kernel) {
  if (llvm::is_contained(kernel.features, format::Feature::InlinePtx)) return Devices::WithPtx;
  if (kernel.scheduledEntry.empty()) return Devices::All;
  return kernel.suitsLockstep ? Devices::WithWarps : Devices::WithPtx;
}

bool hasPortableScheduledForm(const format::Kernel& kernel) {
  return !kernel.scheduledEntry.empty() && !llvm::is_contained(kernel.features, format::Feature::InlinePtx);
}

std::string excerptOf(const pipeline::OpenClCode& code) {
  const std::string kernels = kernelsOf(code);
  return withSingleBlankLines(withoutIdleDirectives("// The support library.\n" + supportFor(kernels) +
                                                    "\n// The translated code.\n\n" + kernels));
}

}  // namespace cu2cl::tools
