// Finds how a kernel uses memory, and so what the runtime may tell the driver when it specialises the kernel.
#pragma once

#include <set>

#include "ir/ir.h"

namespace cu2cl::analysis {

struct MemoryUse {
  std::set<const ir::Variable*> written;  ///< The parameters through which it may write.
  /// It uses global memory that was not traced to a parameter, or it may hear from other blocks: by a fence, a volatile
  /// access or the result of an atomic.
  bool isOpen = false;
  /// Its threads may order their accesses: by a barrier, a warp operation, an atomic or a volatile access.
  bool synchronizes = false;

  /// Whether `restrict` is true of the parameter in a launch whose written buffers overlap no others.
  bool allowsRestrict(const ir::Variable* parameter) const {
    return !isOpen && !(synchronizes && written.contains(parameter));
  }
};

/// Nothing if its lanes may race (see lane_races.h), or if it is too large or too tangled to tell. Needs all passes.
std::optional<MemoryUse> memoryUseOf(ir::Function& kernel);

}  // namespace cu2cl::analysis
