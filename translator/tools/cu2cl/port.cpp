#include "tools/cu2cl/port.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <atomic>
#include <set>

#include "tools/common/compilation.h"
#include "tools/common/embedding.h"
#include "tools/common/host_compiler.h"
#include "tools/common/installation.h"
#include "tools/common/language_options.h"
#include "tools/common/make_rule.h"
#include "tools/common/messages.h"
#include "tools/common/object_file.h"
#include "tools/cu2cl/build_file.h"
#include "tools/cu2cl/derived_files.h"
#include "tools/cu2cl/output_folder.h"
#include "tools/cu2cl/project_translation.h"

namespace cu2cl::tools {
namespace {

constexpr const char* kSharedHeaders = "cuda_headers";
constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

/// What one source adds to the port.
struct Part {
  PortSource build;
  Files files;
  std::vector<host::Header> rewrittenHeaders;
  std::vector<Path> headers;  ///< The full paths of the user's own.
};

Path commonDirectory(Path directory, const std::vector<Path>& paths) {
  for (const Path& path : paths) {
    while (!isWithin(path, directory)) directory = directory.parent_path();
  }
  return directory;
}

/// Only a compiler can tell which headers a C or C++ source reads, and whether it has a `main`.
void inspectPlainSource(const ProjectSource& source, Part& part) {
  const ScratchDirectory scratch;
  Arguments step = compileCommand(source.command, source.language);
  append(step, {"-w", "-O0", "-fno-lto", "-MMD", "-MT", "x", "-MF", scratch.path() / "rule", "-c", source.file, "-o",
                scratch.path() / "object"});
  runStep(source.command, step);
  part.build.definesMain = definesMain(scratch.path() / "object");
  const Arguments files = readMakeRule(readFile(scratch.path() / "rule"));
  for (const std::string& header : llvm::drop_begin(files)) part.headers.push_back(fullPath(header));
}

std::vector<Path> directoriesOf(const Arguments& searchPath, const std::vector<Path>& headers) {
  std::vector<Path> used;
  for (const std::string& option : searchPath) {
    const Path directory = fullPath(SearchDirectory(option).path);
    if (llvm::any_of(headers, [&](const Path& header) { return isWithin(header, directory); })) {
      used.push_back(directory);
    }
  }
  return used;
}

bool isSystemDirectory(const SearchDirectory& directory) {
  return directory.flag == "-isystem" || directory.flag == "-idirafter";
}

/// Sources share one copy of their headers, unless one of them needs a different text under the same name.
void addRewrittenHeaders(const Part& part, Files& files) {
  if (part.rewrittenHeaders.empty()) return;
  const auto sharedName = [](const host::Header& header) { return kSharedHeaders / Path(header.path).filename(); };
  const bool canShare = llvm::all_of(part.rewrittenHeaders, [&](const host::Header& header) {
    return !files.contains(sharedName(header)) || files.at(sharedName(header)) == header.text;
  });
  const Path directory = part.build.file.parent_path();
  for (const host::Header& header : part.rewrittenHeaders) {
    files[canShare ? sharedName(header) : directory / header.path] = header.text;
  }
  if (!canShare) return;
  const auto includeFrom = [](const Path& folder) { return "#include \"" + folder.string() + '/'; };
  std::string& source = files.at(part.build.file);
  source = llvm::join(llvm::split(source, includeFrom(Path(part.rewrittenHeaders.front().path).parent_path())),
                      includeFrom(Path(kSharedHeaders).lexically_relative(directory)));
}

void addModule(const pipeline::OpenClCode& device, Part& part) {
  const Path& host = part.build.file;
  part.build.hasModule = true;
  part.files[Path(host).replace_extension(".cl")] = device.source;
  part.files.merge(derivedFiles(device, host.parent_path() / kDerivedFolder / host.stem()));
}

class Port {
 public:
  explicit Port(const Project& project) : project_(project), parts_(project.sources.size()) {
    forEachSource(project, [&](size_t index) {
      if (!isCuda(index)) inspectPlainSource(project.sources[index], parts_[index]);
    });
    chooseRoot();
    chooseNames();
    forEachSource(project, [&](size_t index) {
      describeBuild(project.sources[index], parts_[index].build);
      if (!isCuda(index)) copySource(project.sources[index], parts_[index]);
    });
    translateSources();
  }

