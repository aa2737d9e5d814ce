// A pointer in memory is always 64 bits and is declared global, so that records keep the host's layout and need no
// clones. If all its values lie in shared memory, or all in private memory, it holds the address without a tag, which
// lets the driver see through it.
#include <llvm/ADT/STLExtras.h>

#include "analysis/pointer_analysis.h"
#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"
#include "passes/spaces/pointer_conversions.h"

namespace cu2cl::passes {
namespace {

using namespace analysis;
using namespace ir;
using Kind = Expr::Kind;

/// Each pointer parameter could triple their number.
constexpr std::size_t kMostClones = 1024;

/// The type with its outermost pointer in the space, and those that it leads to global.
const Type* placed(const Builder& build, const Type* type, Space space = Space::Global) {
  if (type->isArray()) return build.arrayOf(placed(build, type->element, space), type->count);
  return type->isPointer() ? build.withSpace(build.withElement(type, placed(build, type->element)), space) : type;
}

class Specializer {
 public:
  explicit Specializer(Module& module) : module_(module), facts_(analyzePointers(module)) {}

  Function* specializeKernel(Function& kernel) {
    kernel_ = &kernel;
    return specialize(kernel, {});
  }
  /// `spaces` are those of the nodes that the function's callers can see.
  Function* specialize(Function& function, const std::vector<SpaceSet>& spaces);

  std::size_t visibleNodes(const Function& function) const { return facts_.at(&function).visible.size(); }

  /// Tells the clones of a function apart by the spaces of the parameters in which they differ.
  void nameClones() const;

 private:
  Module& module_;
  const Function* kernel_ = nullptr;
  std::map<const Function*, PointerFacts> facts_;
  llvm::DenseMap<const Function*, std::map<std::vector<SpaceSet>, Function*>> clones_;
};

/// Rewrites a fresh copy of a function for one solution of its graph.
class Rewriter {
 public:
  Rewriter(Specializer& specializer, Module& module, const PointerFacts& facts, const std::vector<SpaceSet>& solution)
      : specializer_(specializer), build_(module), cloner_(module), facts_(facts), solution_(solution) {}

  Function* run(const Function& original) {
    Function* function = cloner_.clone(original);
    inMemory_ = addressedVariables(function->body);
    for (const auto& [variable, node] : facts_.variables) variables_[cloner_.clone(variable)] = spaceOfNode(node);
    for (const auto& [expr, node] : facts_.exprs) spaces_[cloner_.copyOf(expr)] = solution_[node];
    for (const auto& [expr, node] : facts_.destinations) destinations_[cloner_.copyOf(expr)] = spaceOfNode(node);
    for (const auto& [expr, node] : facts_.calls) calls_[cloner_.copyOf(expr)] = node;
    for (const auto& [variable, space] : variables_) {
      variable->type = placed(build_, variable->type, isStored(*variable) && isNarrow(space) ? Space::Global : space);
    }
    function->result = placed(build_, function->result, spaceOfNode(facts_.result));
    forEachStmt(function->body, [&](Stmt& stmt) { rewrite(stmt, *function); });
    storeAddressedParameters(*function);
    return function;
  }

 private:
  Space spaceOfNode(PointerGraph::Node node) const {
    return node == PointerGraph::kNone ? Space::Global : spaceFor(solution_[node]);
  }
  Space spaceOfExpr(const Expr& expr) const { return spaceFor(spaces_.lookup(&expr)); }

  bool isStored(const Variable& variable) const {
    return !variable.type->isPointer() || variable.storage != Storage::Private || inMemory_.contains(&variable);
  }

  /// Callers pass every pointer in its own space.
  void storeAddressedParameters(Function& function) const {
    for (Variable*& parameter : function.parameters) {
      const Space space = variables_.lookup(parameter);
      if (!parameter->type->isPointer() || parameter->type->space == space) continue;
      Variable* stored = std::exchange(
          parameter, build_.variable(parameter->name + "_given", build_.withSpace(parameter->type, space)));
      function.body.insert(function.body.begin(),
                           build_.declare(stored, encode(build_.use(parameter), space, stored->type->space)));
    }
  }

