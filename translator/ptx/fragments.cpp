// The wmma instructions. Lanes hold the elements that they hold from sm_80 on, where a product is made of `mma`s.
#include <llvm/ADT/STLExtras.h>

#include "ptx/addresses.h"
#include "ptx/special_registers.h"
#include "ptx/warps.h"

namespace cu2cl::ptx {
namespace {

using ir::Expr;
using ir::Op;
using llvm::StringRef;

constexpr unsigned kLanes = 32;
constexpr unsigned kLines = 8;  ///< Of a block, in which each line has a run of elements for each lane of a quad.
constexpr unsigned kQuad = 4;

/// An `mma` multiplies 16 lines of a wide factor by 8 of a narrow one.
struct Tiling {
  explicit Tiling(const Operation& op) {
    const StringRef name =
        *llvm::find_if(op.modifiers(), [](StringRef word) { return word.starts_with('m') && word.contains('k'); });
    name.drop_front().split('n').first.getAsInteger(10, m);
    name.split('n').second.split('k').first.getAsInteger(10, n);
    name.split('k').second.getAsInteger(10, k);
  }

  /// B is then the wide factor.
  bool isTransposed() const { return n > m; }
  unsigned wideBlocks() const { return std::max(m, n) / kLines; }
  unsigned narrowBlocks() const { return std::min(m, n) / kLines; }
  unsigned depthBlocks(const Scalar& factor) const { return k / (kQuad * runOf(factor)); }
  static unsigned runOf(const Scalar& factor) { return std::max(32 / factor.bits, 1U); }

  unsigned m = 0, n = 0, k = 0;
};

unsigned registerBits(const Scalar& type) { return std::max(type.bits, 32U); }

/// One lane's share of the matrix that an instruction loads or stores.
class Fragment {
 public:
  explicit Fragment(Operation& op) : op_(op), tiling_(op), use_(op.choice({"a", "b", "c", "d"}).front()) {}

  unsigned registers() const {
    constexpr unsigned kForHalves = 8;  // The first tensor cores took that many, and later ones repeat their fewer.
    return isFactor() && op_.type().name == "f16" ? kForHalves
                                                  : distinct() * op_.type().bits / registerBits(op_.type());
  }

  /// Calls `move` with each register and the places of its parts.
  void forEachRegister(const Operand& vector, const Operand& address,
                       llvm::function_ref<void(const Operand&, std::vector<Expr*>)> move) {
    const unsigned bits = op_.type().bits;
    // Elements of less than a byte move as whole words.
    const unsigned partBits = bits < 8 ? 32 : bits;
    const unsigned parts = registerBits(op_.type()) / partBits;
    const bool byRows = op_.has("row");
    Expr* matrix = op_.keep(pointerOperand(op_, address, op_.intType(partBits, false)), "matrix");
    Expr* stride = op_.keep(op_.operandCount() > 2 ? op_.source(2) : op_.word(byRows ? columns() : rows()), "stride");
    meet();
    for (const auto [index, held] : llvm::enumerate(op_.elements(vector, registers()))) {
      std::vector<Expr*> places;
      for (unsigned part = 0; part < parts; ++part) {
        Expr* offset = offsetOf((index * parts + part) * partBits / bits, stride, byRows);
        places.push_back(op_.index(matrix, bits < 8 ? op_.binary(Op::Divide, offset, op_.word(32 / bits)) : offset));
      }
      move(held, std::move(places));
    }
    meet();
  }

 private:
  bool isFactor() const { return use_ == 'a' || use_ == 'b'; }
  unsigned rows() const { return use_ == 'b' ? tiling_.k : tiling_.m; }
  unsigned columns() const { return use_ == 'a' ? tiling_.k : tiling_.n; }
  unsigned distinct() const { return rows() * columns() / kLanes; }

  /// Programs rely on the whole warp moving a matrix at one moment.
  void meet() { op_.perform("cu_syncwarp", {allLanes(op_)}, ir::Primitive::Warp); }

  /// Which block it is across the lines, and along them.
  std::pair<unsigned, unsigned> placeOf(unsigned block) const {
    if (!isFactor()) return {block % tiling_.wideBlocks(), block / tiling_.wideBlocks()};
    const unsigned depth = tiling_.depthBlocks(op_.type());
    if ((use_ == 'b') == tiling_.isTransposed()) return {block / (2 * depth) * 2 + block % 2, block / 2 % depth};
    return {block / depth, block % depth};
  }

  Expr* offsetOf(unsigned element, Expr* stride, bool byRows) const {
    const unsigned run = isFactor() ? Tiling::runOf(op_.type()) : 2;
    const auto [across, along] = placeOf(element % distinct() / run);
    const auto scaled = [&](Expr* count, Expr* unit, Expr* rest) {
      return op_.binary(Op::Add, op_.binary(Op::Multiply, count, unit), rest);
    };
    Expr* line = op_.binary(Op::Add, op_.binary(Op::Divide, laneOf(op_), op_.word(kQuad)), op_.word(kLines * across));
    Expr* place = scaled(op_.binary(Op::Remainder, laneOf(op_), op_.word(kQuad)), op_.word(run),
                         op_.word(kQuad * along * run + element % run));
    const bool runsAlongRows = isFactor() ? use_ == 'a' : !tiling_.isTransposed();
    return runsAlongRows == byRows ? scaled(line, stride, place) : scaled(place, stride, line);
  }

