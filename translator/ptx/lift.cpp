#include "ptx/lift.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/ptx_forms.h"
#include "ir/walk.h"
#include "ptx/addresses.h"
#include "ptx/bindings.h"
#include "ptx/loops.h"
#include "ptx/outer_names.h"
#include "targets/names.h"

namespace cu2cl::ptx {
namespace {

using Kind = ir::Stmt::Kind;

/// Does the work, and gives any complaint the statement's place.
void at(const ir::Stmt& assembly, llvm::function_ref<void()> work) {
  try {
    work();
  } catch (const Malformed& fault) {
    throw Error(std::string("malformed PTX: ") + fault.what(), assembly.location);
  }
}

/// Whether an instruction has one of the words as its opcode or a modifier.
bool mentions(llvm::ArrayRef<Statement> code, std::initializer_list<llvm::StringRef> words) {
  auto isWanted = [&](llvm::StringRef word) { return llvm::is_contained(words, word); };
  return llvm::any_of(code, [&](const Statement& statement) {
    const auto* instruction = std::get_if<Instruction>(&statement);
    return instruction != nullptr && (isWanted(instruction->opcode) || llvm::any_of(instruction->modifiers, isWanted));
  });
}

}  // namespace

void Group::join(llvm::ArrayRef<ir::Expr*> capabilities) {
  llvm::append_range(capabilities_, capabilities);
  const std::int64_t asked = capabilities.front()->integer;
  if (asked > highest_) {
    highest_ = asked;
    return update();
  }
  for (ir::Expr* capability : capabilities) capability->integer = capabilities_.front()->integer;
}

void Group::keepNative() {
  if (!std::exchange(staysNative_, true)) update();
}

void Group::update() {
  for (ir::Expr* capability : capabilities_) capability->integer = staysNative_ ? kAnyGpu : highest_;
}

class Lifter::FunctionLifter {
 public:
  FunctionLifter(Lifter& owner, ir::Function& function)
      : owner_(owner), build_(owner.build_), function_(function), scopes_(build_, owner.outlivingNames_) {}

  void run() {
    ir::forEachStmt(function_.body, [&](ir::Stmt& stmt) { survey(stmt); });
    if (code_.empty()) return;
    const FarBranches far = findFarBranches(code_);
    for (const llvm::StringRef name : far.labels.keys()) farLabels_.push_back(scopes_.addFarLabel(name));
    neverNative_ = passNamedVariables(build_, code_, owner_.findVariable_);
    neverNative_.insert(far.statements.begin(), far.statements.end());
    ir::rewriteStmts(function_.body, [&](ir::Stmt& stmt, ir::Block& out) {
      if (stmt.is(Kind::Asm)) return at(stmt, [&] { rewrite(stmt, out); });
      out.push_back(&stmt);
      if (ir::nativeFormSince(stmt) && !stmt.otherwise.empty())
        out.push_back(build_.branch(build_.negate(build_.clone(stmt.value)), std::exchange(stmt.otherwise, {})));
    });
    if (!scopes_.allClosed()) at(*lastToOpen_, [] { throw Malformed("a '{' has no '}'"); });
    const ir::Block declarations = scopes_.takeLastingDeclarations();
    function_.body.insert(function_.body.begin(), declarations.begin(), declarations.end());
  }

 private:
  void survey(ir::Stmt& stmt) {
    // A header may give the portable form itself, as the `else` of the same condition.
    if (ir::nativeFormSince(stmt)) ir::forEachStmt(stmt.body, [&](const ir::Stmt& inner) { guarded_.insert(&inner); });
    if (!stmt.is(Kind::Asm)) return;
    at(stmt, [&] { code_[&stmt] = parse(expandedText(stmt)); });
    for (const Statement& statement : code_[&stmt]) {
      if (const auto* label = std::get_if<Label>(&statement)) owner_.outlivingNames_.insert(label->name);
    }
  }

  void rewrite(ir::Stmt& assembly, ir::Block& out) {
    const std::size_t first = out.size();
    llvm::append_range(out, settleOperands(build_, assembly));
    const std::vector<Statement>& code = code_[&assembly];
    if (!hasPtxConstraints(assembly)) {
      if (!code.empty())
        throw Malformed("an operand must be a number or a pointer, with one of the constraints \"hrlfdn\"");
    } else if (guarded_.contains(&assembly)) {
      passGenericAddresses(build_, assembly, code);
      out.push_back(&assembly);
    } else {
      addForms(assembly, code, out);
    }
    if (out.size() == first) return;
    for (ir::Stmt* made : llvm::drop_begin(out, first))
      ir::forEachStmt({made}, [&](ir::Stmt& stmt) { stmt.location = assembly.location; });
    std::swap(out[first]->remarks.before, assembly.remarks.before);
    std::swap(out[first]->remarks.blankLineBefore, assembly.remarks.blankLineBefore);
  }

