#include "analysis/reducibility.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

/// Statements are numbered in the order of the text.
struct Span {
  unsigned first = 0;
  unsigned last = 0;

  bool holds(unsigned position) const { return first <= position && position <= last; }
};

struct Jump {
  unsigned from = 0;
  const void* target = nullptr;  ///< A label or a case.
};

class Outline {
 public:
  explicit Outline(const Block& body) { number(body, 0); }

  bool isReducible() const {
    return llvm::none_of(jumps_, [&](const Jump& jump) { return entersLoop(jump) || closesOpenLoop(jump); });
  }

 private:
  struct Place {
    unsigned position = 0;
    const Block* block = nullptr;
  };

  void number(const Block& block, unsigned choice) {
    const unsigned first = count_ + 1;
    for (const Stmt* stmt : block) {
      const unsigned position = ++count_;
      if (stmt->is(Kind::Label)) places_[stmt->label] = {position, &block};
      if (stmt->is(Kind::Goto)) jumps_.push_back({position, stmt->label});
      if (stmt->is(Kind::Case)) {
        places_[stmt] = {position, &block};
        jumps_.push_back({choice, stmt});
      }
      number(stmt->body, stmt->is(Kind::Switch) ? position : choice);
      number(stmt->otherwise, choice);
      if (stmt->isLoop()) loops_.push_back({position, count_});
    }
    blocks_[&block] = {first, count_};
  }

  bool enters(const Jump& jump, Span span) const {
    return !span.holds(jump.from) && span.holds(places_.lookup(jump.target).position);
  }

  bool entersLoop(const Jump& jump) const {
    return llvm::any_of(loops_, [&](Span loop) { return enters(jump, loop); });
  }

  /// Whether the jump leads back to a label that control may have passed by.
  bool closesOpenLoop(const Jump& jump) const {
    const Place head = places_.lookup(jump.target);
    if (head.position > jump.from) return false;
    if (!blocks_.lookup(head.block).holds(jump.from)) return true;
    return llvm::any_of(jumps_, [&](const Jump& other) {
      return other.from < head.position && enters(other, {head.position + 1, jump.from});
    });
  }

  unsigned count_ = 0;
  llvm::DenseMap<const void*, Place> places_;
  llvm::DenseMap<const Block*, Span> blocks_;
  std::vector<Span> loops_;
  std::vector<Jump> jumps_;
};

}  // namespace

bool isReducible(const Function& function) { return Outline(function.body).isReducible(); }

}  // namespace cu2cl::analysis