  Arguments write(const Path& folder, bool force) const {
    Files files;
    std::vector<Path> inputs;
    std::vector<PortSource> sources;
    for (const ProjectSource& source : project_.sources) inputs.emplace_back(source.file);
    for (const Part& part : llvm::concat<const Part>(parts_, links_)) {
      files.insert(part.files.begin(), part.files.end());
      llvm::append_range(inputs, part.headers);
      sources.push_back(part.build);
    }
    for (const Part& part : parts_) addRewrittenHeaders(part, files);
    const BuildFile build = writeBuildFile(name(), sources, linkInputs());
    files["CMakeLists.txt"] = build.text;
    writeFolder(folder, files, inputs, force);
    return build.products;
  }

 private:
  bool isCuda(size_t index) const { return project_.sources[index].language == Language::Cuda; }
  Path inPort(const Path& path) const { return fullPath(path).lexically_relative(root_); }

  /// C and C++ sources are copied as they are, so the port mirrors the tree in which they find their headers.
  void chooseRoot() {
    root_ = fullPath(project_.sources.front().file).parent_path();
    for (const auto& [source, part] : llvm::zip(project_.sources, parts_)) {
      root_ = commonDirectory(root_, {fullPath(source.file)});
      root_ = commonDirectory(root_, part.headers);
      root_ = commonDirectory(root_,
                              directoriesOf(LanguageOptions(source.command, source.language).searchPath, part.headers));
    }
  }

  /// `a.cu` gives `a.cpp`, unless another file needs that name.
  void chooseNames() {
    for (const Part& part : parts_) {
      for (const Path& header : part.headers) taken_.insert(inPort(header));
    }
    for (const bool cuda : {false, true}) {
      for (size_t index = 0; index < parts_.size(); ++index) {
        if (isCuda(index) == cuda)
          parts_[index].build.file = claim(inPort(project_.sources[index].file), project_.sources[index].language);
      }
    }
  }

  Path claim(const Path& original, Language language) {
    Path directory = original.parent_path();
    if (language == Language::Cuda) {
      directory.clear();
      for (const Path& step : original.parent_path()) directory /= plainName(step);
    }
    const std::string suffix = language == Language::C ? ".c" : ".cpp";
    const std::string whole = plainName(original.filename());
    Path name = directory / (plainName(original.stem()) + suffix);
    for (int count = 1; !taken_.insert(name).second; ++count) {
      name = directory / (whole + (count > 1 ? '-' + std::to_string(count) : "") + suffix);
    }
    return name;
  }

  static void describeBuild(const ProjectSource& source, PortSource& build) {
    const LanguageOptions options(source.command, source.language);
    build.language = source.language;
    build.standard = options.standard;
    build.openMp = options.openMp;
    build.options = options.dialect;
    append(build.options, options.semantics);
    if (source.language == Language::C && !options.standard.empty())
      build.options.push_back("-std=" + options.standard);
    for (const std::string& option : options.searchPath) {
      const SearchDirectory directory(option);
      if (isSystemDirectory(directory))
        build.options.push_back(std::string(directory.flag) + fullPath(directory.path).string());
    }
  }

  static host::HostOptions hostOptions(const Part& part) {
    return hostOptionsFor(part.build.file.stem(), /*selfContained=*/true);
  }

  void translateSources() {
    const std::vector<Translation> translations = translateProject(
        project_, [&](size_t index) { return hostOptions(parts_[index]); },
        [&](size_t index) { showProgress(project_.sources[index]); });
    report(translations);
    std::vector<size_t> mains;
    for (auto [index, part] : llvm::enumerate(parts_)) {
      if (isCuda(index)) addHostCode(project_.sources[index], translations[index], part);
      if (part.build.definesMain) mains.push_back(index);
    }
    std::vector<bool> isLinked(parts_.size());
    for (const LinkedProgram& program : linkPrograms(project_, translations, mains)) {
      addLink(program);
      for (const size_t index : program.sources) isLinked[index] = true;
    }
    for (auto [index, part] : llvm::enumerate(parts_)) {
      if (isLinked[index]) {
        part.files[part.build.file.parent_path() / hostOptions(part).moduleFile] =
            kLinkHeader + ("CU2CL_LINKED_MODULE(" + hook() + ")\n");
      } else if (isCuda(index)) {
        addModule(translations[index].device, part);
      }
    }
  }

