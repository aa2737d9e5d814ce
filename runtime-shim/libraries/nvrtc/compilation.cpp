#include "nvrtc/compilation.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "format/image.h"
#include "os/process.h"

namespace cu2cl::nvrtc {
namespace {

using Path = std::filesystem::path;

/// The program may change its directory later, and the loader may know this library by a relative name.
const Path kLibrary = os::fileHolding(reinterpret_cast<const void*>(compile));

struct Scratch {
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  Path path = os::makeTemporaryDirectory();
};

void writeFile(const Path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
    throw std::runtime_error("cannot write " + path.string());
}

std::string readFile(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator(file), {}};
}

/// The text, with its messages and `__FILE__` under the name that the program knows.
std::string named(const std::string& name, std::string_view text) {
  std::string literal;
  for (const char c : name)
    literal += c == '\n' || c == '\r' ? " " : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  return "#line 1 \"" + literal + "\"\n" + std::string(text) + "\n\n";
}

/// Gives the directory to search, which lies so deep that no `..` in a name leads out of `root`.
Path writeHeaders(const std::map<std::string, std::string>& headers, const Path& root) {
  std::ptrdiff_t depth = 0;
  for (const auto& [name, text] : headers) depth = std::max(depth, std::ranges::count(Path(name), ".."));
  Path directory = root;
  for (; depth > 0; --depth) directory /= "d";
  std::filesystem::create_directories(directory);
  for (const auto& [name, text] : headers) {
    // One with an absolute name is read from there.
    if (Path(name).is_relative()) writeFile(directory / name, named(name, text));
  }
  return directory;
}

/// NVRTC has no standard headers, so sources define these types for themselves, and not always as the C library does.
std::string renameOwnTypes(const Sources& sources) {
  std::string directives;
  for (const std::string name : {"int8_t", "int64_t", "uint64_t", "intptr_t", "uintptr_t"}) {
    const auto defines = [&](const std::string& text) {
      return text.find(' ' + name + ';') != std::string::npos || text.find("using " + name) != std::string::npos;
    };
    if (defines(sources.text) ||
        std::ranges::any_of(sources.headers, [&](const auto& header) { return defines(header.second); }))
      directives.append("#define ").append(name).append(" __cu2cl_own_").append(name) += '\n';
  }
  return directives;
}

std::string mainText(const Sources& sources, const Options& options) {
  std::string text = named("<command line>", renameOwnTypes(sources) + options.directives + "#include <assert.h>");
  if (options.defaultsToDevice)
    text += "#pragma clang attribute push(__attribute__((annotate(\"cu2cl.device\"))), apply_to = function)\n";
  text += named(sources.name, sources.text);
  if (options.defaultsToDevice) text += "#pragma clang attribute pop\n";
  for (std::size_t i = 0; i < sources.nameExpressions.size(); ++i) {
    text += named("<name expression>", "const auto " + std::string(format::kNameExpressionPrefix) + std::to_string(i) +
                                           " = " + sources.nameExpressions[i] + "\n;");
  }
  return text;
}

/// cu2cl-cc splits the option at commas, as nvcc does.
std::string searchOption(const std::string& directory) {
  std::string option = "-I";
  for (const char c : directory) option += c == ',' ? "\\," : std::string{c};
  return option;
}

bool runTranslator(std::vector<std::string> arguments, const Path& log) {
  const Path installed = kLibrary.parent_path().parent_path() / "bin/cu2cl-cc";
  arguments.emplace(arguments.begin());
  for (const Path& translator : {installed, installed.filename()}) {
    arguments.front() = translator;
    if (const std::optional<bool> succeeded = os::runProgram(arguments, log)) return *succeeded;
  }
  throw std::runtime_error("NVRTC needs cu2cl's translator, which is neither at " + installed.string() +
                           " nor on PATH as cu2cl-cc");
}

}  // namespace

Compiled compile(const Sources& sources, const Options& options) {
  const Scratch scratch;
  const Path source = scratch.path / "source/program.cu";
  const Path output = scratch.path / "program.ptx";
  const Path log = scratch.path / "log";
  writeFile(source, mainText(sources, options));

  std::vector<std::string> arguments = {"-ptx",
                                        source,
                                        "-o",
                                        output,
                                        "-D__CUDACC_RTC__",
                                        searchOption(writeHeaders(sources.headers, scratch.path / "headers"))};
  if (options.searchesBesideSource) arguments.push_back(searchOption(Path(sources.name).parent_path() / "."));
  std::ranges::transform(options.directories, std::back_inserter(arguments), searchOption);
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());

  const bool succeeded = runTranslator(arguments, log);
  Compiled compiled = {succeeded ? readFile(output) : "", readFile(log)};
  if (compiled.image.empty()) return compiled;
  std::string fault;
  const std::optional<std::vector<format::Image>> images = format::imagesIn(compiled.image, fault);
  if (!images || images->size() != 1) throw std::runtime_error("cannot read what cu2cl-cc wrote: " + fault);
  compiled.loweredNames = images->front().loweredNames;
  if (compiled.loweredNames.size() != sources.nameExpressions.size())
    throw std::runtime_error("cu2cl-cc is too old to know name expressions");
  return compiled;
}

}  // namespace cu2cl::nvrtc
