#include "analysis/pointer_graph.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace cu2cl::analysis {

using Node = PointerGraph::Node;

SpaceSet setOf(ir::Space space) {
  if (space == ir::Space::Shared) return kShared;
  return space == ir::Space::Private ? kPrivate : kGlobal;
}

ir::Space spaceFor(SpaceSet spaces) {
  if (spaces == kShared) return ir::Space::Shared;
  if (spaces == kPrivate) return ir::Space::Private;
  return (spaces & ~kGlobal) == 0 ? ir::Space::Global : ir::Space::Any;
}

Node PointerGraph::add(SpaceSet spaces) {
  entries_.push_back({.spaces = spaces});
  return static_cast<Node>(entries_.size()) - 1;
}

Node PointerGraph::find(Node node) {
  Node root = node;
  while (entries_[root].parent != kNone) root = entries_[root].parent;
  while (node != root) node = std::exchange(entries_[node].parent, root);
  return root;
}

Node PointerGraph::child(Node node, const ir::Field* field) {
  if (node == kNone) return kNone;
  node = find(node);
  if (isOutside(node)) return node;
  for (const auto& [key, known] : entries_[node].children) {
    if (key == field) return known;
  }
  const Node made = add();
  entries_[node].children.emplace_back(field, made);
  return made;
}

void PointerGraph::flow(Node from, Node to) { entries_[find(from)].flowsTo.push_back(to); }

void PointerGraph::merge(Node a, Node b) {
  if (a == kNone || b == kNone) return;
  for (std::vector<std::pair<Node, Node>> pending = {{a, b}}; !pending.empty();) {
    Node kept = find(pending.back().first);
    Node gone = find(pending.back().second);
    pending.pop_back();
    if (kept == gone) continue;
    if (isOutside(gone)) std::swap(kept, gone);
    const Entry merged = std::exchange(entries_[gone], {.parent = kept});
    entries_[kept].spaces |= merged.spaces;
    entries_[kept].flowsTo.append(merged.flowsTo);
    for (const auto& entry : merged.children) {
      auto& children = entries_[kept].children;
      // Merging it with a new node instead would go round a cycle for ever.
      if (!isOutside(kept) && !llvm::is_contained(llvm::make_first_range(children), entry.first))
        children.push_back(entry);
      pending.emplace_back(child(kept, entry.first), entry.second);
    }
  }
}

Node PointerGraph::outside() {
  if (outside_ == kNone) outside_ = add(kGlobal);
  return outside_;
}

Node PointerGraph::integers() {
  if (integers_ == kNone) {
    integers_ = add(kGlobal);
    flow(outside(), integers_);
  }
  return integers_;
}

std::vector<SpaceSet> PointerGraph::solve(llvm::ArrayRef<Node> given, llvm::ArrayRef<SpaceSet> spaces) {
  std::vector<SpaceSet> result;
  std::vector<Node> pending;
  for (const Entry& entry : entries_) {
    pending.push_back(static_cast<Node>(result.size()));
    result.push_back(entry.spaces);
  }
  for (const auto [node, set] : llvm::zip(given, spaces)) result[find(node)] |= set;
  while (!pending.empty()) {
    const Node from = pending.back();
    pending.pop_back();
    for (const Node target : entries_[from].flowsTo) {
      const Node to = find(target);
      if ((result[from] & ~result[to]) == 0) continue;
      result[to] |= result[from];
      pending.push_back(to);
    }
  }
  for (Node node = 0; node < std::ssize(result); ++node) result[node] = result[find(node)];
  return result;
}

std::vector<Node> PointerGraph::reachableFrom(std::vector<Node> roots) {
  roots.insert(roots.end(), {outside_, integers_});
  llvm::SetVector<Node, std::vector<Node>> found;
  for (const Node root : roots) {
    if (root != kNone) found.insert(find(root));
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const auto& entry : entries_[found[i]].children) found.insert(find(entry.second));
  }
  return found.takeVector();
}

PointerGraph PointerGraph::restrictedTo(llvm::ArrayRef<Node> nodes) {
  const std::vector<SpaceSet> spaces = solve();
  PointerGraph result;
  llvm::DenseMap<Node, Node> numbers;
  for (const Node node : nodes) numbers[node] = result.add(spaces[node]);
  for (const Node node : nodes) {
    Entry& entry = result.entries_[numbers[node]];
    for (const auto& [field, target] : entries_[node].children)
      entry.children.emplace_back(field, numbers[find(target)]);
    llvm::SetVector<Node> reached;
    reached.insert(node);
    for (std::size_t i = 0; i < reached.size(); ++i) {
      if (i > 0 && numbers.contains(reached[i])) {
        entry.flowsTo.push_back(numbers[reached[i]]);
        continue;
      }
      for (const Node target : entries_[reached[i]].flowsTo) reached.insert(find(target));
    }
  }
  if (outside_ != kNone) result.outside_ = numbers[find(outside_)];
  if (integers_ != kNone) result.integers_ = numbers[find(integers_)];
  return result;
}

Node PointerGraph::include(const PointerGraph& other) {
  const auto first = static_cast<Node>(entries_.size());
  for (Entry entry : other.entries_) {
    for (Node& target : entry.flowsTo) target += first;
    for (auto& child : entry.children) child.second += first;
    entries_.push_back(std::move(entry));
  }
  if (other.outside_ != kNone) merge(outside(), first + other.outside_);
  if (other.integers_ != kNone) merge(integers(), first + other.integers_);
  return first;
}

}  // namespace cu2cl::analysis