  Operation& op_;
  Tiling tiling_;
  char use_;
};

void load(Operation& op) {
  Fragment(op).forEachRegister(
      op.operand(0), op.operand(1),
      [&](const Operand& held, const std::vector<Expr*>& places) { op.write(held, pack(op, places)); });
}

void store(Operation& op) {
  Fragment(op).forEachRegister(op.operand(1), op.operand(0),
                               [&](const Operand& held, const std::vector<Expr*>& places) {
                                 Expr* bits = op.read(held, integerScalar(registerBits(op.type())));
                                 for (const auto [part, place] : llvm::enumerate(places))
                                   op.emit(op.store(place, unpack(op, bits, place->type, part)));
                               });
}

Operand slice(const Operand& vector, std::size_t first, std::size_t count) {
  if (first + count > vector.parts.size()) throw Malformed("a fragment has too few registers");
  return {.kind = Operand::Kind::Vector, .parts = llvm::ArrayRef(vector.parts).slice(first, count)};
}

void multiply(Operation& op) {
  const Tiling tiling(op);
  const bool namesFactors = llvm::count_if(op.modifiers(), findScalar) > 2;
  const Scalar& factor = namesFactors ? op.type(1) : scalar("f16");
  const unsigned height = std::min(tiling.wideBlocks(), 2U);
  const unsigned depth = tiling.depthBlocks(factor);
  Instruction tile = {
      .opcode = "mma",
      .modifiers = {"sync", "m" + std::to_string(kLines * height) + "n8k" + std::to_string(tiling.k), "row", "col"}};
  for (const Scalar* type : {&op.type(), &factor, &factor, &op.lastType()}) tile.modifiers.push_back(type->name.str());
  for (const char* option : {"satfinite", "xor", "and", "popc", "rn", "rz", "rm", "rp"}) {
    if (op.has(option)) tile.modifiers.emplace_back(option);
  }
  const Operand& wide = op.operand(tiling.isTransposed() ? 2 : 1);
  const Operand& narrow = op.operand(tiling.isTransposed() ? 1 : 2);
  for (unsigned along = 0; along < tiling.narrowBlocks(); ++along) {
    for (unsigned across = 0; across < tiling.wideBlocks(); across += height) {
      const auto sums = [&](std::size_t operand, const Scalar& type) {
        const std::size_t inBlock = type.bits == 16 ? 1 : 2;
        return slice(op.operand(operand), (along * tiling.wideBlocks() + across) * inBlock, height * inBlock);
      };
      tile.operands = {sums(0, op.type()), slice(wide, std::size_t{across} * depth, std::size_t{height} * depth),
                       slice(narrow, std::size_t{along} * depth, depth), sums(3, op.lastType())};
      for (ir::Stmt* stmt : Operation(op, op.context(), tile).lift()) op.emit(stmt);
    }
  }
}

// Before sm_75 lanes hold other elements, which could not pass between an instruction and a portable form.
constexpr Form kForms[] = {
    {"wmma", "load a|b|c sync [aligned] row|col $tile [global|$shared] f16|bf16|s8|u8|f32|s32", "**?u", load, "", 75},
    {"wmma", "load a|b|c sync [aligned] row|col m16n16k8|m8n8k4 [global|$shared] tf32|f32|f64", "**?u", load, "", 80},
    {"wmma", "load a|b|c sync [aligned] row|col m8n8k32|m8n8k128 [global|$shared] s4|u4|b1|s32", "**?u", load, "", 75},
    {"wmma", "store d sync [aligned] row|col $tile|m8n8k32|m8n8k128 [global|$shared] f16|f32|s32", "**?u", store, "",
     75},
    {"wmma", "store d sync [aligned] row|col m16n16k8|m8n8k4 [global|$shared] f32|f64", "**?u", store, "", 80},
    {"wmma", "mma sync [aligned] row|col row|col $tile f16|f32 f16|f32", "****", multiply},
    {"wmma", "mma sync [aligned] row|col row|col $tile|m16n16k8 f32 bf16|tf32 bf16|tf32 f32", "****", multiply},
    {"wmma", "mma sync [aligned] row|col row|col $tile|m8n8k32 s32 s8|u8|s4|u4 s8|u8|s4|u4 s32 [satfinite]", "****",
     multiply},
    {"wmma", "mma sync [aligned] row|col row|col m8n8k4 [$round] f64 f64 f64 f64", "****", multiply},
    {"wmma", "mma xor|and popc sync [aligned] row col m8n8k128 s32 b1 b1 s32", "****", multiply},
};

}  // namespace

llvm::ArrayRef<Form> fragmentForms() { return kForms; }

}  // namespace cu2cl::ptx
