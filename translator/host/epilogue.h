// What follows the user's code in the host source.
#pragma once

#include <string>

#include "host/interface.h"

namespace cu2cl::host {

/// Registers the shadows of device variables, and asserts that the host compiler lays out the user's types as the
/// device code expects.
std::string epilogue(parse::Source& source, const SharedEntities& shared);

}  // namespace cu2cl::host
