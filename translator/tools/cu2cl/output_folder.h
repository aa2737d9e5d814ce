// Writing a set of generated files that the user may go on to edit.
#pragma once

#include <map>
#include <string>

#include "tools/common/system.h"

namespace cu2cl::tools {

/// Texts by their paths within a folder.
using Files = std::map<Path, std::string>;

/// Makes `folder` hold `files`, and removes the unedited files of the last call that are no longer among them. Changes
/// nothing, and throws, if that would replace one of `inputs`, or without `force` any file that the last call did not
/// leave as it now is.
void writeFolder(const Path& folder, const Files& files, const std::vector<Path>& inputs, bool force);

}  // namespace cu2cl::tools
