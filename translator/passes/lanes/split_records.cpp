#include <llvm/ADT/STLExtras.h>

#include <map>

#include "ir/queries.h"
#include "ir/thread_state.h"
#include "ir/walk.h"
#include "passes/lanes/scalars.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

constexpr std::uint64_t kMostScalars = 64;

/// More than `kMostScalars` for a type that cannot be taken apart.
std::uint64_t scalarsIn(const Type& type) {
  if (type.isArray()) return std::min(type.count, kMostScalars + 1) * scalarsIn(*type.element);
  if (!type.isRecord()) return 1;
  const Record& record = *type.record;
  std::uint64_t count = record.isUnion || record.isLibrary || record.isPacked ? kMostScalars + 1 : 0;
  for (const Field* field : storedFields(record))
    count += field->isVolatile ? kMostScalars + 1 : scalarsIn(*field->type);
  return std::min(count, kMostScalars + 1);
}

class RecordSplitter {
 public:
  RecordSplitter(const Builder& build, Block& body) : build_(build), body_(body) {
    const llvm::DenseSet<const Variable*> addressed = addressedVariables(body);
    forEachStmt(body, [&](const Stmt& stmt) {
      const Variable* variable = stmt.variable;
      if (variable == nullptr || variable->storage != Storage::Private || variable->isVolatile) return;
      if (isCallStack(*variable)) return;
      const bool isSmall = !variable->type->isScalar() && scalarsIn(*variable->type) <= kMostScalars;
      if (isSmall && !addressed.contains(variable)) candidates_.insert(variable);
    });
  }

  bool run() {
    rewriteStmts(body_, [&](Stmt& stmt, Block& out) { expandCopy(stmt, out); });
    forEachStmt(body_, [&](Stmt& stmt) {
      if (stmt.is(Stmt::Kind::Declare) && (stmt.value != nullptr || !stmt.variable->type->innermost()->isRecord()))
        candidates_.erase(stmt.variable);
      forEachRoot(stmt, [&](const Expr* root) { dropThoseUsedWhole(*root); });
    });
    forEachExpr(body_, [&](Expr*& expr) {
      if (expr->type->isScalar() && isCandidate(*expr)) expr = leafFor(*expr);
    });
    rewriteStmts(body_, [&](Stmt& stmt, Block& out) {
      if (!candidates_.contains(stmt.variable)) return out.push_back(&stmt);
      for (Variable* leaf : leavesOf_.lookup(stmt.variable)) out.push_back(build_.declare(leaf));
    });
    return !candidates_.empty();
  }

 private:
  bool isCandidate(const Expr& expr) const { return candidates_.contains(rootOf(expr).variable); }

  void expandCopy(Stmt& stmt, Block& out) {
    const bool declares = stmt.is(Stmt::Kind::Declare) && stmt.value != nullptr;
    if (!declares && hoistedResult(stmt) == nullptr) return out.push_back(&stmt);
    Expr* place = declares ? build_.use(stmt.variable) : hoistedResult(stmt);
    Expr* value = declares ? stmt.value : stmt.value->operands[1];
    const bool isTaken = isCandidate(*place) || (isCandidate(*value) && !declares);
    if (place->type->isScalar() || !isTaken || hasEffects(*place) || !isDivisible(*value)) return out.push_back(&stmt);

    if (isCandidate(*place) && hasSubscriptFrom(*place, rootOf(*place).variable)) return out.push_back(&stmt);

    const std::size_t first = out.size();
    if (declares) {
      stmt.variable->isConst = false;
      out.push_back(build_.declare(stmt.variable));
    } else if (!isCandidate(*place) || hasEffects(*value) || usesVariable(*value, rootOf(*place).variable)) {
      value = keep(value, out);
    }
    if (!isCandidate(*place) && place->is(Kind::Index)) place->operands[1] = keep(place->operands[1], out);
    if (!isCandidate(*place) && !isInvariantBesideStores(*place))
      place = build_.deref(keep(build_.addressOf(place), out));
    copy(place, value, out);
    for (Stmt* made : llvm::drop_begin(out, first)) made->location = stmt.location;
  }

  static bool hasSubscriptFrom(const Expr& place, const Variable* variable) {
    if (!isPart(place)) return false;
    return (place.is(Kind::Index) && usesVariable(*place.operands[1], variable)) ||
           hasSubscriptFrom(*place.operands[0], variable);
  }

