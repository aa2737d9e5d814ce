#include "tools/cu2cl/build_file.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <algorithm>
#include <map>
#include <set>

#include "tools/common/failure.h"
#include "tools/common/installation.h"

namespace cu2cl::tools {
namespace {

using Sources = std::vector<const PortSource*>;

constexpr const char* kPreamble = R"(# Written by cu2cl. To build: cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)
project({0} LANGUAGES {1})

# On another machine, name cu2cl's directory with -DCMAKE_PREFIX_PATH.
find_package(cu2cl {2} REQUIRED PATHS {3})

set(CMAKE_CXX_STANDARD {4})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Not the Release type, whose NDEBUG would remove assertions.
if(NOT CMAKE_BUILD_TYPE AND NOT MSVC)
  add_compile_options(-O2)
endif()
)";

/// One argument that CMake takes as it is.
std::string argument(llvm::StringRef text) {
  if (text.contains(';') || text.contains("$<")) {
    throw Failure("CMake cannot take '" + text.str() + "', because it holds `;` or `$<`");
  }
  const auto plain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("+,-./:=_").contains(c); };
  if (!text.empty() && llvm::all_of(text, plain)) return text.str();
  std::string quoted = "\"";
  for (const char c : text) {
    if (llvm::StringRef("\\\"$").contains(c)) quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string call(const std::string& start, const Arguments& arguments) {
  if (arguments.empty()) return {};
  const std::string separator = arguments.size() > 3 ? "\n  " : " ";
  return start + separator + llvm::join(llvm::map_range(arguments, argument), separator) + ")\n";
}

std::string newestCxxStandard(const std::vector<PortSource>& sources) {
  static const std::map<std::string, int> kYears = {{"98", 11}, {"03", 11}, {"0x", 11}, {"11", 11}, {"1y", 14},
                                                    {"14", 14}, {"2a", 20}, {"20", 20}, {"2b", 23}, {"23", 23}};
  int newest = 11;
  for (const PortSource& source : sources) {
    if (source.language == Language::C) continue;
    const auto year = kYears.find(llvm::StringRef(source.standard).take_back(2).str());
    newest = std::max(newest, year == kYears.end() ? 17 : year->second);
  }
  return std::to_string(newest);
}

std::string sourceProperties(const PortSource& source) {
  const std::string start = "set_property(SOURCE " + argument(source.file.string()) + " APPEND PROPERTY ";
  std::string text = call(start + "COMPILE_OPTIONS", source.options);
  for (const Path& directory : source.includeDirectories) {
    const std::string root = directory.is_absolute() ? "" : "${CMAKE_CURRENT_SOURCE_DIR}/";
    const std::string path = argument(directory.string());
    text += start + "INCLUDE_DIRECTORIES \"" + root + (path.starts_with('"') ? path.substr(1) : path + '"') + ")\n";
  }
  return text;
}

class Writer {
 public:
  Writer(const std::string& name, const std::vector<PortSource>& sources, const Arguments& linkInputs) {
    const bool hasC = std::ranges::count(sources, Language::C, &PortSource::language) > 0;
    file_.text = llvm::formatv(kPreamble, name, hasC ? "C CXX" : "CXX", CU2CL_VERSION,
                               argument(Installation::locate().prefix.string()), newestCxxStandard(sources));
    const auto isStrict = [](const PortSource& source) { return source.standard.starts_with("c++"); };
    if (std::ranges::any_of(sources, isStrict)) file_.text += "set(CMAKE_CXX_EXTENSIONS OFF)\n";
    libraries_ = {"cu2cl::libraries", "cu2cl::cudart_static"};
    if (std::ranges::any_of(sources, &PortSource::openMp)) {
      file_.text += "find_package(OpenMP REQUIRED)\n";
      libraries_.emplace_back("OpenMP::OpenMP_CXX");
      if (hasC) libraries_.emplace_back("OpenMP::OpenMP_C");
    }
    for (const std::string& input : linkInputs) {
      if (input.starts_with("-L")) {
        file_.text += call("link_directories(", {input.substr(2)});
      } else {
        libraries_.push_back(input);
      }
    }
  }

  void addProgram(const std::string& name, const Sources& sources) {
    const std::string target = claim(name);
    addTarget("add_executable(" + target + ")", target, sources);
    file_.products.push_back(target);
  }

  /// Later targets link it.
  std::string addLibrary(const std::string& name, const Sources& sources) {
    const std::string target = claim(name);
    addTarget("add_library(" + target + " STATIC)", target, sources);
    libraries_ = {target};
    return "lib" + target + ".a";
  }

  BuildFile& file() { return file_; }

 private:
  std::string claim(const std::string& wanted) {
    std::string name = wanted;
    for (int count = 2; !taken_.insert(name).second; ++count) name = wanted + '_' + std::to_string(count);
    return name;
  }

  void addTarget(const std::string& declaration, const std::string& target, const Sources& sources) {
    Arguments translated;
    Arguments plain;
    std::string properties;
    for (const PortSource* source : sources) {
      (source->hasModule ? translated : plain).push_back(source->file);
      properties += sourceProperties(*source);
    }
    file_.text += '\n' + declaration + '\n' + call("cu2cl_target_translated_sources(" + target, translated) +
                  call("target_sources(" + target + " PRIVATE", plain) + properties +
                  call("target_link_libraries(" + target + " PUBLIC", libraries_);
  }

  BuildFile file_;
  Arguments libraries_;
  /// Begins with the names that CMake keeps for itself.
  std::set<std::string> taken_ = {"all",        "clean",         "depend",  "help",      "install",  "preinstall",
                                  "edit_cache", "rebuild_cache", "debug",   "optimized", "general",  "Makefile",
                                  "CMakeFiles", "cu2cl_modules", "PRIVATE", "PUBLIC",    "INTERFACE"};
};

/// Its file's name, with the directories if another program has that name too.
std::string programName(const PortSource& source, const Sources& programs) {
  const auto isNamesake = [&](const PortSource* other) { return other->file.stem() == source.file.stem(); };
  return plainName(llvm::count_if(programs, isNamesake) > 1 ? Path(source.file).replace_extension()
                                                            : source.file.stem());
}

}  // namespace

BuildFile writeBuildFile(const std::string& name, const std::vector<PortSource>& sources, const Arguments& linkInputs) {
  Sources programs;
  Sources others;
  for (const PortSource& source : sources) {
    if (source.program.empty()) (source.definesMain ? programs : others).push_back(&source);
  }

  Writer writer(name, sources, linkInputs);
  if (programs.empty()) {
    writer.file().products = {writer.addLibrary(name, others)};
  } else if (programs.size() == 1) {
    const auto all = llvm::make_pointer_range(sources);
    writer.addProgram(programName(*programs.front(), programs), {all.begin(), all.end()});
  } else {
    if (!others.empty()) writer.addLibrary(name + "_common", others);
    for (const PortSource* program : programs) {
      Sources own = {program};
      for (const PortSource& source : sources) {
        if (source.program == program->file) own.push_back(&source);
      }
      writer.addProgram(programName(*program, programs), own);
    }
  }
  return writer.file();
}

}  // namespace cu2cl::tools
