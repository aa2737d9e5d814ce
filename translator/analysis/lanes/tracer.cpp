#include "analysis/lanes/tracer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include "analysis/lanes/evaluator.h"
#include "ir/walk.h"

namespace cu2cl::analysis::lanes {
namespace {

using ir::Stmt;

/// The labels of a `switch`, and not those of one inside it.
void collectCases(const ir::Block& block, std::vector<const Stmt*>& cases) {
  for (const Stmt* stmt : block) {
    if (stmt->is(Stmt::Kind::Case)) cases.push_back(stmt);
    if (stmt->is(Stmt::Kind::Switch)) continue;
    collectCases(stmt->body, cases);
    collectCases(stmt->otherwise, cases);
  }
}

class Tracer {
 public:
  Tracer(Trace& trace, Experience& experience)
      : paths_(trace, experience),
        memory_(trace, paths_),
        evaluator_(trace, paths_, memory_, std::bind_front(&Tracer::enter, this)) {}

  std::size_t steps() const { return evaluator_.steps(); }

  void runKernel(const ir::Function& kernel) {
    std::vector<Value> arguments;
    for (const ir::Variable* parameter : kernel.parameters) arguments.push_back(memory_.argumentFor(*parameter));
    enter(kernel, arguments);
  }

 private:
  struct Call {
    const ir::Function* function = nullptr;
    std::size_t firstResultCell = 0;
    std::set<const ir::Label*> passed;
  };

  Value enter(const ir::Function& function, llvm::ArrayRef<Value> arguments) {
    const Leaves leaves = memory_.leavesOf(function.result);
    const llvm::SaveAndRestore outer(call_, Call{&function, paths_.cells().size()});
    const llvm::SaveAndRestore location(evaluator_.location);
    paths_.push(nullptr, leaves);
    memory_.withFrame(function, [&] {
      for (const auto [parameter, argument] : llvm::zip(function.parameters, arguments))
        memory_.declare(*parameter, argument);
      runUpTo(&function, [&] { run(function.body); });
    });
    Value result;
    for (std::size_t cell = call_.firstResultCell; cell < paths_.cells().size(); ++cell)
      result.push_back(paths_.get(cell) != nullptr ? *paths_.get(cell) : Polynomial());
    paths_.popTo(call_.firstResultCell);
    return result;
  }

  /// Jumps to `end` land after the body.
  void runUpTo(Paths::Target end, Paths::Action body) {
    paths_.enclose([&] {
      body();
      paths_.land(end);
    });
  }

  static Paths::Target targetAt(const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Label)) return stmt.label;
    return stmt.is(Stmt::Kind::Case) ? &stmt : nullptr;
  }

  bool isJumpedInto(const Stmt& stmt) const {
    bool found = false;
    const auto look = [&](const Stmt& inner) { found |= targetAt(inner) != nullptr && paths_.awaits(targetAt(inner)); };
    look(stmt);
    ir::forEachStmt(stmt.body, look);
    ir::forEachStmt(stmt.otherwise, look);
    return found;
  }

  void run(const ir::Block& block) {
    for (const Stmt* stmt : block) {
      if (stmt->is(Stmt::Kind::Label)) call_.passed.insert(stmt->label);
      if (paths_.isLive() || isJumpedInto(*stmt)) run(*stmt);
    }
  }

  void run(const Stmt& stmt) {
    if (stmt.location.line != 0 && !call_.function->isLibrary) evaluator_.location = stmt.location;
    switch (stmt.kind) {
    case Stmt::Kind::Scope: return run(stmt.body);
    case Stmt::Kind::Declare:
      return memory_.declare(*stmt.variable, stmt.value != nullptr ? evaluator_.evaluate(*stmt.value) : Value());
    case Stmt::Kind::Evaluate: return evaluator_.discard(*stmt.value);
    case Stmt::Kind::If:
      return paths_.branch(evaluator_.scalar(*stmt.value), [&] { run(stmt.body); }, [&] { run(stmt.otherwise); });
    case Stmt::Kind::For:
    case Stmt::Kind::While:
    case Stmt::Kind::DoWhile: return runLoop(stmt);
    case Stmt::Kind::Switch: return runSwitch(stmt);
    case Stmt::Kind::Case:
    case Stmt::Kind::Label: return paths_.land(targetAt(stmt));
    case Stmt::Kind::Goto:
      if (call_.passed.contains(stmt.label)) throw Untraceable();
      return paths_.jump(stmt.label);
    case Stmt::Kind::Break: return paths_.jump(breakTarget_);
    case Stmt::Kind::Continue: return paths_.jump(continueTarget_);
    case Stmt::Kind::Return: return runReturn(stmt);
    case Stmt::Kind::Asm: return runAssembly(stmt);
    }
  }

