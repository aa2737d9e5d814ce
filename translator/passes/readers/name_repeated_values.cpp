#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// With fewer uses, a name saves nothing.
constexpr std::size_t kFewestUses = 3;

constexpr std::pair<Role, const char*> kIndexNames[] = {
    {Role::ThreadIndex, "thread_"},
    {Role::BlockIndex, "block_"},
    {Role::BlockSize, "block_size_"},
    {Role::GridSize, "grid_size_"},
};

/// What `(uint)get_local_id(0)` or one of its kin is to be called. Empty for all else.
std::string nameOfIndex(const Expr& expr) {
  if (!expr.is(Kind::Cast) || !expr.type->isInt() || expr.type->bits != 32 || expr.type->isSigned) return {};
  const Expr& call = *expr.operands[0];
  const auto* found = llvm::find_if(kIndexNames, [&](const auto& entry) { return calls(call, entry.first); });
  if (found == std::end(kIndexNames) || !call.operands[0]->is(Kind::Literal)) return {};
  return found->second + std::string(1, static_cast<char>('x' + call.operands[0]->integer));
}

/// Declares a variable with the value of all the expressions, and puts it in their places.
Stmt* nameOnce(const Builder& build, const std::string& name, llvm::ArrayRef<Expr*> uses) {
  Variable* variable = build.variable(name, uses.front()->type);
  variable->isConst = true;
  Expr* value = build.clone(uses.front());
  value->span = {};
  for (Expr* use : uses) {
    const Span span = use->span;
    *use = *build.use(variable);
    use->span = span;
  }
  return build.declare(variable, value);
}

bool needsExactOperands(const Expr& expr) {
  if (expr.is(Kind::Binary)) return !keepsLowBits(expr.op) || !expr.type->isInt();
  return expr.is(Kind::Index) || (expr.is(Kind::Call) && !isIndex(*expr.callee));
}

/// Its cast would show in any arithmetic but sums and products that are just assigned to a variable.
std::set<std::string> indicesWithCasts(const Function& function) {
  std::set<std::string> names;
  forEachStmt(function.body, [&](Stmt& stmt) {
    if (stmt.value != nullptr && !anyExpr(*stmt.value, needsExactOperands)) return;
    forEachRoot(stmt, [&](Expr*& root) {
      forEachExpr(root, [&](const Expr* expr) {
        if (!expr->is(Kind::Binary) || (isComparison(expr->op) && uncast(*expr->operands[1]).is(Kind::Literal))) return;
        for (const Expr* operand : expr->operands) names.insert(nameOfIndex(*operand));
      });
    });
  });
  return names;
}

void nameIndices(const Builder& build, const Function& function, Block& declarations) {
  const std::set<std::string> withCasts = indicesWithCasts(function);
  std::map<std::string, std::vector<Expr*>> uses;
  forEachExpr(function.body, [&](Expr* expr) {
    if (const std::string name = nameOfIndex(*expr); !name.empty()) uses[name].push_back(expr);
  });
  for (const char* stem : llvm::make_second_range(kIndexNames)) {
    for (const char axis : {'x', 'y', 'z'}) {
      const std::string name = stem + std::string(1, axis);
      if (uses[name].size() >= kFewestUses || withCasts.contains(name))
        declarations.push_back(nameOnce(build, name, uses[name]));
    }
  }
}

/// A `__constant__` number comes by a pointer, and `a * *b` reads badly.
void nameConstants(const Builder& build, const Function& kernel, Block& declarations) {
  llvm::DenseMap<const Variable*, std::vector<Expr*>> loads;
  forEachExpr(kernel.body, [&](Expr* expr) {
    if (expr->is(Kind::Deref) && expr->operands[0]->is(Kind::Variable))
      loads[expr->operands[0]->variable].push_back(expr);
  });
  for (Variable* parameter : kernel.parameters) {
    const Variable* carried = parameter->standsFor;
    const bool isNumber = carried && carried->storage == Storage::ReadOnly && carried->type->isArithmetic();
    if (!isNumber || carried->isVolatile || !loads.contains(parameter)) continue;
    declarations.push_back(nameOnce(build, parameter->name, loads[parameter]));
    parameter->name += "_ptr";
  }
}

}  // namespace

void nameRepeatedValues(Module& module) {
  if (module.audience == Audience::Driver) return;
  const Builder build(module);
  for (Function* function : functionsOf(module)) {
    Block declarations;
    if (function->isKernel) nameConstants(build, *function, declarations);
    nameIndices(build, *function, declarations);
    if (declarations.empty()) continue;
    function->body.front()->remarks.blankLineBefore = true;
    function->body.insert(function->body.begin(), declarations.begin(), declarations.end());
  }
}

}  // namespace cu2cl::passes
