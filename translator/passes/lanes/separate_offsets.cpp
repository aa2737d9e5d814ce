#include <llvm/ADT/STLExtras.h>

#include "analysis/divergence.h"
#include "ir/queries.h"
#include "passes/lanes/scalars.h"

namespace cu2cl::passes {
namespace {

using namespace analysis;
using namespace ir;
using Kind = Stmt::Kind;

/// The amount by which the statement moves a variable, or null.
Expr* stepOf(const Builder& build, const Stmt& stmt, bool& goesDown) {
  if (!stmt.is(Kind::Evaluate) || !isWrite(*stmt.value)) return nullptr;
  const Expr* change = stmt.value;
  const Variable* variable = change->operands[0]->variable;
  if (change->op == Op::None) change = &uncast(*change->operands[1]);
  if (variable == nullptr || change->operands.empty() || uncast(*change->operands[0]).variable != variable)
    return nullptr;
  if (change != stmt.value && (!change->is(Expr::Kind::Binary) || change->type->size() < variable->type->size()))
    return nullptr;
  goesDown = llvm::is_contained({Op::Subtract, Op::PreDecrement, Op::PostDecrement}, change->op);
  if (isStep(change->op)) return build.integer(1);
  const bool adds = (change->op == Op::Add || change->op == Op::Subtract) && change->operands[1]->type->isInt();
  return adds ? change->operands[1] : nullptr;
}

}  // namespace

void separateOffsets(const Builder& build, Block& body) {
  const StmtSet none;
  const Divergence divergence(body, none);
  llvm::DenseMap<const Variable*, int> otherWrites;
  llvm::DenseSet<const Variable*> stepped;
  forEachExpr(body, [&](const Expr* expr) {
    if (isWrite(*expr) || expr->is(Expr::Kind::AddressOf)) ++otherWrites[expr->operands[0]->variable];
  });
  forEachStmt(body, [&](const Stmt& stmt) {
    for (const Expr* output : stmt.operands) ++otherWrites[output->variable];
    bool goesDown = false;
    const Expr* step = stepOf(build, stmt, goesDown);
    if (step == nullptr || divergence.varies(*step) || hasEffects(*step)) return;
    --otherWrites[stmt.value->operands[0]->variable];
    stepped.insert(stmt.value->operands[0]->variable);
  });

  llvm::DenseMap<const Variable*, Variable*> offsets;
  rewriteStmts(body, [&](Stmt& stmt, Block& out) {
    out.push_back(&stmt);
    const Variable* variable = stmt.variable;
    if (!stepped.contains(variable) || otherWrites[variable] != 0 || stmt.value == nullptr) return;
    const Type* type = variable->type;
    const bool isIndex = type->isPointer() || (type->isInt() && type->bits >= 32);
    if (!isIndex || variable->isVolatile || !divergence.varies(*stmt.value)) return;
    Variable* offset = build.variable(variable->name + "_offset", type->isPointer() ? build.i64() : type);
    out.push_back(build.declare(offset, build.zero(offset->type)));
    offsets[variable] = offset;
  });
  forEachStmt(body, [&](Stmt& stmt) {
    bool goesDown = false;
    Expr* step = stepOf(build, stmt, goesDown);
    Variable* offset = step != nullptr ? offsets.lookup(stmt.value->operands[0]->variable) : nullptr;
    if (offset == nullptr) return;
    stmt.value = build.assign(build.use(offset), build.convert(offset->type, step), goesDown ? Op::Subtract : Op::Add);
  });
  forEachExpr(body, [&](Expr*& expr) {
    if (Variable* offset = offsets.lookup(expr->variable)) expr = build.binary(Op::Add, expr, build.use(offset));
  });
}

}  // namespace cu2cl::passes
