#include "analysis/filled_arrays.h"

#include <optional>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

/// How many values each counter takes, from 0 up.
using Counters = llvm::SmallDenseMap<const Variable*, std::uint64_t>;

std::optional<std::uint64_t> constantOf(const Expr& expr) {
  if (!expr.type->isInt() || expr.type->bits < 32) return std::nullopt;
  if (expr.is(Expr::Kind::Literal)) return expr.integer;
  if (expr.is(Expr::Kind::Cast)) return constantOf(*expr.operands[0]);
  if (!expr.is(Expr::Kind::Binary, Op::Add) && !expr.is(Expr::Kind::Binary, Op::Multiply)) return std::nullopt;
  const std::optional<std::uint64_t> left = constantOf(*expr.operands[0]);
  const std::optional<std::uint64_t> right = constantOf(*expr.operands[1]);
  if (!left || !right) return std::nullopt;
  return expr.op == Op::Add ? *left + *right : *left * *right;
}

/// Null unless it is one, or one that C converts unasked.
const Variable* variableIn(const Expr& expr) { return expr.isImplicit ? expr.operands[0]->variable : expr.variable; }

bool maySkipRounds(const Stmt& loop, const Variable* counter) {
  bool jumps = false;
  forEachStmt(loop.body, [&](const Stmt& stmt) {
    jumps |= stmt.is(Kind::Break) || stmt.is(Kind::Continue) || stmt.is(Kind::Goto) || stmt.is(Kind::Label);
  });
  return jumps || changeableVariables(loop.body).contains(counter);
}

/// For `for (int i = 0; i < n; ++i)`, where `n` is a constant.
std::optional<std::uint64_t> roundsOf(const Stmt& loop) {
  if (!loop.is(Kind::For) || loop.setup.empty() || loop.value == nullptr || loop.step == nullptr) return std::nullopt;
  const Stmt& start = *loop.setup[0];
  if (!start.is(Kind::Declare) || start.value == nullptr || !isZero(uncast(*start.value))) return std::nullopt;
  const bool increments = loop.step->op == Op::PreIncrement || loop.step->op == Op::PostIncrement;
  if (!increments || loop.step->operands[0]->variable != start.variable) return std::nullopt;
  if (!loop.value->is(Expr::Kind::Binary, Op::Less) || variableIn(*loop.value->operands[0]) != start.variable)
    return std::nullopt;
  return constantOf(*loop.value->operands[1]);
}

/// Each subscript must be a counter of its own that spans its extent.
bool sweeps(const Expr& place, Counters unused) {
  if (place.is(Expr::Kind::Variable)) return unused.empty();
  if (!place.is(Expr::Kind::Index) || !isPart(place)) return false;
  const auto counter = unused.find(variableIn(*place.operands[1]));
  if (counter == unused.end() || counter->second != place.operands[0]->type->count) return false;
  unused.erase(counter);
  return sweeps(*place.operands[0], unused);
}

void collect(const Stmt& loop, Counters counters, std::vector<const Expr*>& places) {
  const std::optional<std::uint64_t> rounds = roundsOf(loop);
  if (!rounds) return;
  const Variable* counter = loop.setup[0]->variable;
  counters[counter] = *rounds;
  std::vector<const Expr*> own;
  for (const Stmt* stmt : loop.body) {
    collect(*stmt, counters, own);
    const Expr* assignment = stmt->is(Kind::Evaluate) ? stmt->value : nullptr;
    for (; assignment != nullptr && assignment->is(Expr::Kind::Assign, Op::None);
         assignment = assignment->operands[1]) {
      if (sweeps(*assignment->operands[0], counters)) own.push_back(assignment->operands[0]);
    }
  }
  if (!own.empty() && !maySkipRounds(loop, counter)) places.insert(places.end(), own.begin(), own.end());
}

}  // namespace

std::vector<const Expr*> placesFilledBy(const Stmt& loop) {
  std::vector<const Expr*> places;
  collect(loop, Counters(), places);
  return places;
}

}  // namespace cu2cl::analysis
