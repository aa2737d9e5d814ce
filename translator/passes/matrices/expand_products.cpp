#include "passes/matrices/expand_products.h"

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::passes {

using namespace ir;

void expandProducts(const Builder& build, Block& body) {
  // The arguments that all products start with; see products.cl.
  enum : std::uint8_t { kSums, kWords, kLane, kRows, kLength };
  constexpr int kLanesOfLine = 4;

  rewriteStmts(body, [&](Stmt& stmt, Block& out) {
    Expr* product = hoistedCall(stmt);
    if (product == nullptr || !calls(*product, Role::Product)) return out.push_back(&stmt);
    std::vector<Expr*>& arguments = product->operands;
    const auto word = [&](std::int64_t value) { return build.integer(build.u32(), value); };
    const std::int64_t count = (uncast(*arguments[kRows]).integer + 2) * uncast(*arguments[kLength]).integer;
    Variable* gathered = build.variable("gathered", build.arrayOf(build.u32(), count));
    Variable* index = build.variable("i", build.u32());

    Expr* own = build.index(arguments[kWords], build.binary(Op::Divide, build.use(index), word(kLanesOfLine)));
    Expr* source = build.callPrimitive("cu_mma_source", Primitive::Pure, build.u32(),
                                       {build.clone(arguments[kLane]), build.use(index), build.clone(arguments[kRows]),
                                        build.clone(arguments[kLength])});
    Expr* shuffled =
        build.callPrimitive("cu_shfl", Primitive::Warp, build.u32(), {word(UINT32_MAX), own, source, word(32)});
    Stmt* loop = build.stmt(Stmt::Kind::For, build.binary(Op::Less, build.use(index), word(count)),
                            {build.store(build.index(build.use(gathered), build.use(index)), shuffled)});
    loop->setup = {build.declare(index, word(0))};
    loop->step = build.unary(Op::PreIncrement, build.use(index));
    loop->location = stmt.location;

    arguments[kWords] = build.firstElement(build.use(gathered));
    product->callee = build.module().primitive(product->callee->name + "_gathered", Primitive::Effect, product->type);
    out.insert(out.end(), {build.declare(gathered), loop, &stmt});
  });
}

void multiplyByWarps(const Builder& build, const Block& body) {
  constexpr std::string_view kPrefix = "cu_";
  forEachExpr(body, [&](Expr* expr) {
    if (!calls(*expr, Role::Product)) return;
    const std::string name = "cu_fragment_" + expr->callee->name.substr(kPrefix.size());
    expr->callee = build.module().primitive(name, Primitive::Effect, expr->type);
  });
}

}  // namespace cu2cl::passes
