#include "frontend/statements.h"

#include <clang/AST/Attr.h>
#include <llvm/Support/SaveAndRestore.h>

#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/initialization.h"
#include "frontend/int128.h"
#include "frontend/names.h"
#include "frontend/values.h"
#include "ir/queries.h"
#include "parse/annotations.h"

namespace cu2cl::frontend {

using namespace clang;
using Kind = ir::Stmt::Kind;

namespace {

constexpr std::int64_t kWidestCaseRange = 1024;

bool contains(const Stmt* stmt, llvm::function_ref<bool(const Stmt&)> test) {
  return stmt != nullptr &&
         (test(*stmt) || llvm::any_of(stmt->children(), [&](const Stmt* child) { return contains(child, test); }));
}

/// Whether a jump from outside can land in the statement.
bool hasEntry(const Stmt* stmt, bool inOwnSwitch = false) {
  if (stmt == nullptr) return false;
  if (isa<LabelStmt>(stmt) || (isa<SwitchCase>(stmt) && !inOwnSwitch)) return true;
  return llvm::any_of(stmt->children(),
                      [&](const Stmt* child) { return hasEntry(child, inOwnSwitch || isa<SwitchStmt>(stmt)); });
}

/// Joins statements that are mere expressions with commas. Gives nothing if one is not.
std::optional<ir::Expr*> asExpression(const ir::Builder& build, const ir::Block& block) {
  ir::Expr* joined = nullptr;
  for (const ir::Stmt* stmt : block) {
    if (!stmt->is(Kind::Evaluate)) return std::nullopt;
    joined = joined == nullptr ? stmt->value : build.binary(ir::Op::Comma, joined, stmt->value);
  }
  return joined;
}

}  // namespace

void StatementLowering::lowerStatement(const Stmt* stmt) {
  if (stmt == nullptr) return;
  frame_.location = stmt->getBeginLoc();
  const ir::Block block = sequencer_.capture([&] { dispatchStatement(*stmt); });
  if (block.empty()) return;
  const ir::Location location = owner_.notes().locate(stmt->getBeginLoc());
  for (ir::Stmt* part : block) {
    if (part->location.line == 0) part->location = location;
  }
  ir::Remarks remarks = owner_.notes().remarksAround(stmt->getSourceRange());
  if (block.back()->body.empty() && block.back()->remarks.after.empty()) block.back()->remarks.after = remarks.after;
  block.front()->remarks.blankLineBefore |= remarks.blankLineBefore;
  if (!remarks.before.empty()) block.front()->remarks.before = std::move(remarks.before);
  sequencer_.append(block);
}

void StatementLowering::dispatchStatement(const Stmt& stmt) {
  if (const auto* expr = dyn_cast<Expr>(&stmt)) return sequencer_.fullStatement([&] { values_.discard(*expr); });
  switch (stmt.getStmtClass()) {
  case Stmt::NullStmtClass: return;
  case Stmt::CompoundStmtClass: sequencer_.emit(build_.stmt(Kind::Scope, nullptr, lowerBody(&stmt))); return;
  case Stmt::DeclStmtClass:
    for (const Decl* decl : cast<DeclStmt>(stmt).decls()) lowerVariable(dyn_cast<VarDecl>(decl));
    return;
  case Stmt::IfStmtClass: return lowerIf(cast<IfStmt>(stmt));
  case Stmt::ForStmtClass: {
    const auto& loop = cast<ForStmt>(stmt);
    return withSetup(
        loop, [&] { lowerStatement(loop.getInit()); },
        [&] {
          lowerLoop(loop,
                    {Kind::For, loop.getConditionVariable(), loop.getCond(), loop.getInc(), nullptr, loop.getBody()});
        });
  }
  case Stmt::CXXForRangeStmtClass: {
    const auto& loop = cast<CXXForRangeStmt>(stmt);
    const std::array<const Stmt*, 4> setup = {loop.getInit(), loop.getRangeStmt(), loop.getBeginStmt(),
                                              loop.getEndStmt()};
    return withSetup(
        loop, [&] { llvm::for_each(setup, [&](const Stmt* part) { lowerStatement(part); }); },
        [&] {
          lowerLoop(loop, {Kind::For, nullptr, loop.getCond(), loop.getInc(), loop.getLoopVarStmt(), loop.getBody()});
        });
  }
  case Stmt::WhileStmtClass: {
    const auto& loop = cast<WhileStmt>(stmt);
    return lowerLoop(loop,
                     {Kind::While, loop.getConditionVariable(), loop.getCond(), nullptr, nullptr, loop.getBody()});
  }
  case Stmt::DoStmtClass:
    return lowerLoop(
        stmt, {.kind = Kind::DoWhile, .condition = cast<DoStmt>(stmt).getCond(), .body = cast<DoStmt>(stmt).getBody()});
  case Stmt::SwitchStmtClass: return lowerSwitch(cast<SwitchStmt>(stmt));
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass: return lowerCase(cast<SwitchCase>(stmt));
  case Stmt::LabelStmtClass: {
    const auto& label = cast<LabelStmt>(stmt);
    cleanupsAtLabel_[label.getDecl()] = sequencer_.cleanups.size();
    sequencer_.emit(build_.mark(labelFor(*label.getDecl())));
    return lowerStatement(label.getSubStmt());
  }
  case Stmt::GotoStmtClass: return lowerGoto(cast<GotoStmt>(stmt));
  case Stmt::BreakStmtClass: return lowerJump(*breakTarget_, Kind::Break);
  case Stmt::ContinueStmtClass: return lowerJump(*continueTarget_, Kind::Continue);
  case Stmt::ReturnStmtClass: return lowerReturn(cast<ReturnStmt>(stmt));
  case Stmt::AttributedStmtClass: return lowerAttributed(cast<AttributedStmt>(stmt));
  case Stmt::GCCAsmStmtClass: return sequencer_.fullStatement([&] { lowerAssembly(cast<GCCAsmStmt>(stmt)); });
  case Stmt::CXXTryStmtClass: return calls_.exceptionHandling("try");
  default: throw Unsupported(std::string("this statement (") + stmt.getStmtClassName() + ") cannot be translated");
  }
}

ir::Block StatementLowering::lowerBody(const Stmt* body, const Stmt* first) {
  return sequencer_.capture([&] {
    sequencer_.inScope(body, [&] {
      lowerStatement(first);
      const auto* compound = dyn_cast_or_null<CompoundStmt>(body);
      if (compound == nullptr) return lowerStatement(body);
      for (const Stmt* stmt : compound->body()) lowerStatement(stmt);
    });
  });
}

/// What a statement declares in its header ends with the statement.
void StatementLowering::withSetup(const Stmt& owner, Action setup, Action rest) {
  std::size_t setupSize = 0;
  ir::Block block = sequencer_.capture([&] {
    sequencer_.inScope(&owner, [&] {
      setup();
      setupSize = sequencer_.emitted().size();
      rest();
    });
  });
  if (isa<ForStmt, CXXForRangeStmt>(owner) && setupSize > 0 && block.size() == setupSize + 1) {
    const ir::Block header(block.begin(), block.end() - 1);
    const std::optional<ir::Expr*> joined = asExpression(build_, header);
    if (joined ||
        (setupSize == 1 && header[0]->is(Kind::Declare) && header[0]->variable->storage == ir::Storage::Private)) {
      sequencer_.emit(block.back())->setup = {joined ? build_.evaluate(*joined) : header[0]};
      return;
    }
  }
  if (setupSize > 0) block = {build_.stmt(Kind::Scope, nullptr, block)};
  sequencer_.append(block);
}

void StatementLowering::lowerIf(const IfStmt& stmt) {
  auto setup = [&] {
    lowerStatement(stmt.getInit());
    lowerVariable(stmt.getConditionVariable());
  };
  withSetup(stmt, setup, [&] {
    const std::optional<bool> known =
        stmt.isConsteval() ? stmt.isNegatedConsteval() : values_.knownCondition(*stmt.getCond());
    if (known && !hasEntry(*known ? stmt.getElse() : stmt.getThen())) {
      ir::Block taken = lowerBody(*known ? stmt.getThen() : stmt.getElse());
      const bool declares = llvm::any_of(taken, [](const ir::Stmt* part) { return part->is(Kind::Declare); });
      return sequencer_.append(declares ? ir::Block{build_.stmt(Kind::Scope, nullptr, taken)} : taken);
    }
    ir::Expr* condition = sequencer_.fullExpression([&] { return values_.value(*stmt.getCond()); });
    ir::Block body = lowerBody(stmt.getThen());
    sequencer_.emit(build_.branch(condition, std::move(body), lowerBody(stmt.getElse())));
  });
}

/// A condition or a step that needs statements moves into the body.
void StatementLowering::lowerLoop(const Stmt& owner, const LoopParts& parts) {
  const llvm::SaveAndRestore scope(sequencer_.scope, &owner);
  JumpTarget exit{sequencer_.cleanups.size()};
  ir::Stmt* loop = build_.stmt(parts.kind);
  ir::Block test = sequencer_.capture([&] {
    lowerVariable(parts.variable);
    if (parts.condition != nullptr)
      loop->value = sequencer_.fullExpression([&] { return values_.value(*parts.condition); });
    if (sequencer_.emitted().empty()) return;
    sequencer_.emit(
        build_.branch(build_.negate(loop->value), sequencer_.capture([&] { lowerJump(exit, Kind::Break); })));
    loop->value = nullptr;
    loop->kind = Kind::For;
  });
  ir::Block tail = sequencer_.capture([&] {
    if (parts.step != nullptr) sequencer_.fullStatement([&] { values_.discard(*parts.step); });
    sequencer_.emitCleanups(exit.cleanups);
  });
  if (parts.kind == Kind::DoWhile) std::swap(test, tail);
  if (const std::optional<ir::Expr*> step = asExpression(build_, tail);
      step && sequencer_.cleanups.size() == exit.cleanups) {
    loop->step = *step;
    tail.clear();
  }

  JumpTarget next{sequencer_.cleanups.size(), !tail.empty()};
  const llvm::SaveAndRestore breakTarget(breakTarget_, &exit);
  const llvm::SaveAndRestore continueTarget(continueTarget_, &next);
  loop->body = std::move(test);
  llvm::append_range(loop->body, lowerBody(parts.body, parts.first));
  if (next.label != nullptr) loop->body.push_back(build_.mark(next.label));
  llvm::append_range(loop->body, tail);
  sequencer_.cleanups.resize(exit.cleanups);
  sequencer_.emit(loop);
}

void StatementLowering::lowerSwitch(const SwitchStmt& stmt) {
  auto setup = [&] {
    lowerStatement(stmt.getInit());
    lowerVariable(stmt.getConditionVariable());
  };
  withSetup(stmt, setup, [&] {
    ir::Expr* selector = sequencer_.fullExpression([&] { return values_.value(*stmt.getCond()); });
    if (int128::is(selector->type)) throw Unsupported("a switch on a 128-bit integer cannot be translated");
    if (selector->type->isBool()) selector = conversions_.convert(build_.i32(), selector, false);
    JumpTarget exit{sequencer_.cleanups.size()};
    const llvm::SaveAndRestore breakTarget(breakTarget_, &exit);
    sequencer_.emit(build_.stmt(Kind::Switch, selector, lowerBody(stmt.getBody())));
  });
}

void StatementLowering::lowerCase(const SwitchCase& stmt) {
  const auto* numbered = dyn_cast<CaseStmt>(&stmt);
  ir::Expr* first = numbered != nullptr ? values_.constant(*numbered->getLHS()) : nullptr;
  sequencer_.emit(build_.stmt(Kind::Case, first));
  if (first != nullptr) first->text = owner_.constantName(*numbered->getLHS()->IgnoreImplicit());
  if (first != nullptr && numbered->caseStmtIsGNURange()) {
    const std::int64_t last = values_.constant(*numbered->getRHS())->integer;
    if (last - first->integer > kWidestCaseRange)
      throw Unsupported("a case range of more than 1024 values cannot be translated");
    for (std::int64_t i = first->integer + 1; i <= last; ++i)
      sequencer_.emit(build_.stmt(Kind::Case, build_.integer(first->type, i)));
  }
  lowerStatement(stmt.getSubStmt());
}

void StatementLowering::lowerAttributed(const AttributedStmt& stmt) {
  const ir::Block block = sequencer_.capture([&] { lowerStatement(stmt.getSubStmt()); });
  sequencer_.append(block);
  const auto* hint = getSpecificAttr<const LoopHintAttr>(stmt.getAttrs());
  if (hint == nullptr || block.empty()) return;
  const ir::Block& outermost = block.back()->is(Kind::Scope) ? block.back()->body : block;
  const auto loop = llvm::find_if(llvm::reverse(outermost), [](const ir::Stmt* part) { return part->isLoop(); });
  if (loop == outermost.rend()) return;
  if (hint->getOption() == LoopHintAttr::UnrollCount) {
    (*loop)->unroll = hint->getValue()->EvaluateKnownConstInt(context_).getZExtValue();
  } else if (hint->getOption() == LoopHintAttr::Unroll) {
    (*loop)->unroll = hint->getState() == LoopHintAttr::Disable ? 1 : 0;
  }
}

void StatementLowering::lowerJump(JumpTarget& target, Kind kind) {
  sequencer_.emitCleanups(target.cleanups);
  if (target.needsLabel && target.label == nullptr) target.label = build_.label("next_round");
  sequencer_.emit(target.needsLabel ? build_.jump(target.label) : build_.stmt(kind));
}

void StatementLowering::lowerGoto(const GotoStmt& stmt) {
  const LabelDecl& label = *stmt.getLabel();
  std::size_t keep = 0;
  if (const auto behind = cleanupsAtLabel_.find(&label); behind != cleanupsAtLabel_.end()) {
    keep = behind->second;
  } else {
    auto isTarget = [&](const Stmt& inner) { return &inner == label.getStmt(); };
    while (keep < sequencer_.cleanups.size() && contains(sequencer_.cleanups[keep].scope, isTarget)) ++keep;
  }
  sequencer_.emitCleanups(keep);
  sequencer_.emit(build_.jump(labelFor(label)));
}

ir::Label* StatementLowering::labelFor(const LabelDecl& label) {
  ir::Label*& lowered = labels_[&label];
  if (lowered == nullptr) lowered = build_.label(plainName(label, "label"));
  return lowered;
}

void StatementLowering::lowerReturn(const ReturnStmt& stmt) {
  const Expr* source = stmt.getRetValue();
  const VarDecl* named = stmt.getNRVOCandidate();
  if (frame_.result == nullptr || named == nullptr || !named->isNRVOVariable()) named = nullptr;
  ir::Expr* result = nullptr;
  if (source != nullptr && !frame_.function.result->isVoid()) {
    result = sequencer_.fullExpression(
        [&] { return conversions_.convert(frame_.function.result, values_.valueOrAddress(*source)); });
    if (!sequencer_.cleanups.empty()) result = sequencer_.spill(result, "result");
  } else if (source != nullptr && named == nullptr) {
    sequencer_.fullStatement(
        [&] { frame_.result != nullptr ? objects_.initialize(frame_.result, *source) : values_.discard(*source); });
  }
  sequencer_.emitCleanups(0, named);
  sequencer_.emit(build_.stmt(Kind::Return, result));
}

void StatementLowering::lowerVariable(const VarDecl* decl) {
  if (decl == nullptr) return;
  frame_.location = decl->getLocation();
  if (!decl->hasLocalStorage()) {
    if (parse::hasQualifier(*decl, parse::Qualifier::Shared))
      sequencer_.emit(build_.declare(owner_.staticData().variableFor(*decl)));
    return;
  }
  const QualType type = decl->getType();
  const Expr* source = decl->getInit();
  ir::Expr* object = frame_.result;
  sequencer_.fullStatement([&] {
    if (frame_.result == nullptr || !decl->isNRVOVariable()) {
      ir::Variable* variable = owner_.makeVariable(*decl);
      object = build_.use(variable);
      frame_.variables[decl] = type->isReferenceType() && variable->type->isPointer() ? build_.deref(object) : object;
      if (source != nullptr && (type->isReferenceType() || objects_.isDirect(*source))) {
        ir::Expr* folded = type->isArithmeticType() && decl->isConstexpr() ? values_.constant(*source) : nullptr;
        sequencer_.emit(
            build_.declare(variable, folded != nullptr ? folded : objects_.initialValue(*source, variable->type)));
        return;
      }
      variable->isConst = false;
      sequencer_.emit(build_.declare(variable));
    }
    frame_.variables[decl] = object;
    if (source != nullptr) objects_.initialize(object, *source);
  });
  if (type.isDestructedType() != QualType::DK_none)
    sequencer_.cleanups.push_back({sequencer_.scope, decl, [=, this] { objects_.destroy(object, type); }});
  if (const auto* decomposition = dyn_cast<DecompositionDecl>(decl)) {
    for (const BindingDecl* binding : decomposition->bindings()) lowerVariable(binding->getHoldingVar());
  }
}

}  // namespace cu2cl::frontend
