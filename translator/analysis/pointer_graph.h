// Which spaces each pointer may point into.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

#include <vector>

#include "ir/type.h"

namespace cu2cl::analysis {

/// Null counts as a space of its own, because 0 is a valid shared or private address on some devices.
using SpaceSet = std::uint8_t;
inline constexpr SpaceSet kNull = 1;
inline constexpr SpaceSet kGlobal = 2 | kNull;
inline constexpr SpaceSet kShared = 4;
inline constexpr SpaceSet kPrivate = 8;

SpaceSet setOf(ir::Space space);

/// How a pointer with these possible values is represented.
ir::Space spaceFor(SpaceSet spaces);

/// A node is a pointer, or an object that holds pointers; all elements of an array, and an object and its bases, are
/// one node. Spaces flow one way along assignments, while what two pointers point to is merged.
class PointerGraph {
 public:
  using Node = int;
  static constexpr Node kNone = -1;

  Node add(SpaceSet spaces = 0);

  /// A field of an object, or with no field, what a pointer points to.
  Node child(Node node, const ir::Field* field);

  void flow(Node from, Node to);
  void merge(Node a, Node b);

  /// Memory whose structure is not followed: what the host made, and what was seen as raw bytes. It is its own child.
  Node outside();

  /// The pointers that were turned into integers.
  Node integers();

  /// The spaces of every node, given those of some.
  std::vector<SpaceSet> solve(llvm::ArrayRef<Node> given = {}, llvm::ArrayRef<SpaceSet> spaces = {});

  /// What the roots lead to, which is all that a caller can see.
  std::vector<Node> reachableFrom(std::vector<Node> roots);

  /// A graph of only these nodes, numbered by their place in the list, with the same flows between them.
  PointerGraph restrictedTo(llvm::ArrayRef<Node> nodes);

  /// Adds a copy of the other graph, and returns the number here of its node 0.
  Node include(const PointerGraph& other);

  Node find(Node node);

 private:
  struct Entry {
    Node parent = kNone;
    SpaceSet spaces = 0;
    llvm::SmallVector<Node, 2> flowsTo;
    llvm::SmallVector<std::pair<const ir::Field*, Node>, 1> children;
  };

  bool isOutside(Node root) { return outside_ != kNone && find(outside_) == root; }

  std::vector<Entry> entries_;
  Node outside_ = kNone;
  Node integers_ = kNone;
};

}  // namespace cu2cl::analysis
