#include "passes/common/control_flow.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/ptx_forms.h"
#include "ir/walk.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Stmt::Kind;

namespace {

bool jumpsOnlyTo(const Block& block, llvm::DenseSet<const Label*>& ahead) {
  for (const Stmt* stmt : block) {
    if (stmt->is(Kind::Label)) ahead.insert(stmt->label);
  }
  return llvm::all_of(block, [&](const Stmt* stmt) {
    if (stmt->is(Kind::Label)) return ahead.erase(stmt->label);
    if (stmt->is(Kind::Goto)) return ahead.contains(stmt->label);
    return jumpsOnlyTo(stmt->body, ahead) && jumpsOnlyTo(stmt->otherwise, ahead);
  });
}

bool holdsCase(const Block& block, bool isNested) {
  return llvm::any_of(block, [&](const Stmt* stmt) {
    if (stmt->is(Kind::Case)) return isNested;
    return !stmt->is(Kind::Switch) && (holdsCase(stmt->body, true) || holdsCase(stmt->otherwise, true));
  });
}

}  // namespace

bool hasOnlyForwardJumps(const Block& body) {
  llvm::DenseSet<const Label*> ahead;
  return jumpsOnlyTo(body, ahead);
}

bool hasNestedCase(const Block& body) { return holdsCase(body, false); }

const Block* chosenArmOf(Stmt& stmt) {
  if (!stmt.is(Kind::If) || !stmt.value->is(Expr::Kind::Literal)) return nullptr;
  bool hasCase = false;
  forEachStmt({&stmt}, [&](const Stmt& inner) { hasCase |= inner.is(Kind::Case); });
  if (hasCase) return nullptr;
  return isZero(*stmt.value) ? &stmt.otherwise : &stmt.body;
}

void keepLiveArms(Block& body) {
  rewriteStmts(body, [](Stmt& stmt, Block& out) {
    if (nativeFormSince(stmt)) return llvm::append_range(out, stmt.otherwise);
    if (portableFormBefore(stmt)) stmt = {.kind = Kind::Scope, .body = stmt.body};
    if (const Block* arm = chosenArmOf(stmt)) stmt = {.kind = Kind::Scope, .body = *arm};
    out.push_back(&stmt);
  });
}

Stmt* storeInitialValue(const Builder& build, const Stmt& declaration) {
  Variable* variable = declaration.variable;
  Stmt* store = build.store(build.use(variable), declaration.value);
  if (variable->type->isArray()) {
    Variable* initial = build.variable("initial", variable->type);
    Expr* copy = build.copyBytes(build.addressOf(build.use(variable)), build.addressOf(build.use(initial)),
                                 variable->type->size());
    store = build.stmt(Kind::Scope, nullptr, {build.declare(initial, declaration.value), build.evaluate(copy)});
  }
  store->location = declaration.location;
  return store;
}

}  // namespace cu2cl::passes
