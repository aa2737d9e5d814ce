#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/lanes/scalars.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

bool mentions(const Expr* expr, const Variable* variable) { return expr != nullptr && usesVariable(*expr, variable); }

bool mentions(const Block& block, const Variable* variable) {
  bool found = false;
  forEachExpr(block, [&](const Expr* expr) { found |= expr->variable == variable; });
  return found;
}

bool assigns(const Stmt& stmt, const Variable* variable) {
  return hoistedResult(stmt) != nullptr && hoistedResult(stmt)->variable == variable;
}

/// It may answer no in error, never yes.
bool overwrites(const Stmt& stmt, const Variable* variable) {
  if (!stmt.is(Kind::Scope)) return assigns(stmt, variable);
  return llvm::any_of(llvm::ArrayRef(stmt.body).take_while([](const Stmt* inner) { return inner->is(Kind::Evaluate); }),
                      [&](const Stmt* inner) { return assigns(*inner, variable); });
}

/// Whether the statements may use the value that the variable had before them.
bool readsFirst(const Block& block, const Variable* variable) {
  bool isOverwritten = false;
  for (Stmt* stmt : block) {
    if (stmt->is(Kind::Label)) isOverwritten = false;
    if (isOverwritten) continue;
    if (stmt->is(Kind::Switch) || stmt->is(Kind::Asm)) {
      if (mentions({stmt}, variable)) return true;
    } else if (mentions(assigns(*stmt, variable) ? stmt->value->operands[1] : stmt->value, variable) ||
               readsFirst(stmt->body, variable) || readsFirst(stmt->otherwise, variable)) {
      return true;
    }
    isOverwritten = overwrites(*stmt, variable);
  }
  return false;
}

class Splitter {
 public:
  Splitter(const Builder& build, const Block& body)
      : build_(build), addressed_(addressedVariables(body)), changeable_(changeableVariables(body)) {}

  bool run(Block& block) {
    // Variables come and go, but each statement that mentions one keeps its place.
    llvm::DenseMap<const Variable*, llvm::SmallVector<std::size_t>> places;
    std::vector<std::size_t> labelsBefore = {0};
    for (const auto [place, stmt] : llvm::enumerate(block)) {
      labelsBefore.push_back(labelsBefore.back() + (stmt->is(Kind::Label) ? 1 : 0));
      forEachExpr({stmt}, [&, place = place](const Expr* expr) {
        const auto found = places.find(expr->variable);
        if (found != places.end() && found->second.back() != place) found->second.push_back(place);
      });
      if (stmt->is(Kind::Declare) && isCandidate(*stmt->variable)) places[stmt->variable] = {place};
    }
    std::vector<Block> added(block.size());
    for (const Stmt* stmt : Block(block)) {
      if (stmt == nullptr || !stmt->is(Kind::Declare) || !places.contains(stmt->variable)) continue;
      const llvm::ArrayRef<std::size_t> own = places[stmt->variable];
      if (labelsBefore[own.front()] == labelsBefore[own.back()]) split(block, own, added);
    }

    Block result;
    for (const auto [before, stmt] : llvm::zip_equal(added, block)) {
      llvm::append_range(result, before);
      if (stmt == nullptr) continue;
      result.push_back(stmt);
      if (stmt->is(Kind::Switch)) continue;
      run(stmt->body);
      run(stmt->otherwise);
    }
    block = std::move(result);
    return hasChanged_;
  }

 private:
  bool isCandidate(const Variable& variable) const {
    return variable.storage == Storage::Private && !variable.isVolatile && !variable.type->isArray() &&
           changeable_.contains(&variable) && !addressed_.contains(&variable);
  }

  /// `places` start with the declaration.
  void split(Block& block, llvm::ArrayRef<std::size_t> places, std::vector<Block>& added) {
    Stmt& declaration = *block[places.front()];
    Variable* variable = declaration.variable;
    bool isLive = false;
    for (std::size_t first = places.size(); --first > 0;) {
      Stmt* stmt = block[places[first]];
      isLive = readsFirst({stmt}, variable) || (isLive && !overwrites(*stmt, variable));
      if (isLive) continue;
      Block stretch;
      for (const std::size_t place : places.drop_front(first)) stretch.push_back(block[place]);
      declareAnew(variable, stretch, added[places[first]]);
      places = places.take_front(first);
    }
    if (places.size() == 1 && declaration.value == nullptr) block[places.front()] = nullptr;
  }

  Variable* renameIn(const Block& block, const Variable* variable) {
    Variable* fresh = build_.module().add(*variable);
    fresh->isConst = false;
    changeable_.insert(fresh);
    forEachExpr(block, [&](Expr* expr) {
      if (expr->variable == variable) expr->variable = fresh;
    });
    return fresh;
  }

  void declareAnew(const Variable* variable, const Block& stretch, Block& before) {
    Stmt& first = *stretch.front();
    const bool waits = hoistedCall(first) != nullptr && hoistedCall(first)->callee->isWait();
    if (assigns(first, variable) && !waits) {
      first.variable = renameIn(stretch, variable);
      first.kind = Kind::Declare;
      first.value = first.value->operands[1];
      hasChanged_ = true;
    } else if (stretch.size() == 1 && !first.is(Kind::Switch) && !waits) {
      for (Block* arm : {&first.body, &first.otherwise}) {
        if (mentions(*arm, variable)) arm->insert(arm->begin(), build_.declare(renameIn(*arm, variable)));
      }
    } else {
      before.push_back(build_.declare(renameIn(stretch, variable)));
    }
  }

  const Builder& build_;
  llvm::DenseSet<const Variable*> addressed_;
  llvm::DenseSet<const Variable*> changeable_;
  bool hasChanged_ = false;
};

}  // namespace

bool splitLiveRanges(const Builder& build, Block& body) { return Splitter(build, body).run(body); }

}  // namespace cu2cl::passes
