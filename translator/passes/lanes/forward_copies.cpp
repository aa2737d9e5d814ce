#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/lanes/scalars.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;
using llvm::APSInt;

/// C has no literals of the narrower types.
bool hasLiterals(const Type& type) { return type.isBool() || (type.isInt() && (type.bits == 32 || type.bits == 64)); }

bool isConstant(const Expr* expr) { return expr->is(Kind::Literal) && hasLiterals(*expr->type); }

APSInt numberOf(const Expr& literal) {
  return APSInt(llvm::APInt(64, static_cast<std::uint64_t>(literal.integer)), !literal.type->isSigned);
}

/// Its low bits are right. There is none where C leaves the result open.
std::optional<APSInt> resultOf(Op op, const Expr& left, const Expr& right) {
  const APSInt a = numberOf(left);
  const APSInt b = numberOf(right);
  const bool isCount = !b.isNegative() && b < left.type->bits;
  if (op == Op::ShiftLeft && isCount) return a << b.getZExtValue();
  if (op == Op::ShiftRight && isCount) return a >> b.getZExtValue();
  if (left.type != right.type) return std::nullopt;
  switch (op) {
  case Op::Add: return a + b;
  case Op::Subtract: return a - b;
  case Op::Multiply: return a * b;
  case Op::Divide: return b.isStrictlyPositive() ? std::optional(a / b) : std::nullopt;
  case Op::Remainder: return b.isStrictlyPositive() ? std::optional(a % b) : std::nullopt;
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::Equal: return APSInt::get(a == b ? 1 : 0);
  case Op::NotEqual: return APSInt::get(a != b ? 1 : 0);
  case Op::Less: return APSInt::get(a < b ? 1 : 0);
  case Op::LessEqual: return APSInt::get(a <= b ? 1 : 0);
  case Op::Greater: return APSInt::get(a > b ? 1 : 0);
  case Op::GreaterEqual: return APSInt::get(a >= b ? 1 : 0);
  default: return std::nullopt;
  }
}

class Forwarder {
 public:
  Forwarder(const Builder& build, const Block& body) : build_(build), changeable_(changeableVariables(body)) {}

  void run(const Block& body) {
    forEachStmt(body, [&](Stmt& stmt) {
      forEachRoot(stmt, [&](Expr*& root) { forEachExpr(root, [&](Expr*& expr) { expr = simplified(expr); }); });
      if (isCopy(stmt)) originals_[stmt.variable] = stmt.value;
    });
  }

 private:
  bool isFixed(const Variable& variable) const {
    return variable.storage == Storage::Private && variable.type->isScalar() && !variable.isVolatile &&
           !changeable_.contains(&variable);
  }

  bool isCopy(const Stmt& stmt) const {
    if (!stmt.is(Stmt::Kind::Declare) || stmt.value == nullptr || !isFixed(*stmt.variable)) return false;
    if (stmt.value->type != stmt.variable->type) return false;
    return isConstant(stmt.value) || (stmt.value->is(Kind::Variable) && isFixed(*stmt.value->variable));
  }

  Expr* literal(const Type* type, std::int64_t value) const {
    return build_.integer(type, type->isBool() && value != 0 ? 1 : value);
  }

  Expr* simplified(Expr* expr) const {
    if (const Expr* original = originals_.lookup(expr->variable)) return build_.clone(original);
    const std::vector<Expr*>& operands = expr->operands;
    if (operands.empty() || !isConstant(operands[0])) return expr;
    const bool holds = !isZero(*operands[0]);
    if (expr->is(Kind::Select))
      return expr->type->isScalar() ? build_.convert(expr->type, operands[holds ? 1 : 2]) : expr;
    if (!hasLiterals(*expr->type)) return expr;
    if (expr->is(Kind::Cast)) return literal(expr->type, operands[0]->integer);
    if (expr->is(Kind::Unary, Op::Not)) return literal(expr->type, holds ? 0 : 1);
    if (!expr->is(Kind::Binary)) return expr;
    if (isLogical(expr->op))
      return holds == (expr->op == Op::LogicalOr) ? literal(expr->type, holds ? 1 : 0) : operands[1];
    const auto result = isConstant(operands[1]) ? resultOf(expr->op, *operands[0], *operands[1]) : std::nullopt;
    return result ? literal(expr->type, result->getSExtValue()) : expr;
  }

  const Builder& build_;
  llvm::DenseSet<const Variable*> changeable_;
  llvm::DenseMap<const Variable*, const Expr*> originals_;
};

}  // namespace

void forwardCopies(const Builder& build, const Block& body) { Forwarder(build, body).run(body); }

}  // namespace cu2cl::passes
