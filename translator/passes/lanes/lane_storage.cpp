#include "passes/lanes/lane_storage.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/SetVector.h>

#include <numeric>

#include "ir/queries.h"
#include "ir/thread_state.h"

namespace cu2cl::passes {

using namespace analysis;
using namespace ir;
using Kind = Expr::Kind;

namespace {

constexpr int kMostRecomputedNodes = 80;
constexpr std::uint64_t kVectorBytes = 64;

/// A thread uses the first. The rest keep that of the next thread aligned.
std::uint64_t copiesInSlot(const Variable& variable) {
  return variable.alignment == 0 ? 1 : variable.alignment / std::gcd(variable.alignment, variable.type->size());
}

class LaneStorage {
 public:
  LaneStorage(const Builder& build, const Block& body, const LaneLoops& loops, const Divergence& divergence,
              const TraitFinder& traits)
      : build_(build),
        loops_(loops),
        divergence_(divergence),
        traits_(traits),
        changeable_(changeableVariables(body)) {}

  void run(Block& body) {
    for (const Stmt* loop : loops_.all) {
      for (const Stmt* stmt : loop->body) {
        if (stmt->is(Stmt::Kind::Declare)) noteDeclaration(*stmt, loop);
        if (!loops_.vectorized.contains(loop)) continue;
        for (const Block* arm : {&stmt->body, &stmt->otherwise}) llvm::set_union(partlySet_, changeableVariables(*arm));
      }
    }
    for (Stmt* loop : loops_.all) recomputeIn(*loop);
    for (const Stmt* loop : loops_.all) {
      forEachExpr(loop->body, [&](const Expr* expr) {
        const Stmt* home = homes_.lookup(expr->variable);
        if (home != nullptr && home != loop) outlasting_.insert(expr->variable);
      });
    }
    declareArrays(body);
    for (const Stmt* loop : loops_.all) forEachStmt(loop->body, [&](Stmt& stmt) { useArraysIn(stmt); });
  }

 private:
  struct Formula {
    const Expr* value = nullptr;
    int nodes = 0;
    llvm::SmallSetVector<const Variable*, 4> inputs;  ///< Those that are the same in all threads.
  };

  void noteDeclaration(const Stmt& declaration, const Stmt* loop) {
    const Variable* variable = declaration.variable;
    homes_[variable] = loop;
    if (declaration.value == nullptr || changeable_.contains(variable) || variable->isVolatile) return;
    if (!variable->type->isScalar() || variable->type->isFloat()) return;
    Formula formula = {build_.clone(declaration.value)};
    const auto changes = [&](const Variable* input) { return divergence_.changesDuringLifeOf(input, variable); };
    if (isCheap(*declaration.value, formula) && formula.nodes <= kMostRecomputedNodes &&
        llvm::none_of(formula.inputs, changes))
      formulas_[variable] = std::move(formula);
  }

  /// `isAddressed` is true of a place that is not read.
  bool isCheap(const Expr& expr, Formula& formula, bool isAddressed = false) const {
    ++formula.nodes;
    if (expr.is(Kind::Variable)) return isAddressed || addInput(*expr.variable, formula);
    const bool isOfCommonValue = rootOf(expr).is(Kind::Variable) && spaceOfPlace(expr) == Space::Private;
    if (isWrite(expr) || (isPlace(expr) && !isAddressed && !isOfCommonValue) || expr.type->isFloat()) return false;
    if ((expr.op == Op::Divide || expr.op == Op::Remainder) && !uncast(*expr.operands[1]).is(Kind::Literal))
      return false;
    constexpr Role kCheap[] = {Role::ThreadIndex, Role::BlockIndex, Role::BlockSize,  Role::GridSize,
                               Role::Multiply,    Role::ShiftLeft,  Role::ShiftRight, Role::Arithmetic};
    if (expr.is(Kind::Call) && !llvm::is_contained(kCheap, expr.callee->role())) return false;
    return llvm::all_of(expr.operands, [&](const Expr* operand) {
      const bool addresses = expr.is(Kind::AddressOf) || (isAddressed && isPart(expr) && operand == expr.operands[0]);
      return isCheap(*operand, formula, addresses);
    });
  }

  bool addInput(const Variable& variable, Formula& formula) const {
    if (variable.storage != Storage::Private) return false;
    if (!divergence_.varies(&variable)) {
      formula.inputs.insert(&variable);
      return true;
    }
    const auto inner = formulas_.find(&variable);
    if (inner == formulas_.end()) return false;
    formula.nodes += inner->second.nodes;
    formula.inputs.insert(inner->second.inputs.begin(), inner->second.inputs.end());
    return true;
  }

  void recomputeIn(Stmt& loop) {
    Block declarations;
    llvm::DenseMap<const Variable*, Variable*> copies;
    const std::function<void(Expr*&)> redirect = [&](Expr* expr) {
      const auto formula = formulas_.find(expr->variable);
      if (formula == formulas_.end() || homes_[expr->variable] == &loop) return;
      if (!copies.contains(expr->variable)) {
        Expr* value = build_.clone(formula->second.value);
        forEachExpr(value, redirect);
        Variable* copy = copies[expr->variable] = build_.module().add(*expr->variable);
        declarations.push_back(build_.declare(copy, value));
      }
      expr->variable = copies[expr->variable];
    };
    forEachExpr(loop.body, redirect);
    loop.body.insert(loop.body.begin(), declarations.begin(), declarations.end());
  }

