#include "analysis/lanes/thread_memory.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis::lanes {

using ir::Space;

namespace {

/// Through a tagged pointer, the code tries each space in turn.
bool mayLieIn(Space actual, Space assumed) {
  const auto isDefinite = [](Space space) {
    return space == Space::Global || space == Space::Shared || space == Space::Private;
  };
  return actual == assumed || !isDefinite(actual) || !isDefinite(assumed);
}

}  // namespace

void ThreadMemory::withFrame(const ir::Function& function, Paths::Action body) {
  const auto [frame, isNew] = frames_.try_emplace(&function, function.parameters.begin(), function.parameters.end());
  std::vector<const ir::Variable*>& variables = frame->second;
  if (isNew) {
    ir::forEachStmt(function.body, [&](const ir::Stmt& stmt) {
      if (stmt.variable != nullptr && stmt.variable->storage == ir::Storage::Private)
        variables.push_back(stmt.variable);
    });
    for (const ir::Variable* variable : ir::addressedVariables(function.body)) addressed_.insert(variable);
  }
  const std::size_t outerCells = paths_.cells().size();
  for (const ir::Variable* variable : variables) {
    firstCells_[variable] = paths_.cells().size();
    paths_.push(variable, leavesOf(variable->type));
  }
  body();
  for (const ir::Variable* variable : variables) firstCells_.erase(variable);
  paths_.popTo(outerCells);
}

void ThreadMemory::declare(const ir::Variable& variable, const Value& value) {
  const auto first = firstCells_.find(&variable);
  if (first == firstCells_.end()) return;
  const std::size_t count = leavesOf(variable.type).size();
  for (std::size_t leaf = 0; leaf < count; ++leaf) {
    paths_.declare(first->second + leaf);
    if (value.size() == count) paths_.set(first->second + leaf, value[leaf]);
  }
}

Polynomial ThreadMemory::object(const ir::Variable& variable, std::int64_t offset, Space space) {
  return paths_.add({.kind = Definition::Kind::Object, .tag = {&variable, offset}, .isAddress = true, .space = space});
}

Polynomial ThreadMemory::addressOf(const ir::Variable& variable) {
  constexpr std::int64_t kItself = -1;
  return object(variable, kItself, ir::spaceOf(variable.storage));
}

Value ThreadMemory::argumentFor(const ir::Variable& parameter) {
  Value value;
  for (const Leaf& leaf : leavesOf(parameter.type)) {
    const bool isShared = leaf.isPointer() && leaf.scalar->space == Space::Shared;
    value.push_back(leaf.isPointer()
                        ? object(parameter, leaf.offset, isShared ? Space::Shared : Space::Global)
                        : paths_.add({.kind = Definition::Kind::Opaque, .tag = {&parameter, leaf.offset}}));
  }
  return value;
}

Space ThreadMemory::spaceAt(const Polynomial& address) const {
  const std::optional<Symbol> base = trace_.symbols.baseOf(address);
  const bool isObject = base && trace_.symbols[*base].is(Definition::Kind::Object);
  return isObject ? trace_.symbols[*base].space : Space::Unknown;
}

std::optional<ThreadMemory::Slot> ThreadMemory::slotAt(const Polynomial& address) {
  const std::optional<Symbol> base = trace_.symbols.baseOf(address);
  if (!base || spaceAt(address) != Space::Private) return std::nullopt;
  const auto* variable = static_cast<const ir::Variable*>(trace_.symbols[*base].tag.subject);
  if (!firstCells_.contains(variable)) return std::nullopt;
  return Slot{firstCells_[variable], leavesOf(variable->type), address.without(*base)};
}

Value ThreadMemory::unknown(Leaves leaves) {
  return Value(leaves.size(), paths_.add({.kind = Definition::Kind::Unknown}));
}

Polynomial ThreadMemory::summaryOf(std::vector<Polynomial> values, std::vector<Polynomial> selectors) {
  const bool isAddress =
      llvm::any_of(values, [&](const Polynomial& value) { return trace_.symbols.holdsAddress(value); });
  return paths_.add({.kind = Definition::Kind::Merge,
                     .operands = std::move(values),
                     .selectors = std::move(selectors),
                     .isAddress = isAddress});
}

Polynomial ThreadMemory::element(std::vector<Polynomial> values, const Polynomial& offset, const Leaf& leaf) {
  const bool hasAddress =
      llvm::any_of(values, [&](const Polynomial& value) { return trace_.symbols.holdsAddress(value); });
  return paths_.add({.kind = Definition::Kind::Element,
                     .tag = {leaf.scalar, leaf.size},
                     .operands = std::move(values),
                     .selectors = {offset + leaf.offset},
                     .isAddress = hasAddress && leaf.mayHoldAddress()});
}

