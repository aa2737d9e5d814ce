#include "passes/checks/checker.h"

namespace cu2cl::passes {

using namespace ir;

namespace {

/// As `cu_checker` in device/checks.cl.
constexpr std::uint64_t kStateBytes = 32;
constexpr std::uint64_t kStateAlignment = 8;
/// A record of an access has 16 bits for its site. Lines beyond these share the first, which is the kernel's.
constexpr std::size_t kMostSites = 1 << 16;

}  // namespace

Checker::Checker(Module& module) : build_(module), stateType_(module.libraryType("cu_checker")) {
  stateType_->record->size = kStateBytes;
  stateType_->record->alignment = kStateAlignment;
  sites_.emplace_back();
}

bool Checker::borrowsLine(const Function& function) {
  return !function.isKernel && (function.isLibrary || function.location.line == 0);
}

void Checker::enter(Function& function) {
  function_ = &function;
  location_ = function.location;
  state_ = build_.variable("checker", function.isKernel ? stateType_ : build_.pointerTo(stateType_, Space::Private));
  borrowedSite_ = borrowsLine(function) ? build_.variable("site", build_.u32()) : nullptr;
}

void Checker::leave() {
  forEachRoot([&](Expr*& root) {
    forEachExpr(root, [&](Expr* expr) {
      if (!checked_.contains(expr->callee)) return;
      expr->operands.push_back(state());
      if (borrowsLine(*expr->callee)) expr->operands.push_back(site());
    });
  });
  if (!checked_.contains(function_)) return;
  if (function_->isKernel) {
    function_->body.insert(function_->body.begin(), build_.declare(state_));
    return;
  }
  function_->parameters.push_back(state_);
  if (borrowedSite_ != nullptr) function_->parameters.push_back(borrowedSite_);
}

void Checker::forEachRoot(ExprVisitor visit) {
  forEachStmt(function_->body, [&](Stmt& stmt) {
    if (stmt.location.line != 0) location_ = stmt.location;
    ir::forEachRoot(stmt, visit);
  });
  location_ = function_->location;
}

Expr* Checker::state() {
  checked_.insert(function_);
  return function_->isKernel ? build_.addressOf(build_.use(state_)) : build_.use(state_);
}

Expr* Checker::site() {
  if (borrowedSite_ != nullptr) return build_.use(borrowedSite_);
  if (sites_.size() == kMostSites) return word(0);
  const auto [entry, isNew] = numbers_.try_emplace({location_.file, location_.line}, sites_.size());
  if (isNew) sites_.push_back(location_);
  return word(entry->second);
}

Expr* Checker::check(const char* name, const Type* result, std::vector<Expr*> arguments) {
  arguments.insert(arguments.end(), {state(), site()});
  return build_.callPrimitive(name, Primitive::Effect, result, std::move(arguments));
}

Stmt* Checker::perform(const char* name, std::vector<Expr*> arguments) {
  return build_.evaluate(check(name, build_.voidType(), std::move(arguments)));
}

}  // namespace cu2cl::passes
