#include "passes/matrices/matrix_operations.h"

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

/// The arguments that all of them start with; see products.cl and matrix_rows.cl.
enum : std::uint8_t { kResults, kOffered, kLane, kFirstOfShape, kSecondOfShape };

struct Gathering {
  const char* source;  ///< Names the lane that has the `i`th word, given the operation's shape.
  std::int64_t words;
  std::int64_t lanesForEach;  ///< From how many lanes each of the offered words is taken.
};

bool isMatrixOperation(const Expr& expr) { return calls(expr, Role::Product) || calls(expr, Role::MatrixRows); }

Gathering gatheringFor(const Expr& call) {
  const std::int64_t first = uncast(*call.operands[kFirstOfShape]).integer;
  const std::int64_t second = uncast(*call.operands[kSecondOfShape]).integer;
  if (calls(call, Role::Product)) return {"cu_mma_source", (first + 2) * second, 4};
  return {"cu_matrix_row_source", first * second, first * second};
}

}  // namespace

void expandMatrixOperations(const Builder& build, Block& body) {
  rewriteStmts(body, [&](Stmt& stmt, Block& out) {
    Expr* call = hoistedCall(stmt);
    if (call == nullptr || !isMatrixOperation(*call)) return out.push_back(&stmt);
    std::vector<Expr*>& arguments = call->operands;
    const Gathering gathering = gatheringFor(*call);
    const auto word = [&](std::int64_t value) { return build.integer(build.u32(), value); };
    Variable* gathered = build.variable("gathered", build.arrayOf(build.u32(), gathering.words));
    Variable* index = build.variable("i", build.u32());

    Expr* own =
        build.index(arguments[kOffered], build.binary(Op::Divide, build.use(index), word(gathering.lanesForEach)));
    Expr* source = build.callPrimitive(gathering.source, Primitive::Pure, build.u32(),
                                       {build.clone(arguments[kLane]), build.use(index),
                                        build.clone(arguments[kFirstOfShape]), build.clone(arguments[kSecondOfShape])});
    Expr* shuffled =
        build.callPrimitive("cu_shfl", Primitive::Warp, build.u32(), {word(UINT32_MAX), own, source, word(32)});
    Stmt* loop = build.stmt(Stmt::Kind::For, build.binary(Op::Less, build.use(index), word(gathering.words)),
                            {build.store(build.index(build.use(gathered), build.use(index)), shuffled)});
    loop->setup = {build.declare(index, word(0))};
    loop->step = build.unary(Op::PreIncrement, build.use(index));
    loop->location = stmt.location;

    arguments[kOffered] = build.firstElement(build.use(gathered));
    call->callee = build.module().primitive(call->callee->name + "_gathered", Primitive::Effect, call->type);
    out.insert(out.end(), {build.declare(gathered), loop, &stmt});
  });
}

void widenMatrixOperations(const Builder& build, const Block& body) {
  constexpr std::string_view kPrefix = "cu_";
  forEachExpr(body, [&](Expr* expr) {
    if (!isMatrixOperation(*expr)) return;
    const std::string name = "cu_fragment_" + expr->callee->name.substr(kPrefix.size());
    expr->callee = build.module().primitive(name, Primitive::Effect, expr->type);
  });
}

}  // namespace cu2cl::passes
