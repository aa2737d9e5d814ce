#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "ir/builder.h"

namespace cu2cl::ptx {

/// Turns the jumps back to a label into a loop, which reads better, and lets the scheduled form see a thread spin.
/// Drops the labels that nothing jumps to.
/// Other code may jump to the labels that are `kept`.
void findLoops(const ir::Builder& build, ir::Block& block, llvm::ArrayRef<const ir::Label*> kept);

}  // namespace cu2cl::ptx
