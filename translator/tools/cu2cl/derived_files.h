// What a port's build embeds for one source. All of it follows from the `.cl` beside that source.
#pragma once

#include "pipeline/program.h"
#include "tools/cu2cl/output_folder.h"

namespace cu2cl::tools {

/// Where the files for a `.cl` as it was first written lie, beside it.
inline constexpr const char* kDerivedFolder = ".cu2cl";

/// Each has the path `base` with its own suffix.
Files derivedFiles(const pipeline::OpenClCode& device, const Path& base);

/// Writes those of a port's edited `.cl` into `folder`.
void derive(const Path& source, const Path& folder);

}  // namespace cu2cl::tools
