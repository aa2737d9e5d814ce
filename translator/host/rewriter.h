// The host half of a translation, from a parsed source to plain C++ for the user's own compiler.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "parse/parse.h"

namespace cu2cl::host {

/// Paths are relative to the folder in which the caller puts `HostCode::source`.
struct HostOptions {
  /// A file that the caller writes, and that the host source includes at its end. It holds, with string literals or
  /// `char` arrays for arguments: `CU2CL_MODULE(description as JSON, OpenCL source, scheduled OpenCL source)`.
  std::string moduleFile;
  /// The folder for this source's copies of headers. Two sources must not share one.
  std::string headerFolder;
  /// Copies every header that is not a system header, so that the result can be moved and needs no `-I`. Otherwise
  /// only headers that change are copied, and the host compiler needs the `-I` options of the parse.
  bool selfContained = false;
  bool isForDebugger = false;  ///< A kernel's stub must then keep off the lines of its body.
  // As nvcc's options of these names.
  bool hidesDeviceEntities = true;
  bool hasStaticTemplateStubs = true;
};

/// What one side of a source expects of the other.
struct Interface {
  struct Entry {
    enum class Kind : std::uint8_t { Kernel, Variable, Pointee };
    Kind kind = Kind::Kernel;
    std::string key;
    std::string name;      ///< With its scope and template arguments.
    std::string location;  ///< `file:line:column`.
    std::string layout;    ///< Sizes, alignments and offsets of all that its arguments or its value hold.
  };
  std::vector<Entry> entries;
};

struct Header {
  std::string path;  ///< Inside `HostOptions::headerFolder`, which it starts with.
  std::string text;
};

/// Compile `source` with our headers on the system include path, the macros of `parse::compilerMacros`, and the `-D`,
/// `-U` and `-std` options of the parse. Leave `-include` options out: `source` includes those files itself.
struct HostCode {
  std::string source;
  std::vector<Header> headers;
  std::vector<std::string> userHeaders;  ///< Absolute paths of the headers read that are not system headers.
  Interface interface;
  bool definesMain = false;
  bool needsCxx14 = false;  ///< It has extended lambdas, so `-std=c++11` must be raised for the host compiler.
};

/// Takes the host side's parse. Reports what cannot be rewritten to Clang's diagnostics engine.
HostCode rewriteHostCode(parse::Source& source, const HostOptions& options);

/// Call it on the device side's parse; the host side's is in `HostCode`.
Interface describeInterface(parse::Source& source);

/// An error for each argument or variable that the sides lay out differently. A kernel that
/// only the host side has gets a warning, since nvcc builds such a program; its launch fails by name.
diagnostics::Diagnostics checkAgreement(const Interface& host, const Interface& device);

}  // namespace cu2cl::host
