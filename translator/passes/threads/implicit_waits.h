// Turns into calls what CUDA code leaves unsaid: that the lanes of a warp run in step, and that a thread which spins
// lets others run.
#pragma once

#include "analysis/lane_races.h"
#include "analysis/spin_loops.h"
#include "ir/builder.h"

namespace cu2cl::passes {

/// For one kernel.
class ImplicitWaits {
 public:
  ImplicitWaits(ir::Module& module, const analysis::SpinLoops& spins, analysis::MeetingPoints meetings)
      : build_(module), spins_(spins), meetings_(std::move(meetings)) {}

  bool occurIn(const ir::Function& function) const;

  /// A copy in which they are calls of warp primitives.
  ir::Function* explicitCopyOf(const ir::Function& function) const;

 private:
  ir::Builder build_;
  const analysis::SpinLoops& spins_;
  analysis::MeetingPoints meetings_;
};

/// Keeps lanes from running ahead into the next round of a loop in which they meet. It sees only the body's own calls.
void keepRoundsTogether(const ir::Builder& build, ir::Block& body);

}  // namespace cu2cl::passes
