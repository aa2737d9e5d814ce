// Reading texture objects. Those are the runtime's own, so no GPU runs these instructions.
#include <llvm/ADT/STLExtras.h>

#include <cmath>

#include "ptx/operation.h"

namespace cu2cl::ptx {
namespace {

using ir::Expr;

constexpr unsigned kChannels = 4;

struct Geometry {
  llvm::StringLiteral name;
  int shape;  ///< A `cudaTextureType` without layers.
  unsigned axes;
  bool isLayered = false;
};

constexpr Geometry kGeometries[] = {{"1d", 1, 1},        {"2d", 2, 2},        {"3d", 3, 3},          {"cube", 12, 3},
                                    {"a1d", 1, 1, true}, {"a2d", 2, 2, true}, {"acube", 12, 3, true}};

class Fetch {
 public:
  explicit Fetch(Operation& op)
      : op_(op), geometry_(*llvm::find_if(kGeometries, [&](const Geometry& known) { return op.has(known.name); })) {
    const Operand& place = op.operand(1);
    if (!place.is(Operand::Kind::Address) || place.parts.size() < 2)
      throw Malformed("expected a texture and coordinates");
    const std::size_t operands = op.has("grad") ? 4 : op.has("level") ? 3 : 2;
    if (place.parts.size() > 2 || op.operandCount() != operands || op.operand(0).is(Operand::Kind::Pair))
      throw NotPortable("instruction '" + op.opcode().str() + "' with a sampler, an offset, a depth or a predicate");
    object_ = op.read(place.parts[0], scalar("u64"));
    coordinates_ = op.elements(place.parts[1]);
    texel_ = op.use(op.emit(op.declare(op.variable("texel", op.arrayOf(op.u32(), kChannels))))->variable);
  }

  void sample() {
    const bool isIndexed = !op_.lastType().isReal();
    if (isIndexed && geometry_.name == "1d")
      return finish("cu_tex_fetch",
                    {object_, op_.read(coordinates_.at(0), scalar("s32")), bytes(), size(), op_.integer(kChannels)});
    if (isIndexed) throw NotPortable("instruction 'tex' with integer coordinates in an array");
    std::vector<Expr*> arguments = position();
    arguments.push_back(geometry_.isLayered ? op_.read(coordinates_.at(0), scalar("s32")) : op_.integer(0));
    arguments.insert(arguments.end(), {level(), bytes(), size(), op_.integer(kChannels)});
    finish("cu_tex_sample", arguments);
  }

  void gather() {
    const std::vector<Expr*> point = pointOf(coordinates_);
    const std::size_t channel = llvm::StringRef("rgba").find(op_.choice({"r", "g", "b", "a"}));
    finish("cu_tex_gather", {object_, point[0], point[1], op_.integer(static_cast<int>(channel)), bytes(), size()});
  }

 private:
  Expr* bytes() const { return op_.cast(op_.pointerTo(op_.u8()), op_.firstElement(texel_)); }
  Expr* size() const { return op_.integer(static_cast<int>(texel_->type->size())); }

  /// It has three coordinates.
  std::vector<Expr*> pointOf(llvm::ArrayRef<Operand> given) const {
    if (given.size() < geometry_.axes) throw Malformed("there are too few coordinates");
    std::vector<Expr*> point(3, op_.zero(op_.floatType(32)));
    for (unsigned axis = 0; axis < geometry_.axes; ++axis) point[axis] = op_.read(given[axis], scalar("f32"));
    return point;
  }

  /// The first arguments of the support library's functions.
  std::vector<Expr*> position() const {
    std::vector<Expr*> arguments = {object_, op_.integer(geometry_.shape)};
    llvm::append_range(arguments, pointOf(llvm::ArrayRef(coordinates_).drop_front(geometry_.isLayered ? 1 : 0)));
    return arguments;
  }

  Expr* level() const {
    if (op_.has("level")) return op_.read(op_.operand(2), scalar("f32"));
    if (!op_.has("grad")) return op_.real(op_.floatType(32), -INFINITY);
    std::vector<Expr*> arguments = position();
    for (const std::size_t gradient : {2, 3})
      llvm::append_range(arguments, pointOf(op_.elements(op_.operand(gradient))));
    return op_.pure("cu_tex_level", op_.floatType(32), arguments);
  }

  void finish(llvm::StringRef function, std::vector<Expr*> arguments) {
    op_.perform(function, std::move(arguments));
    for (const auto [channel, held] : llvm::enumerate(op_.elements(op_.operand(0), kChannels)))
      op_.write(held, op_.index(texel_, op_.integer(static_cast<int>(channel))));
  }

  Operation& op_;
  const Geometry& geometry_;
  Expr* object_ = nullptr;
  std::vector<Operand> coordinates_;
  Expr* texel_ = nullptr;
};

void sample(Operation& op) { Fetch(op).sample(); }
void gather(Operation& op) { Fetch(op).gather(); }

constexpr Form kForms[] = {
    {"tex", "[base|level|grad] 1d|2d|3d|cube|a1d|a2d|acube v4 u32|s32|f32 s32|f32", "**?****", sample, "", kNoGpu},
    {"tld4", "r|g|b|a 2d v4 u32|s32|f32 f32", "**?**", gather, "", kNoGpu},
};

}  // namespace

llvm::ArrayRef<Form> textureForms() { return kForms; }

}  // namespace cu2cl::ptx