  /// Puts a pointer into a place whose values lie in `space`, and which is declared with `declared`.
  Expr* encode(Expr* value, Space space, Space declared) const {
    if (!value->type->isPointer()) return value;
    value = toSpace(build_, value, space);
    if (space == declared || !isNarrow(space)) return toSpace(build_, value, declared);
    return build_.cast(build_.withSpace(value->type, declared), build_.cast(build_.u64(), value));
  }

  Expr* decode(Expr* stored, Space space) const {
    if (!stored->type->isPointer() || stored->type->space == space) return stored;
    if (!isNarrow(space)) return toSpace(build_, stored, space);
    return build_.cast(build_.withSpace(stored->type, space), build_.cast(build_.u64(), stored));
  }

  void rewrite(Stmt& stmt, const Function& function) {
    forEachRoot(stmt, [&](Expr*& root) {
      const bool isDiscarded = stmt.is(Stmt::Kind::Evaluate) || &root == &stmt.step;
      root = isDiscarded && isWrite(*root) ? write(root) : value(root);
    });
    if (stmt.value == nullptr) return;
    if (stmt.is(Stmt::Kind::Declare))
      stmt.value = encode(stmt.value, variables_.lookup(stmt.variable), stmt.variable->type->space);
    if (stmt.is(Stmt::Kind::Return)) stmt.value = convert(stmt.value, function.result->space);
  }

  Expr* convert(Expr* expr, Space space) const { return expr->type->isPointer() ? toSpace(build_, expr, space) : expr; }

  /// A pointer that is followed is not null.
  Expr* followed(Expr* pointer) {
    const Space space = spaceFor(spaces_.lookup(pointer) & ~kNull);
    return toSpace(build_, value(pointer), space);
  }

  Expr* place(Expr* expr) {
    if (expr->is(Kind::Variable)) {
      expr->type = expr->variable->type;
      return expr;
    }
    if (!isPart(*expr) && !isIndirect(*expr)) return value(expr);
    Expr*& base = expr->operands[0];
    base = isIndirect(*expr) ? followed(base) : place(base);
    if (expr->is(Kind::Index)) expr->operands[1] = value(expr->operands[1]);
    expr->type = expr->is(Kind::Member) ? expr->field->type : base->type->element;
    return expr;
  }

  /// Arithmetic works alike on every representation, so only a new value needs encoding.
  Expr* write(Expr* expr) {
    Expr* target = expr->operands[0] = place(expr->operands[0]);
    if (expr->is(Kind::Assign))
      expr->operands[1] = encode(value(expr->operands[1]), spaceOfExpr(*target), target->type->space);
    expr->type = target->type;
    return expr;
  }

  Expr* value(Expr* expr) {
    Expr* result = placedValue(expr);
    result->span = expr->span;
    return result;
  }

  Expr* placedValue(Expr* expr) {
    const Space space = spaceOfExpr(*expr);
    if (expr->is(Kind::Variable) || isPart(*expr) || isIndirect(*expr)) return decode(place(expr), space);
    if (isWrite(*expr)) return decode(write(expr), space);
    if (expr->is(Kind::AddressOf)) return build_.addressOf(place(expr->operands[0]));

    for (Expr*& operand : expr->operands) {
      const Space destination = destinations_.lookup(operand);
      operand = value(operand);
      if (expr->is(Kind::Aggregate)) operand = encode(operand, destination, Space::Global);
    }
    expr->type = placed(build_, expr->type, expr->type->isPointer() ? space : Space::Global);
    switch (expr->kind) {
    case Kind::Select:
      for (Expr*& arm : llvm::drop_begin(expr->operands)) arm = convert(arm, space);
      return expr;
    case Kind::Binary: return binary(expr);
    case Kind::Cast: return cast(expr);
    case Kind::Rebase: return build_.rebase(expr->type->element, expr->operands[0], expr->operands[1]);
    case Kind::Call: return call(expr);
    default: return expr;
    }
  }

