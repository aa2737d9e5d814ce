// The video instructions, which work on chosen bytes and halves of their operands. All arithmetic is in 64 bits.
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include "ptx/comparisons.h"

namespace cu2cl::ptx {
namespace {

using ir::Expr;
using ir::Op;
using llvm::StringRef;

/// Which parts of a register a selector such as `.b2` or `.h10` names, the highest first.
struct Selection {
  unsigned bits = 32;
  std::vector<unsigned> parts = {0};
};

/// `registers` is the number that it chooses from.
Selection selectionOf(StringRef selector, unsigned registers = 1) {
  if (selector.empty()) return {};
  Selection selection{selector.starts_with('b') ? 8U : 16U, {}};
  for (const char digit : selector.drop_front()) selection.parts.push_back(digit - '0');
  const bool isInRange =
      llvm::all_of(selection.parts, [&](unsigned part) { return part < registers * 32 / selection.bits; });
  if (!StringRef("bh").contains(selector.front()) || selection.parts.empty() || !isInRange)
    throw Malformed("there is no part '." + selector.str() + "'");
  return selection;
}

Operand whole(Operand operand) {
  operand.selector.clear();
  return operand;
}

Expr* registerOf(Operation& op, std::size_t index) { return op.read(whole(op.operand(index)), scalar("u32")); }

bool isComparing(const Operation& op) { return op.form().function.empty(); }

/// A part of the bits, widened by the sign of the type of the source at this index.
Expr* widened(Operation& op, Expr* bits, std::size_t index, unsigned width, unsigned part) {
  const bool isSigned = op.type(isComparing(op) ? index - 1 : index).isSigned();
  return op.cast(op.i64(), unpack(op, bits, op.intType(width, isSigned), part));
}

Expr* compute(Operation& op, Expr* left, Expr* right, unsigned width) {
  if (isComparing(op)) return op.cast(op.i64(), compare(op, left, right));
  if (op.has("clamp")) right = op.pure("min", op.i64(), {right, op.integer(op.i64(), 32)});
  if (op.has("wrap")) right = op.binary(Op::And, right, op.integer(op.i64(), 31));
  Expr* result = op.pure(op.form().function, op.i64(), {left, right});
  if (!op.has("sat")) return result;
  const std::int64_t least = op.type().isSigned() ? llvm::minIntN(width) : 0;
  const std::int64_t most = least + static_cast<std::int64_t>(llvm::maxUIntN(width));
  return op.pure("clamp", op.i64(), {result, op.integer(op.i64(), least), op.integer(op.i64(), most)});
}

Expr* merged(Operation& op, Expr* into, Expr* value, unsigned width, unsigned part) {
  return op.pure("cu_ptx_bfi", op.u32(), {op.cast(op.u32(), value), into, op.word(part * width), op.word(width)});
}

void single(Operation& op) {
  auto selection = [&](std::size_t index) {
    Selection chosen = selectionOf(op.operand(index).selector);
    return chosen.parts.size() == 1 ? chosen : throw Malformed("an operand names more than one part");
  };
  auto source = [&](std::size_t index) {
    return widened(op, registerOf(op, index), index, selection(index).bits, selection(index).parts[0]);
  };
  // ptxas does not give what PTX's manual says for those.
  if (selection(0).bits < 32) throw NotPortable("instruction '" + op.opcode().str() + "' into a part of a register");
  const StringRef second = op.choice({"add", "min", "max"});
  if (second.empty() != (op.operandCount() == 3)) throw Malformed("a fourth operand goes with .add, .min or .max");
  Expr* result = compute(op, source(1), source(2), 32);
  if (!second.empty()) {
    Expr* other = reinterpret(op, op.intType(32, !isComparing(op) && op.type().isSigned()), op.source(3));
    result = op.pure(second == "add" ? "cu_ptx_vadd" : second, op.i64(), {result, op.cast(op.i64(), other)});
  }
  op.write(op.operand(0), op.cast(op.u32(), result));
}

void multiplyAndAdd(Operation& op) {
  auto factor = [&](std::size_t index) {
    Operand plain = whole(op.operand(index));
    plain.isNegated = false;
    const Selection chosen = selectionOf(op.operand(index).selector);
    return widened(op, op.read(plain, scalar("u32")), index, chosen.bits, chosen.parts[0]);
  };
  Operand addend = op.operand(3);
  const bool subtracts = std::exchange(addend.isNegated, false);
  const bool negates = op.operand(1).isNegated != op.operand(2).isNegated;
  const bool isSigned = op.type(1).isSigned() || op.type(2).isSigned() || negates || subtracts;
  auto flag = [&](bool isSet) { return op.integer(op.boolType(), isSet ? 1 : 0); };
  const int shift = op.has("shr7") ? 7 : op.has("shr15") ? 15 : 0;
  op.write(op.operand(0), op.pure("cu_ptx_vmad", op.u32(),
                                  {factor(1), factor(2), op.read(addend, scalar("u32")), flag(negates), flag(subtracts),
                                   flag(op.has("po")), flag(isSigned), op.integer(shift), flag(op.has("sat"))}));
}

/// Each source chooses its lanes from both registers.
void inLanes(Operation& op) {
  const unsigned lanes = op.opcode().back() - '0';
  const unsigned width = 32 / lanes;
  auto selection = [&](std::size_t index, StringRef forBytes, StringRef forHalves) {
    const StringRef given = op.operand(index).selector;
    Selection chosen = selectionOf(!given.empty() ? given : lanes == 4 ? forBytes : forHalves, index == 0 ? 1 : 2);
    if (chosen.bits != width || chosen.parts.size() > lanes || (index > 0 && chosen.parts.size() < lanes))
      throw Malformed("an operand does not name the instruction's lanes");
    return chosen.parts;
  };
  const std::vector<unsigned> left = selection(1, "b3210", "h10");
  const std::vector<unsigned> right = selection(2, "b7654", "h32");
  Expr* both = op.keep(pack(op, {registerOf(op, 1), registerOf(op, 2)}), "both");
  Expr* result = op.source(3);
  for (const unsigned lane : selection(0, "b3210", "h10")) {
    const unsigned place = lanes - 1 - lane;
    Expr* value =
        compute(op, widened(op, both, 1, width, left[place]), widened(op, both, 2, width, right[place]), width);
    result =
        op.has("add") ? op.binary(Op::Add, result, op.cast(op.u32(), value)) : merged(op, result, value, width, lane);
  }
  op.write(whole(op.operand(0)), result);
}

constexpr llvm::StringLiteral kSingle = "u32|s32 u32|s32 u32|s32 [sat] [add|min|max]";
constexpr llvm::StringLiteral kShift = "u32|s32 u32|s32 u32 [sat] clamp|wrap [add|min|max]";
constexpr llvm::StringLiteral kLanes = "u32|s32 u32|s32 u32|s32 [sat|add]";
constexpr llvm::StringLiteral kCompareLanes = "u32|s32 u32|s32 eq|ne|lt|le|gt|ge [add]";

constexpr Form kForms[] = {
    {"vadd", kSingle, "***?u", single, "cu_ptx_vadd"},
    {"vsub", kSingle, "***?u", single, "cu_ptx_vsub"},
    {"vabsdiff", kSingle, "***?u", single, "cu_ptx_distance"},
    {"vmin", kSingle, "***?u", single, "min"},
    {"vmax", kSingle, "***?u", single, "max"},
    {"vshl", kShift, "***?u", single, "cu_ptx_vshl"},
    {"vshr", kShift, "***?u", single, "cu_ptx_vshr"},
    {"vset", "u32|s32 u32|s32 eq|ne|lt|le|gt|ge [add|min|max]", "***?u", single},
    {"vmad", "u32|s32 u32|s32 u32|s32 [po] [sat] [shr7|shr15]", "****", multiplyAndAdd, "cu_ptx_vmad"},
    {"vadd2", kLanes, "***u", inLanes, "cu_ptx_vadd"},
    {"vsub2", kLanes, "***u", inLanes, "cu_ptx_vsub"},
    {"vavrg2", kLanes, "***u", inLanes, "cu_ptx_vavrg"},
    {"vabsdiff2", kLanes, "***u", inLanes, "cu_ptx_distance"},
    {"vmin2", kLanes, "***u", inLanes, "min"},
    {"vmax2", kLanes, "***u", inLanes, "max"},
    {"vset2", kCompareLanes, "***u", inLanes},
    {"vadd4", kLanes, "***u", inLanes, "cu_ptx_vadd"},
    {"vsub4", kLanes, "***u", inLanes, "cu_ptx_vsub"},
    {"vavrg4", kLanes, "***u", inLanes, "cu_ptx_vavrg"},
    {"vabsdiff4", kLanes, "***u", inLanes, "cu_ptx_distance"},
    {"vmin4", kLanes, "***u", inLanes, "min"},
    {"vmax4", kLanes, "***u", inLanes, "max"},
    {"vset4", kCompareLanes, "***u", inLanes},
};

}  // namespace

llvm::ArrayRef<Form> videoForms() { return kForms; }

}  // namespace cu2cl::ptx