  /// The function that gives a program's linked module. Another port in the same program has another.
  std::string hook() const {
    std::string names = name();
    for (const Part& part : parts_) names += part.build.file;
    return "cu2cl_linked_module_" + llvm::utohexstr(llvm::xxh3_64bits(names), /*LowerCase=*/true);
  }

  void addLink(const LinkedProgram& program) {
    report(program.result.diagnostics, program.result.succeeded);
    Part& part = links_.emplace_back();
    if (program.main) part.build.program = parts_[*program.main].build.file;
    const Path base = program.main ? Path(part.build.program).replace_extension() : Path(name());
    part.build.file = claim(base.string() + ".linked.cu", Language::Cuda);
    part.build.standard = parts_[program.sources.front()].build.standard;
    part.files[part.build.file] = "// Holds the device code of the sources that use each other's.\n" +
                                  std::string(kLinkHeader) + "\n#include \"" + hostOptions(part).moduleFile +
                                  "\"\nCU2CL_HOOK(" + hook() + ")\n";
    addModule(program.result.code, part);
  }

  static void addHostCode(const ProjectSource& source, const Translation& translation, Part& part) {
    part.files[part.build.file] =
        "#define CU2CL_PORT\n" + macroDirectives(hostMacros(source.command, Language::Cuda)) + translation.host.source;
    part.rewrittenHeaders = translation.host.headers;
    part.headers.assign(translation.host.userHeaders.begin(), translation.host.userHeaders.end());
    part.build.definesMain = translation.host.definesMain;
    if (translation.usesThrust1) part.build.includeDirectories.push_back(Installation::locate().thrust1());
    if (translation.host.needsCxx14 && part.build.standard.ends_with("++11")) part.build.standard = "c++14";
  }

  void copySource(const ProjectSource& source, Part& part) {
    const LanguageOptions options(source.command, source.language);
    for (const Path& header : part.headers) part.files[inPort(header)] = readFile(header);
    for (const Path& directory : directoriesOf(options.searchPath, part.headers)) {
      part.build.includeDirectories.push_back(inPort(directory));
    }
    std::string prologue = macroDirectives(options.macros);
    for (const std::string& header : options.preincludes) {
      const Path name = exists(Path(header)) ? fullPath(header).lexically_relative(fullPath(source.file).parent_path())
                                             : Path(header);
      prologue += "#include \"" + name.string() + "\"\n";
    }
    std::string text = readFile(source.file);
    if (!prologue.empty())
      text.replace(0, text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0, prologue + "#line 1\n");
    part.files[part.build.file] = text;
    showProgress(source);
  }

  void showProgress(const ProjectSource& source) {
    if (parts_.size() == 1) return;
    llvm::errs() << '[' + std::to_string(++done_) + '/' + std::to_string(parts_.size()) + "] " + source.file + '\n';
  }

  std::string name() const {
    const std::string name = plainName(parts_.size() == 1 ? parts_.front().build.file.stem() : root_.filename());
    return name.empty() ? "port" : name;
  }

  Arguments linkInputs() const {
    Arguments inputs;
    for (const Input& input : project_.command.inputs) {
      if (project_.command.languageOfInput(input) != Language::None) continue;
      if (input.text == "-lcudart" || namesLibraryOfOurs(input.text)) continue;  // Every port has them.
      if (input.isFile) {
        inputs.push_back(fullPath(input.text));
      } else {
        inputs.push_back(input.text.starts_with("-L") ? "-L" + fullPath(input.text.substr(2)).string() : input.text);
      }
    }
    return inputs;
  }

  const Project& project_;
  std::vector<Part> parts_;
  std::vector<Part> links_;  ///< The device links, which no source stands for.
  std::set<Path> taken_;
  Path root_;  ///< The user's directory that the port's top mirrors.
  std::atomic<size_t> done_ = 0;
};

}  // namespace

Arguments writePort(const Project& project, const Path& folder, bool force) {
  return Port(project).write(folder, force);
}

}  // namespace cu2cl::tools
