// Without separate compilation, each source has device variables of its own, even those of a shared header.
#pragma once

#include "host/editor.h"
#include "host/interface.h"

namespace cu2cl::host {

/// Makes shadows static, as nvcc does. So too the stubs of headers' kernel templates, if there are variables that would
/// tell one source's instantiation from another's. What is declared for other sources to use stays external.
void keepToThisSource(Editor& editor, const SharedEntities& shared);

}  // namespace cu2cl::host
