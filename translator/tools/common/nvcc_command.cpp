#include "tools/common/nvcc_command.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <deque>

#include "parse/parse.h"
#include "tools/common/failure.h"
#include "tools/common/nvcc_options.h"

namespace cu2cl::tools {
namespace {

using Takes = NvccOption::Takes;

/// The least that a device which runs no PTX reports.
constexpr unsigned kNativeArchitecture = 800;
/// Code written for later ones leans on instructions that only those GPUs have.
constexpr unsigned kNewestPortableArchitecture = 900;
constexpr unsigned kOptionsFileLimit = 1000;

constexpr NvccOption kOptionsFile{"options-file", "optf", Takes::List, nullptr, "read more options from this file"};

struct Match {
  const NvccOption* option;
  std::optional<std::string> value;  ///< If it is in the same word.
};

std::optional<Match> matchName(const NvccOption& option, llvm::StringRef word) {
  const auto [name, value] = word.ltrim('-').split('=');
  if (name != llvm::StringRef(option.longName) && name != llvm::StringRef(option.shortName)) return {};
  return word.contains('=') ? Match{&option, value.str()} : Match{&option, {}};
}

std::optional<Match> matchJoined(const NvccOption& option, llvm::StringRef word) {
  if (!option.joins || !word.consume_front("-") || !word.consume_front(option.shortName)) return {};
  return Match{&option, word.str()};
}

/// Whole names come first, so that `-lineinfo` is not a library.
std::optional<Match> findOption(llvm::StringRef word) {
  for (const auto matcher : {matchName, matchJoined}) {
    for (const auto table : {activeNvccOptions(), ignoredNvccOptions(), refusedNvccOptions(), {&kOptionsFile, 1}}) {
      for (const NvccOption& option : table) {
        if (auto match = matcher(option, word)) return match;
      }
    }
  }
  return {};
}

/// Commas separate items, unless they are escaped, quoted or in parentheses.
Arguments splitList(llvm::StringRef list) {
  Arguments items(1);
  bool quoted = false;
  int depth = 0;
  for (; !list.empty(); list = list.drop_front()) {
    const bool escaped = list.starts_with("\\,");
    if (escaped) list = list.drop_front();
    const char c = list.front();
    if (c == '"') quoted = !quoted;
    if (!quoted) depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (c == ',' && !escaped && !quoted && depth <= 0) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  std::erase(items, "");
  return items;
}

/// nvcc hands its words to a shell, so builds may quote a path once more.
std::string unquote(const std::string& value) {
  const bool quoted = value.size() > 1 && value.front() == '"' && value.find('"', 1) == value.size() - 1;
  return quoted ? value.substr(1, value.size() - 2) : value;
}

class Reader {
 public:
  explicit Reader(const Arguments& arguments) : words_(arguments.begin(), arguments.end()) {
    command_.words = arguments;
  }

  NvccCommand read() && {
    while (!words_.empty()) readWord(take());
    if (!unknown_.empty() && !command_.forwardUnknown) {
      throw Failure("unknown option '" + unknown_ + "'; pass the host compiler's options with -Xcompiler");
    }
    return std::move(command_);
  }

 private:
  std::string take() {
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
  }

  void readWord(const std::string& word) {
    if (word.empty()) return;
    if (word.front() == '@') return insertFile(word.substr(1));
    if (word.front() != '-') return command_.inputs.push_back({word});
    const std::optional<Match> match = findOption(word);
    if (!match || (match->value && match->option->takes == Takes::Nothing)) return forward(word);
    try {
      apply(*match);
    } catch (const Failure& failure) {
      throw Failure("option '" + word + "': " + failure.what());
    }
  }

  void forward(const std::string& word) {
    if (unknown_.empty()) unknown_ = word;
    if (word.starts_with("-Wl,")) return command_.inputs.push_back({word, false});
    command_.hostOptions.push_back(word);
  }

  void apply(const Match& match) {
    const NvccOption& option = *match.option;
    if (llvm::is_contained(llvm::make_pointer_range(refusedNvccOptions()), &option)) {
      throw Failure("not supported: " + std::string(option.help));
    }
    for (const std::string& value : valuesOf(match)) {
      if (&option == &kOptionsFile) insertFile(value);
      if (option.action != nullptr) option.action(command_, value);
    }
  }

  Arguments valuesOf(const Match& match) {
    if (match.option->takes == Takes::Nothing) return {""};
    if (!match.value && words_.empty()) throw Failure("a value is missing");
    const std::string value = match.value ? *match.value : take();
    Arguments values = match.option->takes == Takes::List ? splitList(value) : Arguments{value};
    std::ranges::transform(values, values.begin(), unquote);
    return values;
  }

  void insertFile(const std::string& file) {
    if (++filesRead_ > kOptionsFileLimit) throw Failure("the options file '" + file + "' includes itself");
    const Arguments words = splitWords(readFile(file));
    words_.insert(words_.begin(), words.begin(), words.end());
  }

  std::deque<std::string> words_;
  NvccCommand command_;
  std::string unknown_;  ///< The first option that is not nvcc's.
  unsigned filesRead_ = 0;
};

std::string describe(const NvccOption& option) {
  std::string names = "-" + std::string(option.shortName);
  if (option.longName != option.shortName) names.append(", --").append(option.longName);
  if (option.takes != Takes::Nothing) names += option.takes == Takes::List ? " VALUE,..." : " VALUE";
  return llvm::formatv("  {0,-44} {1}\n", names, option.help);
}

}  // namespace

Language languageOf(const Path& file) {
  return llvm::StringSwitch<Language>(file.extension().native())
      .Case(".cu", Language::Cuda)
      .Cases(".cpp", ".cc", ".cxx", ".C", ".c++", ".ii", Language::Cxx)
      .Case(".c", Language::C)
      .Default(Language::None);
}

bool isBinary(const std::string& file) { return llvm::Regex(R"(\.(o|obj|a|lib|so(\.[0-9]+)*)$)").match(file); }

Language NvccCommand::languageOfInput(const Input& input) const {
  if (!input.isFile) return Language::None;
  return language && !isBinary(input.text) ? *language : languageOf(input.text);
}

unsigned NvccCommand::architecture() const {
  if (architectures.empty()) return parse::Options().architecture;
  std::vector<unsigned> sorted = architectures;
  std::ranges::sort(sorted);
  const auto tooNew = std::ranges::upper_bound(sorted, kNewestPortableArchitecture);
  return tooNew == sorted.begin() ? *tooNew : *std::prev(tooNew);
}

NvccCommand parseNvccCommand(const Arguments& arguments) { return Reader(arguments).read(); }

unsigned parseArchitecture(const std::string& name) {
  if (name == "native") return kNativeArchitecture;
  if (name == "all" || name == "all-major") return kNewestPortableArchitecture;
  llvm::SmallVector<llvm::StringRef> match;
  if (!llvm::Regex("^(sm|compute|lto)_([1-9][0-9]{1,2})[af]?$").match(name, &match)) {
    throw Failure("'" + name + "' is not an architecture such as sm_80");
  }
  return std::stoul(match[2].str()) * 10;
}

std::string describeNvccOptions() {
  std::string text;
  for (const NvccOption& option : activeNvccOptions()) text += describe(option);
  text += describe(kOptionsFile) + "\nAccepted, with no effect:\n";
  for (const NvccOption& option : ignoredNvccOptions()) text += llvm::StringRef(describe(option)).rtrim().str() + '\n';
  text += "\nRefused:\n";
  for (const NvccOption& option : refusedNvccOptions()) text += describe(option);
  return text;
}

}  // namespace cu2cl::tools
