// The linkage that nvcc gives to stubs and shadows, so that sources and libraries with the same names each keep theirs.
#pragma once

#include "host/editor.h"
#include "host/interface.h"
#include "host/rewriter.h"

namespace cu2cl::host {

/// Without separate compilation, makes shadows static, and the stubs of kernel templates that nothing shows to be for
/// other sources. Hides the rest from other shared objects. `kernels` are the definitions as they are written.
void restrictLinkage(Editor& editor, const SharedEntities& shared, llvm::ArrayRef<const clang::FunctionDecl*> kernels,
                     const HostOptions& options);

}  // namespace cu2cl::host