  void addForms(ir::Stmt& assembly, llvm::ArrayRef<Statement> code, ir::Block& out) {
    Context context{scopes_, function_, owner_.threadRank_, assembly.assembly->isVolatile};
    const std::optional<ir::Block> portable = portableForm(assembly, code, context);
    if (!passGenericAddresses(build_, assembly, code) || neverNative_.contains(&assembly)) context.firstGpu = kNoGpu;
    std::vector<Group*> groups;
    if (scopes_.isShared()) groups.push_back(&sharingRegisters_);
    if (mentions(code, {"cc", "addc", "subc", "madc"})) groups.push_back(&owner_.carrying_);
    if (mentions(code, {"mbarrier", "mbarrier::complete_tx::bytes", "bulk"})) groups.push_back(&owner_.usingMbarriers_);

    if (!portable) {
      for (Group* group : groups) group->keepNative();
      return out.push_back(&assembly);
    }
    if (context.firstGpu == kNoGpu && groups.empty()) {
      const bool declares = llvm::any_of(*portable, [](const ir::Stmt* stmt) { return stmt->variable != nullptr; });
      return llvm::append_range(out, declares ? ir::Block{build_.stmt(Kind::Scope, nullptr, *portable)} : *portable);
    }
    ir::Expr* isNative = pure(build_, ir::kHasPtx, build_.boolType(), {build_.integer(context.firstGpu)});
    ir::Expr* again = build_.clone(isNative);
    for (Group* group : groups) group->join({isNative->operands[0], again->operands[0]});
    out.push_back(build_.branch(isNative, {&assembly}));
    if (!portable->empty()) out.push_back(build_.branch(build_.negate(again), *portable));
  }

  /// Goes on after what is not portable, since the rest may still be malformed.
  std::optional<ir::Block> portableForm(const ir::Stmt& assembly, llvm::ArrayRef<Statement> code, Context& context) {
    scopes_.enter(code);
    const bool wasClosed = scopes_.allClosed();
    const Bindings bindings = bindOperands(build_, assembly, code);
    context.operands = bindings.registers;
    ir::Block body;
    std::string obstacle;
    for (std::size_t i = 0; i < code.size(); ++i) {
      try {
        liftStatement(code[i], i, context, body);
      } catch (const NotPortable& found) {
        if (obstacle.empty()) obstacle = found.what();
      }
    }
    if (wasClosed) lastToOpen_ = &assembly;
    ir::Block whole = bindings.before;
    llvm::append_range(whole, scopes_.takeLocalDeclarations());
    if (!obstacle.empty()) {
      warn(assembly, obstacle);
      return std::nullopt;
    }
    findLoops(build_, body, farLabels_);
    llvm::append_range(whole, body);
    llvm::append_range(whole, bindings.after);
    ir::forEachStmt(
        whole, [&](ir::Stmt& stmt) { ir::forEachRoot(stmt, [&](ir::Expr*& root) { root = build_.clone(root); }); });
    return whole;
  }

  void liftStatement(const Statement& statement, std::size_t index, Context& context, ir::Block& out) {
    if (const auto* instruction = std::get_if<Instruction>(&statement)) {
      try {
        llvm::append_range(out, Operation(build_, context, *instruction).lift());
      } catch (const Malformed& fault) {
        throw Malformed("'" + instruction->name().substr(0, 100) + "': " + fault.what());
      }
    } else if (const auto* declaration = std::get_if<Declaration>(&statement)) {
      scopes_.declare(*declaration);
    } else if (const auto* label = std::get_if<Label>(&statement)) {
      out.push_back(build_.mark(scopes_.label(label->name)));
    } else {
      std::holds_alternative<BlockStart>(statement) ? scopes_.open(index) : scopes_.close();
    }
  }

  /// Once for all instances of a template.
  void warn(const ir::Stmt& assembly, const std::string& obstacle) const {
    if (!owner_.warned_.insert(std::to_string(assembly.location.handle) + obstacle).second) return;
    owner_.warn_(
        assembly.location,
        "the PTX " + obstacle + " has no portable form, so a kernel that uses it runs only on " + targets::kPtxDevices);
  }

  Lifter& owner_;
  ir::Builder build_;
  ir::Function& function_;
  Scopes scopes_;
  Group sharingRegisters_;
  Code code_;
  std::vector<const ir::Label*> farLabels_;
  llvm::DenseSet<const ir::Stmt*> neverNative_;
  llvm::DenseSet<const ir::Stmt*> guarded_;
  const ir::Stmt* lastToOpen_ = nullptr;  ///< The statement that opened the outermost block.
};

void Lifter::lift(ir::Function& function) { FunctionLifter(*this, function).run(); }

}  // namespace cu2cl::ptx
