// nvcc's command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/audience.h"
#include "tools/common/system.h"

namespace cu2cl::tools {

/// The last step to take. Of two, as in `-c -M`, the later one here wins.
enum class Goal : std::uint8_t {
  Program,
  Run,
  Archive,
  Object,
  DeviceLink,
  HostSource,
  Module,
  Preprocessed,
  Dependencies,
  Help,
  Version,
  RealArchitectures,
  VirtualArchitectures,
};

enum class Language : std::uint8_t { Cuda, Cxx, C, None };

/// What a file's name says of its language; `None` is for the linker.
Language languageOf(const Path& file);

/// Whether a file is named like an object or a library.
bool isBinary(const std::string& file);

/// A file or a linker's option. They share a list because the linker minds their order.
struct Input {
  std::string text;
  bool isFile = true;
};

struct DependencyFile {
  bool wanted = false;
  bool systemHeaders = true;
  bool phonyTargets = false;
  std::string file;
  std::string target;
};

struct NvccCommand {
  Language languageOfInput(const Input& input) const;
  /// The one value of `__CUDA_ARCH__` that stands for all of `architectures`.
  unsigned architecture() const;

  Arguments words;  ///< As they were given.
  Goal goal = Goal::Program;
  std::vector<Input> inputs;
  std::optional<Language> language;
  std::string output;
  std::string outputDirectory;
  std::string moduleSuffix;
  DependencyFile dependencies;

  Arguments preprocessorOptions;  ///< In GCC's spelling, one word for each macro or directory.
  Arguments cudaMacros;           ///< `-D` options for CUDA sources only.
  std::string standard;
  std::vector<unsigned> architectures;
  bool fastMath = false;
  bool flushDenormals = false;
  bool contract = true;
  bool relocatable = false;
  bool hidesDeviceEntities = true;
  bool hasStaticTemplateStubs = true;
  bool linksDeviceCode = true;  ///< Whether linking a program includes a device link.

  std::string hostCompiler;
  Arguments hostOptions;  ///< For compiling and for linking.
  bool optimizesByDefault = false;
  std::string archiver = "ar";
  Arguments archiverOptions;
  std::string runtimeLibrary = "-lcudart_static";
  Arguments runArguments;

  bool forwardUnknown = false;
  bool verbose = false;
  bool dryRun = false;
  bool keep = false;
  std::string keepDirectory = ".";
  std::string onlyTranslated;  ///< The source whose translation is the one step to take.
  std::string dumpAfter;
  bool reportsAllErrors = false;
  /// For a person it makes a port or a report, so each kernel is translated now and not at its first use.
  ir::Audience audience = ir::Audience::Driver;
  bool debugsDeviceCode = false;
  bool keepGoing = true;  ///< A kernel that cannot be translated is only a warning.
};

/// Throws `Failure` for an option that is unknown, or that asks for a meaning that we cannot give.
NvccCommand parseNvccCommand(const Arguments& arguments);

/// The value of `__CUDA_ARCH__` for a name such as `sm_86`.
unsigned parseArchitecture(const std::string& name);

/// A line for each option.
std::string describeNvccOptions();

}  // namespace cu2cl::tools
