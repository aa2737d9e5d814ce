#include "tools/common/language_options.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <array>

#include "tools/common/installation.h"

namespace cu2cl::tools {
namespace {

constexpr std::array<std::string_view, 4> kSearchFlags = {"-I", "-isystem", "-iquote", "-idirafter"};
constexpr std::array<std::string_view, 3> kOtherFlagsWithValues = {"-D", "-U", "-include"};
constexpr std::string_view kDefaultStandard = "gnu++17";

/// They change types, layouts or predefined macros, and Clang spells them as GCC does.
bool changesDialect(llvm::StringRef option) {
  static const llvm::Regex kPattern(
      "^-(f(no-)?((un)?signed-char|exceptions|rtti|short-enums|short-wchar|char8_t|ms-extensions|operator-names)|"
      "fpack-struct.*|f(template|constexpr)-depth=.*|march=.*|m(no-)?(s?sse[0-9.]+|avx[0-9a-z]*|fma|f16c|bmi2?|popcnt)|"
      "pthread|stdlib=.*|-sysroot=.*|-gcc-toolchain=.*|w)$");
  return kPattern.match(option);
}

bool changesSemantics(llvm::StringRef option) {
  static const llvm::Regex kPattern(
      "^-f((no-)?([a-z-]+-math|finite-math-only|unsafe-math-optimizations|math-errno|signed-zeros|"
      "signaling-nans|cx-limited-range|float-store|single-precision-constant|wrapv|trapv|strict-aliasing|"
      "strict-overflow|delete-null-pointer-checks|inline)|fp-contract=.*|excess-precision=.*)$");
  return kPattern.match(option);
}

bool isSearchOption(std::string_view option) {
  return std::ranges::any_of(kSearchFlags, [&](std::string_view flag) { return option.starts_with(flag); });
}

/// Ours is always searched, as a system directory. The CUDA toolkit's must never be.
bool isToolkitDirectory(const Path& directory) {
  std::error_code ignored;
  return std::filesystem::exists(directory / "cu2cl/registration.h", ignored) ||
         std::filesystem::exists(directory / "crt/host_config.h", ignored);
}

/// Turns `-I dir` into `-Idir`.
Arguments joinValues(const Arguments& options) {
  Arguments joined;
  for (const std::string& option : options) {
    const bool isValue = !joined.empty() && (llvm::is_contained(kSearchFlags, joined.back()) ||
                                             llvm::is_contained(kOtherFlagsWithValues, joined.back()));
    (isValue ? joined.back() : joined.emplace_back()) += option;
  }
  return joined;
}

/// nvcc tells C and C++ sources its version too, but not that they are CUDA.
bool isForEveryLanguage(llvm::StringRef macro) {
  return macro.starts_with("__NVCC__") || macro.starts_with("__CUDACC_VER_");
}

}  // namespace

LanguageOptions::LanguageOptions(const NvccCommand& command, Language language) {
  if (language == Language::Cuda) {
    macros = command.cudaMacros;
    if (command.relocatable) macros.emplace_back("-D__CUDACC_RDC__");
    if (command.fastMath) macros.emplace_back("-D__USE_FAST_MATH__");
    standard = kDefaultStandard;
  }
  Arguments options = command.preprocessorOptions;
  append(options, joinValues(command.hostOptions));
  if (!command.standard.empty()) options.push_back("-std=" + command.standard);

  for (llvm::StringRef option : options) {
    if (option.starts_with("-D") || option.starts_with("-U")) {
      macros.emplace_back(option);
    } else if (isSearchOption(option)) {
      if (!isToolkitDirectory(SearchDirectory(option).path)) searchPath.emplace_back(option);
    } else if (option.consume_front("-include")) {
      preincludes.emplace_back(option);
    } else if (option.consume_front("-std=")) {
      if (option.contains("++") != (language == Language::C)) standard = option;
    } else {
      openMp |= option.split('=').first == "-fopenmp";
      (changesDialect(option) ? dialect : rest).emplace_back(option);
      if (changesSemantics(option)) semantics.emplace_back(option);
    }
  }
  // Our device headers and the rewritten host code need C++11.
  if (language == Language::Cuda && (standard.ends_with("++98") || standard.ends_with("++03"))) standard = "gnu++11";
}

parse::Options parseOptions(const NvccCommand& command, const std::string& file) {
  const LanguageOptions language(command, Language::Cuda);
  Arguments arguments = language.macros;
  append(arguments, language.searchPath);
  append(arguments, language.dialect);
  for (const std::string& header : language.preincludes) append(arguments, {"-include", header});
  arguments.push_back("-std=" + language.standard);
  if (language.openMp) arguments.emplace_back("-D_OPENMP=201511");
  return {file, arguments, Installation::locate().headers(), command.architecture()};
}

Arguments hostMacros(const NvccCommand& command, Language language) {
  Arguments macros;
  for (const std::string& macro : parse::compilerMacros(parseOptions(command, {}))) {
    if (language == Language::Cuda || isForEveryLanguage(macro)) macros.push_back("-D" + macro);
  }
  append(macros, LanguageOptions(command, language).macros);
  return macros;
}

std::string macroDirectives(const Arguments& macros) {
  std::string text;
  for (llvm::StringRef macro : macros) {
    if (macro.consume_front("-U")) {
      text += "#undef " + macro.str() + '\n';
      continue;
    }
    // As for a compiler, the definition ends with its first line.
    const auto [name, value] = macro.drop_front(2).split('\n').first.split('=');
    text += "#define " + name.str() + ' ' + (macro.contains('=') ? value.str() : "1");
    text += value.ends_with("\\") ? "/**/\n" : "\n";
  }
  return text;
}

SearchDirectory::SearchDirectory(std::string_view option)
    : flag(*std::ranges::find_if(kSearchFlags, [&](std::string_view name) { return option.starts_with(name); })),
      path(option.substr(flag.size())) {}

}  // namespace cu2cl::tools
