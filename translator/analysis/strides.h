// How values and addresses grow from one thread of a row of the block to the next. It only guides choices of speed.
#pragma once

#include "analysis/divergence.h"

namespace cu2cl::analysis {

struct Stride {
  std::optional<std::int64_t> step = 0;  ///< In bytes, for an address. Absent if it is not a known constant.
  bool comesFromMemory = false;          ///< It depends on a load whose result differs between the threads.
};

class Strides {
 public:
  Strides(const ir::Block& body, const Divergence& divergence);

  Stride of(const ir::Expr& value) const;
  Stride ofAddress(const ir::Expr& place) const;

 private:
  Stride ofBinary(const ir::Expr& value) const;

  const Divergence& divergence_;
  llvm::DenseMap<const ir::Variable*, Stride> variables_;  ///< Those that keep their first value.
};

}  // namespace cu2cl::analysis
