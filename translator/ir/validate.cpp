#include "ir/validate.h"

#include <llvm/ADT/DenseSet.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::ir {
namespace {

using Kind = Expr::Kind;

bool sameShape(const Type* a, const Type* b) {
  if (a->element == nullptr || a->kind != b->kind) return a == b;
  return a->count == b->count && sameShape(a->element, b->element);
}

class Validator {
 public:
  Validator(const Function& function, bool spacesInferred)
      : function_(function), spacesInferred_(spacesInferred), location_(function.location) {}

  std::optional<Violation> run() {
    forEachStmt(function_.body, [&](const Stmt& stmt) {
      if (stmt.is(Stmt::Kind::Label)) require(labels_.insert(stmt.label).second, "a label is placed twice");
    });
    visible_.insert(function_.parameters.begin(), function_.parameters.end());
    check(function_.body, {});
    return violation_;
  }

 private:
  struct Enclosing {
    bool loop = false;
    bool choice = false;
  };

  bool require(bool holds, const char* message) {
    if (!holds && !violation_) violation_ = {location_, message};
    return holds;
  }

  void requireType(const Expr& expr, const Type* type, const char* message) {
    const bool spacesAgree = !spacesInferred_ || expr.type->space == type->space;
    require(sameShape(expr.type, type) && spacesAgree, message);
  }

  void check(const Block& block, Enclosing enclosing) {
    for (Stmt* stmt : block) check(*stmt, enclosing);
    forget(block);
  }

  void forget(const Block& block) {
    for (const Stmt* stmt : block) visible_.erase(stmt->variable);
  }

  void check(Stmt& stmt, Enclosing enclosing) {
    if (stmt.location.line != 0) location_ = stmt.location;
    require(seen_.insert(&stmt).second, "a statement has two parents");
    if (stmt.is(Stmt::Kind::Declare)) require(visible_.insert(stmt.variable).second, "a variable is declared twice");
    for (Stmt* setup : stmt.setup) check(*setup, enclosing);
    forEachRoot(stmt, [&](Expr*& root) { forEachExpr(root, [&](Expr* expr) { check(*expr); }); });
    checkRule(stmt, enclosing);

    enclosing.loop |= stmt.isLoop();
    enclosing.choice |= stmt.is(Stmt::Kind::Switch);
    check(stmt.body, enclosing);
    check(stmt.otherwise, enclosing);
    forget(stmt.setup);
  }

  void checkRule(const Stmt& stmt, Enclosing enclosing) {
    switch (stmt.kind) {
    case Stmt::Kind::Declare:
      if (stmt.value != nullptr) requireType(*stmt.value, stmt.variable->type, "an initial value has the wrong type");
      break;
    case Stmt::Kind::If:
    case Stmt::Kind::For:
    case Stmt::Kind::While:
    case Stmt::Kind::DoWhile:
      require(stmt.value != nullptr ? stmt.value->type->isBool() : stmt.is(Stmt::Kind::For), "a condition is not bool");
      break;
    case Stmt::Kind::Switch: require(stmt.value->type->isInt(), "a switch is not on an integer"); break;
    case Stmt::Kind::Case: require(enclosing.choice, "a case is outside a switch"); break;
    case Stmt::Kind::Goto: require(labels_.contains(stmt.label), "a goto has no label"); break;
    case Stmt::Kind::Break: require(enclosing.loop || enclosing.choice, "a break has nothing to leave"); break;
    case Stmt::Kind::Continue: require(enclosing.loop, "a continue is outside a loop"); break;
    case Stmt::Kind::Return:
      if (stmt.value != nullptr) requireType(*stmt.value, function_.result, "a returned value has the wrong type");
      break;
    default: break;
    }
  }

  void check(const Expr& expr) {
    require(seen_.insert(&expr).second, "an expression has two parents");
    if (spacesInferred_ && expr.type->isPointer())
      require(expr.type->space != Space::Unknown, "a pointer has no space");
    if (isWrite(expr) || expr.is(Kind::AddressOf)) require(isPlace(*expr.operands[0]), "a value is used as a place");
    switch (expr.kind) {
    case Kind::Variable:
      require(expr.variable->storage != Storage::Private || visible_.contains(expr.variable),
              "a variable is out of scope");
      break;
    case Kind::Member:
      require(expr.operands[0]->type->isRecord() && expr.field->role != Field::Role::Overlaid,
              "there is no such member");
      break;
    case Kind::Index: require(expr.operands[1]->type->isInt(), "a subscript is not an integer"); break;
    case Kind::Deref:
    case Kind::Rebase: require(expr.operands[0]->type->isPointer(), "an operand is not a pointer"); break;
    case Kind::Binary: checkBinary(expr); break;
    case Kind::Assign:
      require(!expr.type->isArray(), "an array is assigned");
      if (expr.op == Op::None) requireType(*expr.operands[1], expr.type, "an assigned value has the wrong type");
      break;
    case Kind::Select:
      require(expr.operands[0]->type->isBool(), "a condition is not bool");
      for (const Expr* arm : {expr.operands[1], expr.operands[2]})
        requireType(*arm, expr.type, "two arms differ in type");
      break;
    case Kind::Cast:
      require(expr.type->isVoid() || (expr.type->isScalar() && expr.operands[0]->type->isScalar()),
              "a cast is not between scalars");
      break;
    case Kind::Call: checkCall(expr); break;
    default: break;
    }
  }

  void checkBinary(const Expr& expr) {
    const Expr& left = *expr.operands[0];
    const Expr& right = *expr.operands[1];
    if (expr.op == Op::Comma) return;
    require(left.type->isScalar() && right.type->isScalar(), "an operand is not a scalar");
    const bool isOffset = left.type->isPointer() != right.type->isPointer() && !isComparison(expr.op);
    if (!isShift(expr.op) && !isOffset) requireType(right, left.type, "two operands differ in type");
  }

  void checkCall(const Expr& call) {
    if (call.callee->isPrimitive()) return;
    const auto& parameters = call.callee->parameters;
    if (!require(call.operands.size() == parameters.size(), "a call has the wrong number of arguments")) return;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      requireType(*call.operands[i], parameters[i]->type, "an argument has the wrong type");
    }
  }

  const Function& function_;
  bool spacesInferred_;
  Location location_;
  std::optional<Violation> violation_;
  llvm::DenseSet<const Variable*> visible_;
  llvm::DenseSet<const Label*> labels_;
  llvm::DenseSet<const void*> seen_;
};

}  // namespace

std::optional<Violation> validate(const Function& function, bool spacesInferred) {
  return Validator(function, spacesInferred).run();
}

}  // namespace cu2cl::ir