  /// Whether its address reads no memory that its own fields could lie in.
  static bool isInvariantBesideStores(const Expr& place) {
    const auto loads = [](const Expr* operand) { return !operand->is(Kind::Variable) && !operand->is(Kind::Literal); };
    if (isPart(place) && !isInvariantBesideStores(*place.operands[0])) return false;
    return llvm::none_of(llvm::drop_begin(place.operands, isPart(place) ? 1 : 0), loads);
  }

  static bool isDivisible(const Expr& value) {
    if (value.type->isScalar()) return true;
    if (value.is(Kind::Select)) return isDivisible(*value.operands[1]) && isDivisible(*value.operands[2]);
    if (value.is(Kind::Aggregate)) return llvm::all_of(value.operands, [](Expr* part) { return isDivisible(*part); });
    return isPlace(value) && !hasEffects(value);
  }

  Expr* keep(Expr* value, Block& out) {
    Variable* copied = build_.variable("copied", value->type);
    out.push_back(build_.declare(copied));
    if (!value->type->isScalar()) candidates_.insert(copied);
    copy(build_.use(copied), value, out);
    return build_.use(copied);
  }

  /// The value that goes into one part of a place.
  Expr* partOf(const Expr& value, std::size_t position, Expr* placePart) const {
    if (value.is(Kind::Aggregate))
      return position < value.operands.size() ? value.operands[position] : build_.zero(placePart->type);
    if (placePart->is(Kind::Member)) return build_.member(build_.clone(&value), *placePart->field);
    return build_.index(build_.clone(&value), build_.clone(placePart->operands[1]));
  }

  void copy(Expr* place, Expr* value, Block& out) {
    if (place->type->isScalar()) return out.push_back(build_.store(place, build_.convert(place->type, value)));
    if (value->is(Kind::Select)) {
      Stmt* branch = out.emplace_back(build_.branch(value->operands[0], {}));
      copy(place, value->operands[1], branch->body);
      return copy(place, value->operands[2], branch->otherwise);
    }
    std::vector<Expr*> parts;
    if (place->type->isRecord()) {
      for (const Field* field : storedFields(*place->type->record))
        parts.push_back(build_.member(build_.clone(place), *field));
    }
    for (std::uint64_t i = 0; i < place->type->count; ++i)
      parts.push_back(build_.index(build_.clone(place), build_.integer(static_cast<std::int64_t>(i))));
    for (const auto [position, part] : llvm::enumerate(parts)) copy(part, partOf(*value, position, part), out);
  }

  void dropThoseUsedWhole(const Expr& expr, bool isWithinScalar = false) {
    isWithinScalar |= expr.type->isScalar();
    if (!isWithinScalar) candidates_.erase(expr.variable);
    for (const Expr* operand : expr.operands) dropThoseUsedWhole(*operand, isWithinScalar && isPart(expr));
  }

  /// `a[i].b.c[j]` becomes `a_b_c[i][j]`.
  Expr* leafFor(const Expr& scalar) {
    std::vector<const Expr*> steps;
    for (const Expr* step = &scalar; isPart(*step); step = step->operands[0]) steps.push_back(step);
    const Variable* whole = rootOf(scalar).variable;
    std::vector<const Field*> path;
    const Type* type = scalar.type;
    std::string suffix;
    for (const Expr* step : steps) {
      path.push_back(step->field);
      if (step->is(Kind::Member)) suffix.insert(0, '_' + step->field->name);
      if (step->is(Kind::Index)) type = build_.arrayOf(type, step->operands[0]->type->count);
    }
    Variable*& leaf = leaves_[{whole, path}];
    if (leaf == nullptr) leaf = leavesOf_[whole].emplace_back(build_.variable(whole->name + suffix, type));
    Expr* result = build_.use(leaf);
    for (const Expr* step : llvm::reverse(steps)) {
      if (step->is(Kind::Index)) result = build_.index(result, step->operands[1]);
    }
    return result;
  }

  const Builder& build_;
  Block& body_;
  llvm::DenseSet<const Variable*> candidates_;
  std::map<std::pair<const Variable*, std::vector<const Field*>>, Variable*> leaves_;
  llvm::DenseMap<const Variable*, std::vector<Variable*>> leavesOf_;
};

}  // namespace

bool splitRecords(const Builder& build, Block& body) { return RecordSplitter(build, body).run(); }

}  // namespace cu2cl::passes
