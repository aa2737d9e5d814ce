#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/lanes/scalars.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// The variable or its part, if the pointer is its address under casts that change only qualifiers.
Expr* placeBehind(Expr& pointer) {
  if (pointer.is(Kind::AddressOf))
    return rootOf(*pointer.operands[0]).is(Kind::Variable) ? pointer.operands[0] : nullptr;
  if (!pointer.is(Kind::Cast) || !pointer.type->isPointer() || pointer.type->toVolatile) return nullptr;
  const Type& from = *pointer.operands[0]->type;
  const bool keepsPointee = from.element == pointer.type->element && from.space == pointer.type->space;
  return keepsPointee ? placeBehind(*pointer.operands[0]) : nullptr;
}

class Forwarder {
 public:
  Forwarder(const Builder& build, const Block& body) : build_(build), changeable_(changeableVariables(body)) {}

  bool run(Block& block) {
    Block result;
    for (Stmt* stmt : block) {
      forEachRoot(*stmt, [&](Expr*& root) { forEachExpr(root, [&](Expr*& expr) { simplify(expr); }); });
      run(stmt->body);
      run(stmt->otherwise);
      if (!isForwarded(*stmt)) {
        result.push_back(stmt);
        continue;
      }
      fixSubscripts(*stmt->value, result);
      addresses_[stmt->variable] = stmt->value;
    }
    block = std::move(result);
    return !addresses_.empty();
  }

 private:
  /// It may have been cast to any type, as for `memcpy`.
  bool isForwarded(const Stmt& stmt) const {
    if (!stmt.is(Stmt::Kind::Declare) || stmt.value == nullptr || changeable_.contains(stmt.variable)) return false;
    const Expr* address = stmt.value;
    while (address->is(Kind::Cast) && address->type->isPointer()) address = address->operands[0];
    return address->is(Kind::AddressOf) && rootOf(*address->operands[0]).is(Kind::Variable);
  }

  void fixSubscripts(Expr& address, Block& out) const {
    if (!address.operands.empty()) fixSubscripts(*address.operands[0], out);
    if (!address.is(Kind::Index) || uncast(*address.operands[1]).is(Kind::Literal)) return;
    Variable* subscript = build_.variable("subscript", address.operands[1]->type);
    out.push_back(build_.declare(subscript, std::exchange(address.operands[1], build_.use(subscript))));
  }

  void simplify(Expr*& expr) const {
    if (const Expr* address = addresses_.lookup(expr->variable)) {
      expr = build_.convert(expr->type, build_.clone(address));
      return;
    }
    Expr* place = isIndirect(*expr) || expr->is(Kind::Rebase) ? placeBehind(*expr->operands[0]) : nullptr;
    if (place == nullptr || expr->operands[0]->type->toVolatile) return;
    if (expr->is(Kind::Rebase)) {
      if (Expr* base = baseOf(place, *expr)) expr = build_.convert(expr->type, build_.addressOf(base));
    } else if (expr->is(Kind::Deref) || isZero(uncast(*expr->operands[1]))) {
      expr = place;
    } else if (place->is(Kind::Index) && isZero(uncast(*place->operands[1]))) {
      expr->operands[0] = place->operands[0];
    }
  }

  Expr* baseOf(Expr* place, const Expr& rebase) const {
    const Expr& bytes = uncast(*rebase.operands[1]);
    if (!place->type->isRecord() || !bytes.is(Kind::Literal)) return nullptr;
    for (const Field* field : storedFields(*place->type->record)) {
      if (field->type == rebase.type->element && std::cmp_equal(field->offset, bytes.integer))
        return build_.member(place, *field);
    }
    return nullptr;
  }

  const Builder& build_;
  llvm::DenseSet<const Variable*> changeable_;
  llvm::DenseMap<const Variable*, const Expr*> addresses_;
};

}  // namespace

bool forwardAddresses(const Builder& build, Block& body) { return Forwarder(build, body).run(body); }

}  // namespace cu2cl::passes
