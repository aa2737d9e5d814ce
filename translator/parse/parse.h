// Parses one CUDA source as nvcc reads it.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <string>
#include <vector>

#include "diagnostics/diagnostic.h"

namespace clang {
class ASTContext;
class Preprocessor;
class Sema;
}  // namespace clang

namespace cu2cl::parse {

struct Tokens;

/// nvcc reads each source twice; `__CUDA_ARCH__` is defined for the device only.
enum class Side : std::uint8_t { Host, Device };

struct Options {
  std::string file;
  std::vector<std::string> arguments;  ///< In Clang's spelling: `-I`, `-D`, `-U`, `-isystem`, `-include`, `-std`.
  std::string headerDirectory;         ///< Holds our `cuda_runtime.h`.
  unsigned architecture = 750;
  /// Empty unless the device code is relocatable. It then tells this source from the others of its program.
  std::string unit;
  std::string hostMacros;  ///< See host_macros.h. If it is empty, all code sees Clang's.
  bool warnsOfPortability = true;
  /// A statement of a host function that Clang rejects is passed over. Only the host compiler can then judge the
  /// source.
  bool trustsHostCompiler = false;
};

/// A source that parsed without errors, with its templates instantiated.
struct Source {
  clang::ASTContext& context;
  clang::Sema& sema;
  clang::Preprocessor& preprocessor;
  const Options& options;
  const Tokens& tokens;
};

/// The `NAME=VALUE` macros that both sides and the host compiler must agree on.
std::vector<std::string> compilerMacros(const Options& options);

struct Outcome {
  bool succeeded = false;         ///< Neither the parse nor its user reported an error to Clang's engine.
  bool failedInHostCode = false;  ///< `trustsHostCompiler` would pass over each of the errors.
  diagnostics::Diagnostics diagnostics;
  std::vector<std::string> filesRead;  ///< In no order.
};

/// Calls `use` while the AST is alive.
Outcome parseSource(const Options& options, Side side, llvm::function_ref<void(Source&)> use);

/// It is never started. Its path leads to Clang's own headers and, in a conda prefix, to the C++ library.
std::string clangDriver();

}  // namespace cu2cl::parse