  /// `isLast` says that no later loop can use a pointer to it.
  bool needsArray(const Variable& variable, const Stmt& loop, bool isLast) const {
    if (!homes_.contains(&variable)) return false;
    if (outlasting_.contains(&variable)) return true;
    return loops_.vectorized.contains(&loop) ? traits_.needsMemory(variable) : traits_.escapes(&variable) && !isLast;
  }

  /// Returns whether the block has any loop over lanes.
  bool declareArrays(Block& block) {
    Block reversed;
    bool hasLoops = false;
    for (Stmt* stmt : llvm::reverse(block)) {
      Block declarations;
      if (stmt->isOverLanes) declarations = takeArraysFrom(*stmt, !hasLoops);
      reversed.push_back(stmt);
      llvm::append_range(reversed, llvm::reverse(declarations));
      if (stmt->isOverLanes) {
        hasLoops = true;
      } else {
        hasLoops |= declareArrays(stmt->body);
        hasLoops |= declareArrays(stmt->otherwise);
      }
    }
    block.assign(reversed.rbegin(), reversed.rend());
    return hasLoops;
  }

  Block takeArraysFrom(Stmt& loop, bool isLast) {
    Block arrays;
    Block kept;
    for (Stmt* stmt : loop.body) {
      if (!stmt->is(Stmt::Kind::Declare) || !needsArray(*stmt->variable, loop, isLast)) {
        kept.push_back(stmt);
        continue;
      }
      Variable* variable = stmt->variable;
      Variable* array = arrays_[variable] = arrayFor(*variable);
      const bool needsZeros = stmt->value == nullptr && partlySet_.contains(variable);
      arrays.push_back(build_.declare(array, needsZeros ? build_.zero(array->type) : nullptr));
      if (stmt->value != nullptr) initialize(variable, *stmt, kept);
    }
    loop.body = std::move(kept);
    return arrays;
  }

  void initialize(Variable* variable, const Stmt& declaration, Block& out) const {
    Stmt* made = build_.store(build_.use(variable), declaration.value);
    if (variable->type->isArray()) {
      Variable* first = build_.variable("first", variable->type);
      out.push_back(build_.declare(first, declaration.value));
      made = build_.evaluate(build_.copyBytes(build_.addressOf(build_.use(variable)),
                                              build_.addressOf(build_.use(first)), variable->type->size()));
    }
    out.emplace_back(made)->location = declaration.location;
  }

  bool hasLanesInnermost(const Variable& variable) const {
    return variable.type->isArray() && !traits_.isKeptByThread(&variable);
  }

  const Type* withLanesInnermost(const Type* type) const {
    return type->isArray() ? build_.arrayOf(withLanesInnermost(type->element), type->count) : build_.arrayOf(type, 1);
  }

  Variable* arrayFor(const Variable& variable) const {
    Variable* array = build_.module().add(variable);
    Expr* threads = build_.callPrimitive(kLaneCount, Primitive::Pure, build_.i32(), {});
    array->isRestrict = false;
    array->alignment = std::max(variable.alignment, kVectorBytes);
    if (!hasLanesInnermost(variable)) {
      const std::uint64_t copies = copiesInSlot(variable);
      if (copies > 1) array->extents.insert(array->extents.begin(), build_.integer(build_.u32(), copies));
      array->type = build_.arrayOf(copies > 1 ? build_.arrayOf(variable.type, copies) : variable.type, 1);
      array->extents.insert(array->extents.begin(), threads);
      return array;
    }
    array->type = withLanesInnermost(variable.type);
    std::size_t depth = 0;
    for (const Type* level = variable.type; level->isArray(); level = level->element, ++depth) {
      if (depth == array->extents.size()) array->extents.push_back(build_.integer(build_.u32(), level->count));
    }
    array->extents.resize(depth);
    array->extents.push_back(threads);
    return array;
  }

  void useArraysIn(Stmt& stmt) const {
    forEachRoot(stmt, [&](Expr*& root) { useArrays(root); });
  }

  void useArrays(Expr*& expr) const {
    const Variable* variable = rootOf(*expr).variable;
    Variable* array = arrays_.lookup(variable);
    if (array != nullptr && (hasLanesInnermost(*variable) || expr->is(Kind::Variable))) {
      expr = build_.index(elementOf(array, *expr),
                          build_.callPrimitive("cu_lane_rank", Primitive::Effect, build_.u32(), {}));
      if (!hasLanesInnermost(*variable) && copiesInSlot(*variable) > 1) expr = build_.index(expr, build_.integer(0));
      return;
    }
    for (Expr*& operand : expr->operands) useArrays(operand);
  }

  Expr* elementOf(Variable* array, Expr& place) const {
    if (place.is(Kind::Variable)) return build_.use(array);
    useArrays(place.operands[1]);
    return build_.index(elementOf(array, *place.operands[0]), place.operands[1]);
  }

  const Builder& build_;
  const LaneLoops& loops_;
  const Divergence& divergence_;
  const TraitFinder& traits_;
  VariableSet changeable_;
  llvm::DenseMap<const Variable*, const Stmt*> homes_;  ///< The loop that declares each.
  llvm::DenseMap<const Variable*, Formula> formulas_;
  VariableSet outlasting_;
  VariableSet partlySet_;  ///< Vectorisers may lose a value that one lane writes among undefined ones.
  llvm::DenseMap<const Variable*, Variable*> arrays_;
};

}  // namespace

void storeByLane(const Builder& build, Block& body, const LaneLoops& loops, const Divergence& divergence,
                 const TraitFinder& traits) {
  LaneStorage(build, body, loops, divergence, traits).run(body);
}

}  // namespace cu2cl::passes
