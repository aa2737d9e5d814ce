#include "analysis/lanes/regions.h"

#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis::lanes {

void Regions::add(const Regions& other) {
  isAnywhere |= other.isAnywhere;
  objects.insert(other.objects.begin(), other.objects.end());
  fields.insert(other.fields.begin(), other.fields.end());
}

bool Regions::meets(const Regions& other) const {
  return isAnywhere || other.isAnywhere ||
         llvm::any_of(objects, [&](Symbol object) { return other.objects.contains(object); }) ||
         llvm::any_of(fields, [&](const void* field) { return other.fields.contains(field); });
}

bool mayShareSpace(ir::Space first, ir::Space second) {
  const auto isDefinite = [](ir::Space space) { return space == ir::Space::Global || space == ir::Space::Shared; };
  return first == second || !isDefinite(first) || !isDefinite(second);
}

RegionFinder::RegionFinder(const Trace& trace) : trace_(trace) {
  for (const Node& node : trace.nodes)
    storesPointers_ |= node.access && node.access->storesPointer && node.access->space != ir::Space::Shared;
  for (const Node& node : trace.nodes) {
    if (node.access && node.access->writes) written_[node.access->space].add(of(node.access->address));
  }
}

bool RegionFinder::isRow(const Definition& definition) const {
  return definition.is(Definition::Kind::Load) && definition.isAddress && definition.space == ir::Space::Global &&
         !storesPointers_;
}

bool RegionFinder::isStable(const Definition& load) {
  const Regions& regions = of(load.operands[0]);
  return isRow(load) || llvm::none_of(written_, [&](const auto& written) {
           return mayShareSpace(written.first, load.space) && written.second.meets(regions);
         });
}

const Regions& RegionFinder::of(const Polynomial& address) {
  const std::optional<Symbol> base = trace_.symbols.baseOf(address);
  const auto [entry, isNew] = known_.try_emplace(base);
  if (isNew) entry->second = base ? search(*base) : Regions{.isAnywhere = true};
  return entry->second;
}

Regions RegionFinder::search(Symbol base) const {
  Regions regions;
  std::set<Symbol> seen = {base};
  for (std::vector<Symbol> pending = {base}; !pending.empty();) {
    const Symbol symbol = pending.back();
    pending.pop_back();
    const Definition& definition = trace_.symbols[symbol];
    if (definition.is(Definition::Kind::Object) || definition.is(Definition::Kind::Allocation)) {
      regions.objects.insert(symbol);
    } else if (definition.is(Definition::Kind::Load)) {
      regions.fields.insert(definition.tag.subject);
      regions.isAnywhere |= !isRow(definition);
    } else {
      for (const Polynomial& operand : definition.operands) {
        const std::optional<Symbol> next = trace_.symbols.baseOf(operand);
        regions.isAnywhere |= !next && !operand.constant();
        if (next && seen.insert(*next).second) pending.push_back(*next);
      }
    }
  }
  return regions;
}

}  // namespace cu2cl::analysis::lanes
