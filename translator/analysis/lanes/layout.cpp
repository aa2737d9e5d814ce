#include "analysis/lanes/layout.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::analysis::lanes {

Leaves Layouts::of(const ir::Type* type) {
  constexpr std::size_t kMostLeaves = 1024;
  const auto [entry, isNew] = known_.try_emplace(type);
  std::vector<Leaf>& leaves = entry->second;
  if (!isNew || type->isVoid()) return leaves;
  if (type->isRecord() && !type->record->isUnion) {
    for (const ir::Field* field : ir::storedFields(*type->record)) {
      for (Leaf leaf : of(field->type)) {
        leaf.offset += static_cast<std::int64_t>(field->offset);
        if (leaf.field == nullptr) leaf.field = field;
        leaves.push_back(leaf);
      }
    }
  }
  if (leaves.empty() || leaves.size() > kMostLeaves)
    leaves = {{.size = static_cast<std::int64_t>(type->size()), .scalar = type->isScalar() ? type : nullptr}};
  return leaves;
}

Reach reachOf(Leaves leaves, const Polynomial& offset, const Leaf& part) {
  const std::int64_t start = offset.constantTerm() + part.offset;
  const auto overlaps = [&](const Leaf& leaf) {
    return leaf.offset < start + part.size && start < leaf.offset + leaf.size;
  };
  const auto isSummary = [](const Leaf& leaf) { return leaf.scalar == nullptr; };
  // A subscript that starts in an array stays in it, but its constant term may start it in the one before.
  const auto* first = llvm::find_if(leaves, overlaps);
  const bool startsInArray = first != leaves.end() && isSummary(*first);

  Reach reach;
  for (const auto [index, leaf] : llvm::enumerate(leaves)) {
    const bool isReached = offset.constant() ? overlaps(leaf) : !startsInArray || isSummary(leaf);
    if (!isReached) continue;
    reach.leaves.push_back(index);
    const bool isSame = leaf.offset == start && leaf.size == part.size && isSummary(leaf) == isSummary(part);
    reach.isExact = offset.constant() && isSame;
  }
  return reach;
}

}  // namespace cu2cl::analysis::lanes
