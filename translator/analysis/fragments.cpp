#include "analysis/fragments.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Expr::Kind;

class FragmentUse {
 public:
  explicit FragmentUse(const Function& kernel) : kernel_(kernel), changeable_(changeableVariables(kernel.body)) {
    for (const Function* callee : reachableFrom(calleesOf(kernel))) addFragmentTypes(*callee, fragments_);
    addFragmentTypes(kernel, fragments_);
  }

  bool isHidden() { return !fragments_.empty() && isOblivious(kernel_); }

 private:
  bool holdsFragment(const Type* type) const {
    type = type->innermost();
    const auto isHolder = [&](const Field& field) { return holdsFragment(field.type); };
    return fragments_.contains(type) || (type->isRecord() && llvm::any_of(type->record->fields, isHolder));
  }

  bool pointsToFragment(const Type* type) const { return type->isPointer() && holdsFragment(type->element); }

  bool isOblivious(const Function& function) { return !seen_.insert(&function).second || isOblivious(function.body); }

  bool isOblivious(const Block& block) {
    return llvm::all_of(block, [&](Stmt* stmt) {
      if (stmt->is(Stmt::Kind::If) && calls(uncast(*stmt->value), Role::HasOwnFragments))
        return isOblivious(stmt->body);
      if (isElementwiseLoop(*stmt)) return true;
      bool result = true;
      forEachRoot(*stmt, [&](const Expr* root) { result = result && isOblivious(*root); });
      return result && isOblivious(stmt->setup) && isOblivious(stmt->body) && isOblivious(stmt->otherwise);
    });
  }

  /// `isAddressed` is true of a place whose value is not read.
  bool isOblivious(const Expr& expr, bool isAddressed = false) {
    if (holdsFragment(expr.type) && (!isAddressed || spaceOfPlace(expr) != Space::Private)) return false;
    if (expr.is(Kind::Call) && !expr.callee->isPrimitive() && !isOblivious(*expr.callee)) return false;
    return llvm::all_of(expr.operands, [&](const Expr* operand) {
      if (calls(expr, Role::Fragment)) return isOblivious(uncast(*operand));
      if (expr.is(Kind::Member) && (fragments_.contains(operand->type) || isUnionWithFragment(operand->type)))
        return false;
      const bool reinterprets =
          expr.is(Kind::Cast) || expr.is(Kind::Rebase) || (expr.is(Kind::Call) && expr.callee->isPrimitive());
      const bool keepsElement = expr.is(Kind::Cast) && expr.type->element == operand->type->element;
      if (reinterprets && !keepsElement && (pointsToFragment(operand->type) || pointsToFragment(expr.type)))
        return false;
      return isOblivious(*operand, expr.is(Kind::AddressOf) || isPart(expr));
    });
  }

  bool isUnionWithFragment(const Type* type) const { return type->record->isUnion && holdsFragment(type); }

  /// As in `for (int i = 0; i < c.num_elements; i++) c.x[i] = alpha * sum.x[i] + beta * c.x[i];`.
  bool isElementwiseLoop(const Stmt& loop) {
    if (!loop.is(Stmt::Kind::For) || loop.setup.empty() || loop.value == nullptr || loop.step == nullptr) return false;
    const Stmt& start = *loop.setup[0];
    const Expr& test = uncast(*loop.value);
    if (!start.is(Stmt::Kind::Declare) || start.value == nullptr || !isZero(uncast(*start.value))) return false;
    const auto isCounter = [&](const Expr* expr) { return uncast(*expr).variable == start.variable; };
    const bool steps =
        (loop.step->op == Op::PreIncrement || loop.step->op == Op::PostIncrement) && isCounter(loop.step->operands[0]);
    if (!steps || test.op != Op::Less || !isCounter(test.operands[0])) return false;
    const Expr& count = uncast(*test.operands[1]);
    return count.is(Kind::Literal) && llvm::all_of(loop.body, [&](const Stmt* stmt) {
             return stmt->is(Stmt::Kind::Evaluate) && stmt->value->is(Kind::Assign) &&
                    llvm::all_of(stmt->value->operands,
                                 [&](const Expr* side) { return isAlike(*side, start.variable, count.integer); }) &&
                    stmt->value->operands[0]->is(Kind::Index);
           });
  }

  /// Whether it depends only on the counter's element of accumulators of this length, and on what all threads share.
  bool isAlike(const Expr& expr, const Variable* counter, std::int64_t length) {
    if (expr.is(Kind::Variable))
      return llvm::is_contained(kernel_.parameters, expr.variable) && !changeable_.contains(expr.variable) &&
             expr.type->isArithmetic();
    if (expr.is(Kind::Index) && expr.operands[0]->is(Kind::Member)) {
      const Expr& elements = *expr.operands[0];
      const Expr& fragment = *elements.operands[0];
      const bool isWhole = elements.type->count == static_cast<std::uint64_t>(length) && expr.type->bits == 32;
      const auto isCounter = [&](const Expr& part) { return part.variable == counter; };
      return fragments_.contains(fragment.type) && isWhole && isCounter(uncast(*expr.operands[1])) &&
             !anyExpr(fragment, isCounter) && isOblivious(fragment, true);
    }
    const bool isPure =
        expr.is(Kind::Call) ? expr.callee->primitive == Primitive::Pure : !isPlace(expr) && !isWrite(expr);
    return isPure &&
           llvm::all_of(expr.operands, [&](const Expr* operand) { return isAlike(*operand, counter, length); });
  }

  const Function& kernel_;
  llvm::DenseSet<const Variable*> changeable_;
  llvm::DenseSet<const Type*> fragments_;
  FunctionSet seen_;
};

}  // namespace

void addFragmentTypes(const Function& function, llvm::DenseSet<const Type*>& types) {
  forEachExpr(function.body, [&](const Expr* expr) {
    if (!calls(*expr, Role::Fragment)) return;
    for (const Expr* argument : expr->operands) {
      const Type& type = *uncast(*argument).type;
      if (type.isPointer() && type.space == Space::Private && type.element->isRecord()) types.insert(type.element);
    }
  });
}

bool hidesFragments(const Function& kernel) { return FragmentUse(kernel).isHidden(); }

}  // namespace cu2cl::analysis
