// Both halves of the translation of one CUDA source.
#pragma once

#include <string>

#include "frontend/device_code.h"
#include "host/rewriter.h"
#include "tools/common/nvcc_command.h"

namespace cu2cl::tools {

/// Clang and the translator both recurse over expressions, and generated sources have very deep ones.
inline constexpr std::optional<unsigned> kStackBytes = 256U << 20U;

struct Translation {
  bool succeeded = false;
  bool parsed = false;
  bool usesThrust1 = false;              ///< The host compiler must then find `Installation::thrust1` ahead of CCCL.
  diagnostics::Diagnostics diagnostics;  ///< Each only once, though both sides met it.
  bool mayBeForThrust1 = false;          ///< It did not parse, and might with those.
  bool failedInHostCode = false;         ///< Clang rejects only statements that the host compiler may accept.
  frontend::DeviceCode device;
  host::HostCode host;
  Arguments filesRead;  ///< By either side, if the command asks for dependencies.
};

/// What the command needs of the device code.
pipeline::Request requestOf(const NvccCommand& command);

/// For a host source called `NAME.cpp`.
host::HostOptions hostOptionsFor(const std::string& name, bool selfContained = false);

/// Reads the two sides at the same time. With `Goal::Dependencies` it only parses. With a name for its `unit`, the
/// device code is relocatable.
Translation translate(const NvccCommand& command, const std::string& file, const host::HostOptions& hostOptions,
                      const std::string& unit = {});

/// Prints the diagnostics that no other source has had, and throws `Reported` if the translation failed.
void report(const Translation& translation);

/// Writes the files that the host code includes into its folder.
void writeIncludedFiles(const Translation& translation, const Path& folder, const host::HostOptions& options);

/// The host compiler's options that only the translation can tell.
Arguments hostOptionsNeededBy(const NvccCommand& command, const Translation& translation);

/// The host compiler and its options for the host code, up to the name of its file.
Arguments hostCommandFor(const NvccCommand& command, const Translation& translation);

}  // namespace cu2cl::tools
