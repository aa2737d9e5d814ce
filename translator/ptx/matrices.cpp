// The instructions on matrices that a warp holds. A product, a load or a store is one call of the support library. For
// the others, each lane gathers the words that it needs in one loop of shuffles, so that the scheduled form gains few
// states.
#include <llvm/ADT/STLExtras.h>

#include "ptx/addresses.h"
#include "ptx/numbers.h"
#include "ptx/special_registers.h"
#include "ptx/warps.h"

namespace cu2cl::ptx {
namespace {

using ir::Expr;
using ir::Op;
using llvm::StringRef;

/// The lanes that share a row of A, or a column of B.
constexpr unsigned kQuad = 4;
/// Every product of the support library takes this many.
constexpr unsigned kOptions = 4;

/// An array of `count` words. Word `i` is the `valueFor(i)` of the lane that `function(lane, i)` names.
Expr* gather(Operation& op, unsigned count, llvm::function_ref<Expr*(Expr*)> valueFor, StringRef function) {
  Expr* gathered = op.use(op.emit(op.declare(op.variable("gathered", op.arrayOf(op.u32(), count))))->variable);
  Expr* index = op.use(op.variable("i", op.u32()));
  Expr* word = valueOfLane(op, allLanes(op), valueFor(index), op.pure(function, op.u32(), {laneOf(op), index}));
  ir::Stmt* loop = op.emit(op.stmt(ir::Stmt::Kind::For, op.binary(Op::Less, index, op.word(count)),
                                   {op.store(op.index(gathered, index), word)}));
  loop->setup = {op.declare(index->variable, op.word(0))};
  loop->step = op.unary(Op::PreIncrement, index);
  return gathered;
}

Expr* keepWords(Operation& op, const std::vector<Expr*>& words, const char* name) {
  return op.keep(op.aggregate(op.arrayOf(op.u32(), words.size()), words), name);
}

/// Gathers each of the lane's words from `lanes` lanes.
Expr* gatherEach(Operation& op, const std::vector<Expr*>& words, unsigned lanes, StringRef function) {
  Expr* own = keepWords(op, words, "own");
  auto valueFor = [&](Expr* index) { return op.index(own, op.binary(Op::Divide, index, op.word(lanes))); };
  return gather(op, words.size() * lanes, valueFor, function);
}

Expr* startingAt(Operation& op, Expr* array, unsigned index) {
  return op.addressOf(op.index(array, op.integer(index)));
}

struct Shape {
  unsigned rows = 0;
  unsigned depth = 0;
};

Shape shapeOf(const Operation& op) {
  StringRef name = *llvm::find_if(op.modifiers(), [](StringRef modifier) { return modifier.starts_with('m'); });
  Shape shape;
  name.drop_front().split('n').first.getAsInteger(10, shape.rows);
  name.split('k').second.getAsInteger(10, shape.depth);
  return shape;
}

std::vector<StringRef> layoutsOf(const Operation& op) {
  std::vector<StringRef> layouts;
  llvm::copy_if(op.modifiers(), std::back_inserter(layouts),
                [](StringRef word) { return word == "row" || word == "col"; });
  return layouts;
}

/// Halves come two to a register.
const Scalar& accumulatorRegister(const Scalar& type) { return type.name == "f16" ? scalar("f16x2") : type; }

/// Sets D, of which the lane has `count` elements.
void setSums(Operation& op, unsigned count, llvm::function_ref<Expr*(unsigned)> sumAt) {
  const bool inPairs = accumulatorRegister(op.type()).isPair();
  const auto narrowed = [&](unsigned i) { return toFormat(op, sumAt(i), op.type()); };
  for (const auto [i, element] : llvm::enumerate(op.elements(op.operand(0), inPairs ? count / 2 : count)))
    op.write(element, inPairs ? pack(op, {narrowed(2 * i), narrowed(2 * i + 1)}) : sumAt(i));
}

/// The lane's `count` elements of C.
std::vector<Expr*> addendsOf(Operation& op, unsigned count) {
  const Scalar& given = accumulatorRegister(op.lastType());
  const unsigned inEach = given.isPair() ? 2 : 1;
  const std::vector<Expr*> registers = op.readAll(op.operand(3), count / inEach, given);
  std::vector<Expr*> addends;
  addends.reserve(count);
  for (unsigned i = 0; i < count; ++i) addends.push_back(numberOf(op, registers[i / inEach], given, i % inEach));
  return addends;
}

/// What the dot product needs to know beyond the kind of its factors.
std::vector<Expr*> optionsOf(Operation& op) {
  auto flag = [&](bool isSet) { return op.integer(op.boolType(), isSet ? 1 : 0); };
  const Scalar& a = op.type(1);
  const Scalar& b = op.type(2);
  if (a.name == "f64") return {roundingOf(op)};
  if (a.name == "b1") return {flag(op.has("xor"))};
  if (!a.isReal()) return {op.integer(a.bits), flag(a.isSigned()), flag(b.isSigned()), flag(op.has("satfinite"))};
  if (a.bits == 8) return {flag(a.name == "e5m2"), flag(b.name == "e5m2"), flag(op.type().name == "f16")};
  if (a.name == "f16") return {flag(op.type().name == "f16")};
  return {};
}

/// Each quad of lanes has a row of A from every eight, and a column of B. A lane has two neighbours in those rows of D.
void multiply(Operation& op) {
  if (layoutsOf(op)[0] != "row") throw Malformed("this shape takes only .row.col");
  const Shape shape = shapeOf(op);
  const unsigned rows = shape.rows / 8;
  const Scalar& holder = integerScalar(std::max(op.type(1).bits, 32U));
  const unsigned registersInRow = shape.depth * op.type(1).bits / holder.bits / kQuad;
  const std::vector<Expr*> a = op.readAll(op.operand(1), rows * registersInRow, holder);
  const std::vector<Expr*> b = op.readAll(op.operand(2), registersInRow, holder);

  std::vector<Expr*> words;
  for (unsigned line = 0; line < rows + 2; ++line) {
    for (unsigned i = 0; i < registersInRow; ++i) {
      for (unsigned part = 0; part < holder.bits / 32; ++part)
        words.push_back(unpack(op, line < rows ? a[i * rows + line] : b[i], op.u32(), part));
    }
  }
  const unsigned length = kQuad * words.size() / (rows + 2);
  const std::vector<Expr*> addends = addendsOf(op, 2 * rows);
  Expr* own = keepWords(op, words, "words");
  Expr* sums = op.keep(op.aggregate(op.arrayOf(addends[0]->type, addends.size()), addends), "sums");
  std::vector<Expr*> arguments = {startingAt(op, sums, 0), startingAt(op, own, 0), laneOf(op), op.word(rows),
                                  op.word(length)};
  std::vector<Expr*> options = optionsOf(op);
  options.resize(kOptions, op.integer(0));
  llvm::append_range(arguments, options);
  op.perform(op.form().function, arguments, ir::Primitive::Warp);
  setSums(op, 2 * rows, [&](unsigned i) { return op.index(sums, op.integer(i)); });
}

/// Volta's shape: each pair of quads has a product of its own.
void multiplyInQuadPairs(Operation& op) {
  if (op.type().name != op.lastType().name) throw NotPortable("instruction 'mma.m8n8k4' from halves to floats");
  std::vector<Expr*> words = op.readAll(op.operand(1), 2, scalar("b32"));
  llvm::append_range(words, op.readAll(op.operand(2), 2, scalar("b32")));
  Expr* gathered = gatherEach(op, words, 2 * kQuad, "cu_mma_quad_pair_source");
  const std::vector<StringRef> layouts = layoutsOf(op);
  std::vector<Expr*> sums;
  for (const auto [i, addend] : llvm::enumerate(addendsOf(op, 8))) {
    std::vector<Expr*> arguments = {startingAt(op, gathered, 0), laneOf(op), op.word(i), addend};
    for (const bool isSet : {layouts[0] == "row", layouts[1] == "col", op.type().name == "f16"})
      arguments.push_back(op.integer(op.boolType(), isSet ? 1 : 0));
    sums.push_back(op.keep(op.pure("cu_mma_quad_pair", addend->type, arguments), "d" + std::to_string(i)));
  }
  setSums(op, sums.size(), [&](unsigned i) { return sums[i]; });
}

/// Each of the first lanes has the address of a row, and all move two elements of each matrix.
void moveRows(Operation& op) {
  const bool loads = op.opcode() == "ldmatrix";
  const unsigned matrices = op.choice({"x1", "x2", "x4"}).back() - '0';
  const std::vector<Operand> registers = op.elements(op.operand(loads ? 0 : 1), matrices);
  std::vector<Expr*> given;
  for (const Operand& held : registers) given.push_back(loads ? op.word(0) : op.read(held, scalar("b32")));
  Expr* words = keepWords(op, given, "words");
  Expr* address = keepWords(op, {addressOperand(op, op.operand(loads ? 1 : 0), op.u32())}, "address");
  op.perform("cu_move_matrices",
             {startingAt(op, words, 0), startingAt(op, address, 0), laneOf(op), op.word(matrices),
              op.word(op.has("trans") ? 2 : 1), sharedPointer(op, op.index(address, op.integer(0))),
              op.integer(op.boolType(), loads ? 0 : 1)},
             ir::Primitive::Warp);
  for (unsigned i = 0; loads && i < matrices; ++i) op.write(registers[i], op.index(words, op.integer(i)));
  op.perform("cu_syncwarp", {allLanes(op)}, ir::Primitive::Warp);
}

void transpose(Operation& op) {
  Expr* pairs = gather(op, 2, [&](Expr*) { return op.source(1); }, "cu_matrix_transposed_source");
  op.setResult(op.pure("cu_matrix_column", op.u32(), {startingAt(op, pairs, 0), laneOf(op)}));
}

constexpr Form kForms[] = {
    {"mma", "sync [aligned] m8n8k4 row|col row|col f16|f32 f16 f16 f16|f32", "****", multiplyInQuadPairs, "", 70},
    {"mma", "sync [aligned] m16n8k8 row col f16|f32 f16 f16 f16|f32", "****", multiply, "cu_multiply_f16", 75},
    {"mma", "sync [aligned] m16n8k16 row col f16|f32 f16 f16 f16|f32", "****", multiply, "cu_multiply_f16", 80},
    {"mma", "sync [aligned] m16n8k8|m16n8k16 row col f32 bf16 bf16 f32", "****", multiply, "cu_multiply_bf16"},
    {"mma", "sync [aligned] m16n8k4|m16n8k8 row col f32 tf32 tf32 f32", "****", multiply, "cu_multiply_tf32"},
    {"mma", "sync [aligned] m16n8k16|m16n8k32 row col f16|f32 e4m3|e5m2 e4m3|e5m2 f16|f32", "****", multiply,
     "cu_multiply_f8"},
    {"mma", "sync [aligned] m8n8k4 row col [$round] f64 f64 f64 f64", "****", multiply, "cu_multiply_f64", 80},
    {"mma", "sync [aligned] m16n8k4|m16n8k8|m16n8k16 row col [$round] f64 f64 f64 f64", "****", multiply,
     "cu_multiply_f64", 90},
    {"mma", "sync [aligned] m8n8k16 row col [satfinite] s32 u8|s8 u8|s8 s32", "****", multiply, "cu_multiply_int", 75},
    {"mma", "sync [aligned] m16n8k16|m16n8k32 row col [satfinite] s32 u8|s8 u8|s8 s32", "****", multiply,
     "cu_multiply_int", 80},
    {"mma", "sync [aligned] m8n8k32 row col [satfinite] s32 u4|s4 u4|s4 s32", "****", multiply, "cu_multiply_int", 75},
    {"mma", "sync [aligned] m16n8k32|m16n8k64 row col [satfinite] s32 u4|s4 u4|s4 s32", "****", multiply,
     "cu_multiply_int", 80},
    {"mma", "sync [aligned] m8n8k128 row col s32 b1 b1 s32 xor popc", "****", multiply, "cu_multiply_b1", 75},
    {"mma", "sync [aligned] m8n8k128|m16n8k128|m16n8k256 row col s32 b1 b1 s32 xor|and popc", "****", multiply,
     "cu_multiply_b1", 80},
    {"ldmatrix", "sync [aligned] m8n8 x1|x2|x4 [trans] [$shared] b16", "**", moveRows, "", 75},
    {"stmatrix", "sync [aligned] m8n8 x1|x2|x4 [trans] [$shared] b16", "**", moveRows, "", 90},
    {"movmatrix", "sync [aligned] m8n8 trans b16", "uu", transpose, "", 75},
};

}  // namespace

llvm::ArrayRef<Form> matrixForms() { return kForms; }

}  // namespace cu2cl::ptx