Value ThreadMemory::partOf(const Value& whole, Leaves wholeLeaves, const Polynomial& offset, Leaves leaves) {
  Value part;
  for (const Leaf& leaf : leaves) {
    const Reach reach = reachOf(wholeLeaves, offset, leaf);
    std::vector<Polynomial> reached;
    for (const unsigned index : reach.leaves) reached.push_back(whole[index]);
    part.push_back(reach.isExact ? reached[0] : element(std::move(reached), offset, leaf));
  }
  return part;
}

void ThreadMemory::record(Access access, Leaves leaves) {
  if (access.size == 0) access.size = leaves.back().offset + leaves.back().size;
  access.condition = paths_.condition();
  access.loop = paths_.loop();
  trace_.synchronizes |= access.isOrdered;
  paths_.append({.access = std::move(access)});
}

Value ThreadMemory::read(Access access, Leaves leaves) {
  if (!mayLieIn(spaceAt(access.address), access.space)) return Value(leaves.size());
  if (const std::optional<Slot> slot = slotAt(access.address)) {
    Value value;
    for (const Leaf& leaf : leaves) {
      const Reach reach = reachOf(slot->leaves, slot->offset, leaf);
      std::vector<Polynomial> reached;
      for (const unsigned index : reach.leaves) {
        if (const Polynomial* held = paths_.get(slot->firstCell + index)) reached.push_back(*held);
      }
      value.push_back(reach.isExact && !reached.empty() ? reached[0] : element(std::move(reached), slot->offset, leaf));
    }
    return value;
  }
  if (access.space == Space::Private) return unknown(leaves);

  Value value;
  for (const Leaf& leaf : leaves) {
    const bool isMember = leaf.field == nullptr && access.site->is(ir::Expr::Kind::Member);
    value.push_back(paths_.add({.kind = Definition::Kind::Load,
                                .tag = {isMember ? access.site->field : leaf.field, leaf.size},
                                .operands = {access.address + leaf.offset},
                                .isAddress = leaf.isPointer(),
                                .isVolatile = access.isOrdered,
                                .space = access.space}));
  }
  const bool mayBeOwn = mayLieIn(access.space, Space::Private) && spaceAt(access.address) == Space::Unknown;
  record(std::move(access), leaves);
  return mayBeOwn ? unknown(leaves) : value;
}

void ThreadMemory::writeCells(const Slot& slot, const Leaf& leaf, const Polynomial& value) {
  const Reach reach = reachOf(slot.leaves, slot.offset, leaf);
  for (const unsigned index : reach.leaves) {
    const std::size_t cell = slot.firstCell + index;
    std::vector<Polynomial> candidates = {value};
    if (const Polynomial* held = paths_.get(cell)) candidates.push_back(*held);
    paths_.set(cell, reach.isExact ? value : summaryOf(std::move(candidates), {slot.offset}));
  }
}

void ThreadMemory::forgetAddressed(Leaves stored) {
  const bool mayStoreAddress = llvm::any_of(stored, [](const Leaf& leaf) { return leaf.mayHoldAddress(); });
  const Polynomial anything = paths_.add({.kind = Definition::Kind::Unknown});
  for (const auto [index, cell] : llvm::enumerate(paths_.cells())) {
    if (addressed_.contains(cell.variable) && (mayStoreAddress || !cell.leaf->isPointer())) paths_.set(index, anything);
  }
}

void ThreadMemory::write(Access access, Leaves leaves, const Value& value) {
  const Space space = spaceAt(access.address);
  if (!mayLieIn(space, access.space)) return;
  if (const std::optional<Slot> slot = slotAt(access.address)) {
    for (const auto [leaf, part] : llvm::zip(leaves, value)) writeCells(*slot, leaf, part);
    return;
  }
  if (mayLieIn(access.space, Space::Private) && mayLieIn(space, Space::Private)) forgetAddressed(leaves);
  if (access.space == Space::Private) return;

  access.writes = true;
  access.storesPointer = llvm::any_of(leaves, [](const Leaf& leaf) { return leaf.isPointer(); }) ||
                         llvm::any_of(value, [&](const Polynomial& part) { return trace_.symbols.holdsAddress(part); });
  if (value.size() == 1) access.stored = value[0];
  record(std::move(access), leaves);
}

void ThreadMemory::disturb(const Access& access) {
  const Leaf everything = {.size = INT32_MAX};
  write(access, everything, unknown(everything));
}

}  // namespace cu2cl::analysis::lanes
