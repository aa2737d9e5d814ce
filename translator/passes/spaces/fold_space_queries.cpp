#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

std::optional<Space> spaceAskedBy(const Expr& query) {
  if (calls(query, Role::IsGlobal)) return Space::Global;
  if (calls(query, Role::IsShared)) return Space::Shared;
  return calls(query, Role::IsPrivate) ? std::optional(Space::Private) : std::nullopt;
}

/// What a query such as `cu_is_shared(cu_address(p))` gives, if the type of `p` tells.
std::optional<bool> answerTo(const Expr& query) {
  const std::optional<Space> asked = spaceAskedBy(query);
  if (!asked) return std::nullopt;
  const Expr& address = *query.operands[0];
  if (!calls(address, Role::ToAddress) || hasEffects(address)) return std::nullopt;
  const Space space = address.operands[0]->type->space;
  return space == Space::Any ? std::nullopt : std::optional(space == asked);
}

bool hasWayIn(const Block& block) {
  bool found = false;
  forEachStmt(block, [&](const Stmt& stmt) { found |= stmt.is(Stmt::Kind::Label) || stmt.is(Stmt::Kind::Case); });
  return found;
}

void foldBranch(Stmt& stmt, Block& out) {
  const std::optional<bool> answer = stmt.is(Stmt::Kind::If) ? answerTo(uncast(*stmt.value)) : std::nullopt;
  if (!answer || hasWayIn(*answer ? stmt.otherwise : stmt.body)) {
    out.push_back(&stmt);
    return;
  }
  if (!*answer) stmt.body = stmt.otherwise;
  if (llvm::none_of(stmt.body, [](const Stmt* inner) { return inner->is(Stmt::Kind::Declare); })) {
    llvm::append_range(out, stmt.body);
    return;
  }
  stmt.kind = Stmt::Kind::Scope;
  stmt.value = nullptr;
  stmt.otherwise.clear();
  out.push_back(&stmt);
}

}  // namespace

void foldSpaceQueries(Module& module) {
  const Builder build(module);
  for (Function* function : functionsOf(module)) {
    rewriteStmts(function->body, foldBranch);
    forEachExpr(function->body, [&](Expr*& expr) {
      if (const std::optional<bool> answer = answerTo(*expr)) expr = build.integer(expr->type, *answer);
    });
  }
}

}  // namespace cu2cl::passes
