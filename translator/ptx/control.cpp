// Branches, the end of a thread, and barriers.
#include "ptx/operation.h"

namespace cu2cl::ptx {
namespace {

using ir::Expr;
using ir::Primitive;

void branch(Operation& op) {
  if (!op.operand(0).is(Operand::Kind::Name)) throw Malformed("expected a label");
  op.emit(op.jump(op.context().scopes.label(op.operand(0).name)));
}

void exitThread(Operation& op) {
  if (op.context().function.isKernel) {
    op.emit(op.stmt(ir::Stmt::Kind::Return));
  } else {
    op.perform("cu_exit", {});
  }
}

void leaveFunction(Operation& op) {
  if (!op.context().function.result->isVoid()) throw NotPortable("'ret' in a function that has a result");
  op.emit(op.stmt(ir::Stmt::Kind::Return));
}

void trap(Operation& op) { op.perform("cu_trap", {op.addressOf(op.use(op.module().service(ir::Storage::Output)))}); }

void sleep(Operation& op) { op.perform("cu_nanosleep", {op.source(0)}); }

/// The barrier's number and its count of threads, which lie in `[first, end)`. Nothing if it is that of
/// `__syncthreads`.
std::vector<Expr*> namedBarrier(Operation& op, std::size_t first, std::size_t end) {
  const bool hasCount = end - first == 2;
  if (!hasCount && op.constant(first) == 0) return {};
  return {op.source(first), hasCount ? op.source(first + 1) : op.word(0)};
}

void wait(Operation& op) {
  const std::vector<Expr*> barrier = namedBarrier(op, 0, op.operandCount());
  op.perform(barrier.empty() ? "cu_syncthreads" : op.form().function, barrier, Primitive::Barrier);
}

void waitAndReduce(Operation& op) {
  const std::size_t last = op.operandCount() - 1;
  std::vector<Expr*> arguments = namedBarrier(op, 1, last);
  const std::string function = (arguments.empty() ? "cu_syncthreads_" : "cu_named_") + op.form().function.str();
  arguments.push_back(op.cast(op.i32(), op.read(op.operand(last), scalar("pred"))));
  op.setResult(op.callPrimitive(function, Primitive::Barrier, op.i32(), arguments));
}

constexpr Form kForms[] = {
    {"bra", "[uni]", "*", branch},
    {"exit", "", "", exitThread},
    {"ret", "[uni]", "", leaveFunction, "", kNoGpu},  // The driver may have inlined the function.
    {"trap|brkpt", "", "", trap, "", kNoGpu},         // The instruction would lose what the kernel has printed.
    {"nanosleep", "u32", "u", sleep, "", 70},
    {"griddepcontrol", "launch_dependents|wait", "", liftHint, "", 90},
    {"bar|barrier", "[cta] sync [aligned]", "u?u", wait, "cu_named_sync"},
    {"bar|barrier", "[cta] arrive [aligned]", "uu", wait, "cu_named_arrive"},
    {"bar|barrier", "[cta] red popc [aligned] u32", "tuu?*", waitAndReduce, "count"},
    {"bar|barrier", "[cta] red and [aligned] pred", "tuu?*", waitAndReduce, "and"},
    {"bar|barrier", "[cta] red or [aligned] pred", "tuu?*", waitAndReduce, "or"},
};

}  // namespace

llvm::ArrayRef<Form> controlForms() { return kForms; }

}  // namespace cu2cl::ptx
