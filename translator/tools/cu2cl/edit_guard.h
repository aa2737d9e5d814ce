// What a port's build needs to notice that only one of a kernel's two forms was edited.
#pragma once

#include <string>

#include "pipeline/program.h"

namespace cu2cl::tools {

/// A JSON array with an object for each kernel that has a scheduled form: `kernel` is its name, and `plain` and
/// `scheduled` list the declarations that only that form uses. cu2clEmbed.cmake reads it.
std::string describeScheduledForms(const pipeline::OpenClCode& device);

}  // namespace cu2cl::tools
