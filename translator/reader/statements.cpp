#include "reader/statements.h"

#include <clang/AST/Attr.h>

#include "ir/ptx_forms.h"
#include "reader/expressions.h"
#include "reader/types.h"

namespace cu2cl::reader {
namespace {

using namespace clang;
using Kind = ir::Stmt::Kind;

std::optional<unsigned> unrollingOf(const Attr& attribute, const ASTContext& context) {
  if (const auto* hint = dyn_cast<OpenCLUnrollHintAttr>(&attribute)) return hint->getUnrollHint();
  const auto* hint = dyn_cast<LoopHintAttr>(&attribute);
  if (hint == nullptr) return std::nullopt;
  if (hint->getOption() == LoopHintAttr::UnrollCount)
    return hint->getValue()->EvaluateKnownConstInt(context).getZExtValue();
  if (hint->getOption() != LoopHintAttr::Unroll) return std::nullopt;
  return hint->getState() == LoopHintAttr::Disable ? 1 : 0;
}

class StatementReader {
 public:
  explicit StatementReader(Reading& reading) : reading_(reading) {}

  ir::Block readAll(const Stmt& source) && {
    if (const auto* compound = dyn_cast<CompoundStmt>(&source)) {
      for (const Stmt* part : compound->body()) read(*part);
    } else {
      read(source);
    }
    return std::move(block_);
  }

 private:
  ir::Stmt& add(const Stmt& source, ir::Stmt* stmt) {
    stmt->location = reading_.notes.locate(source.getBeginLoc());
    return *block_.emplace_back(stmt);
  }

  ir::Stmt& add(const Stmt& source, Kind kind, ir::Expr* value = nullptr, const Stmt* body = nullptr) {
    return add(source, build_.stmt(kind, value, readBody(reading_, body)));
  }

  ir::Expr* value(const Expr* source) { return source != nullptr ? readExpr(reading_, *source) : nullptr; }
  ir::Expr* condition(const Expr* source) { return source != nullptr ? readCondition(reading_, *source) : nullptr; }

  void read(const Stmt& source) {
    if (const auto* expr = dyn_cast<Expr>(&source)) {
      add(source, Kind::Evaluate, value(expr));
    } else if (const auto* declarations = dyn_cast<DeclStmt>(&source)) {
      readDeclarations(*declarations);
    } else if (const auto* branch = dyn_cast<IfStmt>(&source)) {
      readIf(*branch);
    } else if (const auto* loop = dyn_cast<ForStmt>(&source)) {
      readFor(*loop);
    } else if (const auto* loop = dyn_cast<WhileStmt>(&source)) {
      add(source, Kind::While, condition(loop->getCond()), loop->getBody());
    } else if (const auto* loop = dyn_cast<DoStmt>(&source)) {
      add(source, Kind::DoWhile, condition(loop->getCond()), loop->getBody());
    } else if (const auto* choice = dyn_cast<SwitchStmt>(&source)) {
      add(source, Kind::Switch, value(choice->getCond()), choice->getBody());
    } else if (const auto* attributed = dyn_cast<AttributedStmt>(&source)) {
      readAttributed(*attributed);
    } else if (const auto* assembly = dyn_cast<GCCAsmStmt>(&source)) {
      readAssembly(*assembly);
    } else if (isa<CompoundStmt>(source)) {
      add(source, Kind::Scope, nullptr, &source);
    } else if (!isa<NullStmt>(source)) {
      readJumpOrTarget(source);
    }
  }

  void readJumpOrTarget(const Stmt& source) {
    if (const auto* target = dyn_cast<SwitchCase>(&source)) {
      add(source, Kind::Case, isa<CaseStmt>(target) ? numberOf(cast<CaseStmt>(*target)) : nullptr);
      read(*target->getSubStmt());
    } else if (const auto* target = dyn_cast<LabelStmt>(&source)) {
      add(source, build_.mark(labelOf(*target->getDecl())));
      read(*target->getSubStmt());
    } else if (const auto* jump = dyn_cast<GotoStmt>(&source)) {
      add(source, build_.jump(labelOf(*jump->getLabel())));
    } else if (const auto* leave = dyn_cast<ReturnStmt>(&source)) {
      ir::Expr* result = value(leave->getRetValue());
      for (ir::Stmt* stmt : result != nullptr ? build_.returning(result) : ir::Block{build_.stmt(Kind::Return)})
        add(source, stmt);
    } else if (isa<BreakStmt, ContinueStmt>(source)) {
      add(source, isa<BreakStmt>(source) ? Kind::Break : Kind::Continue);
    } else {
      throw Unsupported("a port cannot use this kind of statement", source.getBeginLoc());
    }
  }