  Expr* binary(Expr* expr) const {
    Expr* left = expr->operands[0];
    Expr* right = expr->operands[1];
    if (expr->op != Op::Comma && left->type->isPointer() && right->type->isPointer() &&
        left->type->space != right->type->space) {
      left = toSpace(build_, left, Space::Any);
      right = toSpace(build_, right, Space::Any);
    }
    return build_.binary(expr->op, left, right);
  }

  Expr* cast(Expr* expr) const {
    Expr*& operand = expr->operands[0];
    if (!operand->type->isPointer() || expr->type->isVoid()) return expr;
    if (expr->type->isPointer()) {
      expr->type = build_.withSpace(expr->type, operand->type->space);
    } else if (isNarrow(operand->type->space)) {
      operand = taggedAddress(build_, operand);
      if (operand->type == expr->type) return operand;
    }
    return expr;
  }

  Expr* call(Expr* expr) {
    if (expr->callee->isPrimitive()) return expr;
    const auto first = solution_.begin() + calls_.lookup(expr);
    expr->callee = specializer_.specialize(
        *expr->callee, {first, first + static_cast<std::ptrdiff_t>(specializer_.visibleNodes(*expr->callee))});
    for (auto [argument, parameter] : llvm::zip_equal(expr->operands, expr->callee->parameters))
      argument = convert(argument, parameter->type->space);
    expr->type = expr->callee->result;
    return expr;
  }

  Specializer& specializer_;
  Builder build_;
  Cloner cloner_;
  const PointerFacts& facts_;
  const std::vector<SpaceSet>& solution_;
  llvm::DenseSet<const Variable*> inMemory_;
  llvm::DenseMap<Variable*, Space> variables_;
  llvm::DenseMap<const Expr*, SpaceSet> spaces_;
  llvm::DenseMap<const Expr*, Space> destinations_;
  llvm::DenseMap<const Expr*, PointerGraph::Node> calls_;
};

Function* Specializer::specialize(Function& function, const std::vector<SpaceSet>& spaces) {
  if (const auto known = clones_[&function].find(spaces); known != clones_[&function].end()) return known->second;
  if (clones_[&function].size() == kMostClones)
    throw TooLarge(*kernel_, function,
                   "is called with more than " + std::to_string(kMostClones) + " mixes of address spaces");
  PointerFacts& facts = facts_.at(&function);
  const std::vector<SpaceSet> solution = facts.graph.solve(facts.visible, spaces);
  Function* clone = Rewriter(*this, module_, facts, solution).run(function);
  return clones_[&function][spaces] = clone;
}

void Specializer::nameClones() const {
  static constexpr std::array kSuffixes = {"", "_global", "_local", "_private", "_any"};
  for (const auto& [function, clones] : clones_) {
    for (std::size_t i = 0; i < function->parameters.size(); ++i) {
      auto spaceIn = [i](const auto& clone) { return clone.second->parameters[i]->type->space; };
      if (llvm::count(llvm::map_range(clones, spaceIn), spaceIn(*clones.begin())) == std::ssize(clones)) continue;
      for (const auto& clone : clones) clone.second->name += kSuffixes.at(static_cast<std::size_t>(spaceIn(clone)));
    }
  }
}

}  // namespace

void inferSpaces(Module& module) {
  Specializer specializer(module);
  const Builder build(module);
  for (Record& record : module.records()) {
    for (Field& field : record.fields) field.type = placed(build, field.type);
  }
  // No kernel changes until none can be too large.
  std::vector<const Function*> clones;
  for (Function* kernel : module.kernels) clones.push_back(specializer.specializeKernel(*kernel));
  for (auto [kernel, clone] : llvm::zip_equal(module.kernels, clones)) *kernel = *clone;
  specializer.nameClones();
}

}  // namespace cu2cl::passes
