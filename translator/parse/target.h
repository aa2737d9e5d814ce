// The target that sources are parsed for.
#pragma once

#include <clang/Basic/TargetInfo.h>

namespace cu2cl::parse {

/// The host's target, so that types have the host's layout, but with the `asm` constraints of PTX as well.
llvm::IntrusiveRefCntPtr<clang::TargetInfo> withPtxConstraints(clang::TargetInfo& host);

}  // namespace cu2cl::parse
