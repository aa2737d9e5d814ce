#include "parse/host_macros.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cu2cl::parse {
namespace {

using clang::IdentifierInfo;
using clang::MacroInfo;
using llvm::StringRef;

/// The host's macros are read under other names, so that Clang's stay beside them.
constexpr llvm::StringLiteral kPrefix = "__cu2cl_host_";

/// Programs tell Clang by these, but `-dM` does not list them. The probe defines a marker for each that the host lacks.
constexpr llvm::StringLiteral kOperators[] = {"__has_feature",   "__has_extension",   "__has_warning",
                                              "__is_identifier", "__building_module", "__has_declspec_attribute",
                                              "__has_embed",     "__is_target_arch",  "__has_constexpr_builtin"};
constexpr llvm::StringLiteral kLacks = "lacks";

/// Clang's own headers define macros in terms of these, and the host's may name types that Clang lacks.
bool describesTypes(StringRef name) {
  static const llvm::Regex kPattern(
      "^__(B?FLT|L?DBL|DEC|STDCPP_B?FLOAT|CLANG_ATOMIC)|_(WIDTH|MAXWIDTH|C_SUFFIX|FMT.|TYPE|MAX)__$");
  return kPattern.match(name);
}

/// Those of the C and C++ libraries and of the compilers, which may use whatever the compiler that they see has.
bool isToolchainHeader(StringRef path, StringRef resourceDirectory) {
  static const llvm::Regex kPattern(
      "/include/([^/]+/)?c\\+\\+/|/lib(64)?/gcc/|/usr/include/([^/]+-linux-[^/]+/)?((bits|gnu|sys|linux|asm)/.*|[^/"
      "]+)$");
  return path.starts_with(resourceDirectory) || kPattern.match(path);
}

class MacroSwitch : public clang::PPCallbacks {
 public:
  explicit MacroSwitch(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID previous, clang::SourceLocation) override {
    if (!hasCompared_ && previous.isValid() && previous == preprocessor_.getPredefinesFileID()) compare();
    const clang::SourceManager& manager = preprocessor_.getSourceManager();
    const clang::OptionalFileEntryRef entry = manager.getFileEntryRefForID(file);
    if (!hasCompared_ || !entry) return;
    const bool isSystem = clang::SrcMgr::isSystem(manager.getFileCharacteristic(manager.getLocForStartOfFile(file)));
    const StringRef resources = preprocessor_.getHeaderSearchInfo().getHeaderSearchOpts().ResourceDir;
    const bool wantsHosts = !isSystem || !isToolchainHeader(entry->getName(), resources);
    if (std::exchange(showsHosts_, wantsHosts) != wantsHosts) exchange(manager.getLocForStartOfFile(file));
  }

 private:
  /// Null stands for no definition.
  struct Difference {
    IdentifierInfo* name;
    MacroInfo* hidden;
  };

  MacroInfo* hostsDefinition(const llvm::Twine& name) const {
    return preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo((kPrefix + name).str()));
  }

  void compare() {
    hasCompared_ = true;
    std::vector<StringRef> names;
    for (const auto& [identifier, state] : preprocessor_.macros()) names.push_back(identifier->getName());
    for (StringRef name : names) {
      const bool isHosts = name.consume_front(kPrefix);
      if (describesTypes(name) || name.starts_with(kLacks)) continue;
      IdentifierInfo* identifier = preprocessor_.getIdentifierInfo(name);
      MacroInfo* hosts = hostsDefinition(name);
      const MacroInfo* clangs = preprocessor_.getMacroInfo(identifier);
      if (isHosts ? differ(*hosts, clangs) : hosts == nullptr && isClangsOwn(name, clangs))
        differences_.push_back({identifier, hosts});
    }
  }

  bool differ(const MacroInfo& hosts, const MacroInfo* clangs) const {
    if (clangs == nullptr) return true;
    return !clangs->isBuiltinMacro() && !clangs->isIdenticalTo(hosts, preprocessor_, /*Syntactically=*/true);
  }

  /// What only our command line defines, such as `__CUDA_ARCH__`, is for everyone.
  bool isClangsOwn(StringRef name, const MacroInfo* macro) const {
    if (macro == nullptr) return false;
    if (macro->isBuiltinMacro()) return hostsDefinition(kLacks + name) != nullptr;
    return preprocessor_.getSourceManager().isWrittenInBuiltinFile(macro->getDefinitionLoc());
  }

  /// Each side gets back what it had, with any change that it has made itself.
  void exchange(clang::SourceLocation location) {
    for (auto& [name, hidden] : differences_) {
      MacroInfo* shown = preprocessor_.getMacroInfo(name);
      if (hidden != nullptr) {
        preprocessor_.appendDefMacroDirective(name, hidden, location);
      } else if (shown != nullptr) {
        auto* removal = new (preprocessor_.getPreprocessorAllocator()) clang::UndefMacroDirective(location);
        preprocessor_.appendMacroDirective(name, removal);
      }
      hidden = shown;
    }
  }

  clang::Preprocessor& preprocessor_;
  std::vector<Difference> differences_;
  bool hasCompared_ = false;
  bool showsHosts_ = false;
};

}  // namespace

std::string hostMacroProbe() {
  std::string probe;
  for (const StringRef name : kOperators)
    probe += ("#ifndef " + name + "\n#define " + kLacks + name + "\n#endif\n").str();
  return probe;
}

void showHostMacros(clang::Preprocessor& preprocessor, StringRef definitions) {
  if (definitions.empty()) return;
  std::string renamed;
  for (StringRef line : llvm::split(definitions, '\n')) {
    if (line.consume_front("#define ")) renamed += ("#define " + kPrefix + line + "\n").str();
  }
  preprocessor.setPredefines(renamed + preprocessor.getPredefines());
  preprocessor.addPPCallbacks(std::make_unique<MacroSwitch>(preprocessor));
}

}  // namespace cu2cl::parse