  ir::Expr* numberOf(const CaseStmt& target) {
    const Expr& number = *target.getLHS();
    if (target.getRHS() != nullptr) throw Unsupported("a port cannot use a range of cases", number.getExprLoc());
    const std::uint64_t bits = number.EvaluateKnownConstInt(reading_.context).extOrTrunc(64).getZExtValue();
    return build_.integer(readType(reading_, number.getType(), number.getExprLoc()), static_cast<std::int64_t>(bits));
  }

  ir::Label* labelOf(const LabelDecl& decl) {
    ir::Label*& label = reading_.labels[&decl];
    if (label == nullptr) label = build_.label(decl.getName().str());
    return label;
  }

  void readDeclarations(const DeclStmt& source) {
    for (const Decl* decl : source.decls()) {
      const auto* variable = dyn_cast<VarDecl>(decl);
      if (variable == nullptr || variable->getType().getAddressSpace() == LangAS::opencl_constant) continue;
      ir::Stmt& declaration = add(source, build_.declare(readVariable(reading_, *variable)));
      declaration.value = value(variable->getInit());
    }
  }

  void readIf(const IfStmt& source) {
    ir::Stmt& branch = add(source, Kind::If, condition(source.getCond()), source.getThen());
    branch.otherwise = readBody(reading_, source.getElse());
    // The printer adds these braces.
    const bool isPtxForm = ir::nativeFormSince(branch) || ir::portableFormBefore(branch);
    if (isPtxForm && branch.body.size() == 1 && branch.body.front()->is(Kind::Scope))
      branch.body = branch.body.front()->body;
  }

  /// The IR's loop starts with one statement at most.
  void readFor(const ForStmt& source) {
    ir::Block setup = readBody(reading_, source.getInit());
    ir::Stmt& loop = add(source, Kind::For, condition(source.getCond()), source.getBody());
    loop.step = value(source.getInc());
    if (setup.size() <= 1) {
      loop.setup = std::move(setup);
      return;
    }
    setup.push_back(&loop);
    block_.back() = build_.stmt(Kind::Scope, nullptr, std::move(setup));
  }

  void readAttributed(const AttributedStmt& source) {
    read(*source.getSubStmt());
    if (!isa<ForStmt, WhileStmt, DoStmt>(source.getSubStmt())) return;
    ir::Stmt& loop = block_.back()->isLoop() ? *block_.back() : *block_.back()->body.back();
    for (const Attr* attribute : source.getAttrs()) {
      if (const std::optional<unsigned> count = unrollingOf(*attribute, reading_.context)) loop.unroll = count;
    }
  }

  void readAssembly(const GCCAsmStmt& source) {
    ir::Assembly code{.text = source.getAsmString()->getString().str(),
                      .outputs = source.getNumOutputs(),
                      .isVolatile = source.isVolatile(),
                      .clobbersMemory = source.getNumClobbers() > 0};
    if (llvm::StringRef(code.text).contains("%[")) throw Unsupported("number the operands", source.getAsmLoc());
    ir::Stmt& stmt = add(source, Kind::Asm);
    for (unsigned i = 0; i < source.getNumOutputs(); ++i) {
      code.constraints.push_back(source.getOutputConstraint(i).str());
      stmt.operands.push_back(value(source.getOutputExpr(i)));
    }
    for (unsigned i = 0; i < source.getNumInputs(); ++i) {
      code.constraints.push_back(source.getInputConstraint(i).str());
      stmt.operands.push_back(value(source.getInputExpr(i)));
    }
    stmt.assembly = build_.module().add(std::move(code));
  }

  Reading& reading_;
  const ir::Builder& build_ = reading_.build;
  ir::Block block_;
};

}  // namespace

ir::Block readBody(Reading& reading, const Stmt* source) {
  return source != nullptr ? StatementReader(reading).readAll(*source) : ir::Block();
}

}  // namespace cu2cl::reader
