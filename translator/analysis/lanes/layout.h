// A value as a list of leaves: each scalar is one, and so is each whole array or union.
#pragma once

#include <map>
#include <vector>

#include "analysis/lanes/polynomial.h"
#include "ir/type.h"

namespace cu2cl::analysis::lanes {

struct Leaf {
  std::int64_t offset = 0;
  std::int64_t size = 0;
  const ir::Type* scalar = nullptr;  ///< Null if the leaf sums up many values.
  const ir::Field* field = nullptr;

  bool isPointer() const { return scalar != nullptr && scalar->isPointer(); }
  bool mayHoldAddress() const { return scalar == nullptr || (size == sizeof(void*) && !scalar->isFloat()); }
};

using Leaves = llvm::ArrayRef<Leaf>;

/// A polynomial for each leaf.
using Value = llvm::SmallVector<Polynomial, 1>;

class Layouts {
 public:
  Leaves of(const ir::Type* type);

 private:
  std::map<const ir::Type*, std::vector<Leaf>> known_;
};

/// The leaves that an access to `part` of an object at `offset` may reach.
struct Reach {
  llvm::SmallVector<unsigned> leaves;
  bool isExact = false;  ///< It is one whole leaf.
};
Reach reachOf(Leaves leaves, const Polynomial& offset, const Leaf& part);

}  // namespace cu2cl::analysis::lanes