  void runLoop(const Stmt& loop) {
    if (isJumpedInto(loop)) throw Untraceable();
    const llvm::SaveAndRestore<Paths::Target> outerBreak(breakTarget_, &loop.otherwise);
    const llvm::SaveAndRestore<Paths::Target> outerContinue(continueTarget_, &loop.body);
    const auto test = [&] {
      if (loop.value == nullptr || !paths_.isLive()) return;
      paths_.fork(breakTarget_, evaluator_.arithmetic().isZero(evaluator_.scalar(*loop.value)));
    };
    const auto round = [&] {
      if (!loop.is(Stmt::Kind::DoWhile)) test();
      runUpTo(continueTarget_, [&] { run(loop.body); });
      if (loop.step != nullptr && paths_.isLive()) evaluator_.discard(*loop.step);
      if (loop.is(Stmt::Kind::DoWhile)) test();
    };
    run(loop.setup);
    runUpTo(breakTarget_, [&] { paths_.repeat(loop, round); });
  }

  void runSwitch(const Stmt& stmt) {
    const llvm::SaveAndRestore<Paths::Target> outerBreak(breakTarget_, &stmt.otherwise);
    std::vector<const Stmt*> cases;
    collectCases(stmt.body, cases);
    const Polynomial value = evaluator_.scalar(*stmt.value);
    runUpTo(breakTarget_, [&] {
      Paths::Target otherwise = breakTarget_;
      for (const Stmt* label : cases) {
        if (label->value == nullptr) {
          otherwise = label;
        } else {
          paths_.fork(label, evaluator_.arithmetic().isZero(value - evaluator_.scalar(*label->value)));
        }
      }
      paths_.jump(otherwise);
      run(stmt.body);
    });
  }

  void runReturn(const Stmt& stmt) {
    if (stmt.value != nullptr) {
      const Value result = evaluator_.evaluate(*stmt.value);
      for (const auto [leaf, part] : llvm::enumerate(result)) paths_.set(call_.firstResultCell + leaf, part);
    }
    paths_.jump(call_.function);
  }

  void runAssembly(const Stmt& stmt) {
    const llvm::ArrayRef<ir::Expr*> operands = stmt.operands;
    for (const ir::Expr* input : operands.drop_front(stmt.assembly->outputs)) evaluator_.discard(*input);
    for (const ir::Expr* output : operands.take_front(stmt.assembly->outputs)) evaluator_.clobber(*output);
  }

  Paths paths_;
  ThreadMemory memory_;
  Evaluator evaluator_;
  Call call_;
  Paths::Target breakTarget_ = nullptr;
  Paths::Target continueTarget_ = nullptr;
};

}  // namespace

std::unique_ptr<Trace> traceOf(const ir::Function& kernel) {
  // A run may get only one loop further than the last, so the limit is on their work and not on their number.
  constexpr std::size_t kMostSteps = 5'000'000;
  Experience experience;
  for (std::size_t steps = 0; steps < kMostSteps;) {
    const std::size_t known = experience.size();
    auto trace = std::make_unique<Trace>();
    try {
      Tracer tracer(*trace, experience);
      tracer.runKernel(kernel);
      steps += tracer.steps();
    } catch (const Untraceable&) {
      return nullptr;
    }
    if (experience.size() == known) return trace;
  }
  return nullptr;
}

}  // namespace cu2cl::analysis::lanes
