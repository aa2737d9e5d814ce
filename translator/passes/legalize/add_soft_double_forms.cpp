#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include <bit>
#include <cmath>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// Drivers refuse more than 256 brackets within each other, and a long sum becomes calls within calls.
constexpr unsigned kDeepestCalls = 32;

struct Operator {
  Op op;
  const char* onDoubles;
  const char* onFloats = nullptr;  ///< Rounding to `double` and then to `float` gives the same.
};

constexpr Operator kOperators[] = {
    {Op::Add, "cu_dadd_rn", "cu_fadd_rn"},
    {Op::Subtract, "cu_dsub_rn", "cu_fsub_rn"},
    {Op::Multiply, "cu_dmul_rn", "cu_fmul_rn"},
    {Op::Divide, "cu_ddiv_rn", "cu_fdiv_rn"},
    {Op::Negate, "cu_negate"},
    {Op::Equal, "isequal"},
    {Op::NotEqual, "isnotequal"},
    {Op::Less, "isless"},
    {Op::LessEqual, "islessequal"},
    {Op::Greater, "isgreater"},
    {Op::GreaterEqual, "isgreaterequal"},
};

bool isDouble(const Expr* expr) { return expr->type->isFloat() && expr->type->bits == 64; }
bool involvesDouble(const Expr& expr) { return isDouble(&expr) || llvm::any_of(expr.operands, isDouble); }

/// Null unless the expression is one of those operators on doubles.
const Operator* operatorOf(const Expr& expr) {
  if ((!expr.is(Kind::Binary) && !expr.is(Kind::Unary)) || !isDouble(expr.operands[0])) return nullptr;
  const Operator* found = std::ranges::find(kOperators, expr.op, &Operator::op);
  return found != std::end(kOperators) ? found : nullptr;
}

/// Whether a `float` holds the value, and no device would flush it.
bool fitsFloat(const Expr* expr) {
  const Expr& source = expr->is(Kind::Cast) ? *expr->operands[0] : *expr;
  if (!source.is(Kind::Literal)) return source.type->size() <= (source.type->isFloat() ? 4 : 2);
  const double value = source.type->isFloat() ? source.real : static_cast<double>(source.integer);
  const auto narrow = static_cast<float>(value);
  return narrow == value && std::fpclassify(narrow) != FP_SUBNORMAL;
}

/// Rewrites one function, so that doubles are only ever copied, or given to primitives.
class Softener {
 public:
  Softener(Module& module, Function& function) : build_(module), function_(function) {}

  void run() {
    forEachExpr(function_.body, [&](Expr*& expr) { spellOutUpdate(expr); });
    forEachExpr(function_.body, [&](Expr*& expr) { narrowToFloat(expr); });
    if (build_.module().contracts) forEachExpr(function_.body, [&](Expr*& expr) { contract(expr); });
    forEachExpr(function_.body, [&](Expr*& expr) {
      if (involvesDouble(*expr)) expr = softened(expr);
    });
    function_.body.insert(function_.body.begin(), declarations_.begin(), declarations_.end());
  }

 private:
  const Type* doubleType() const { return build_.floatType(64); }
  const Type* floatType() const { return build_.floatType(32); }

  Expr* call(const std::string& name, const Type* result, std::vector<Expr*> arguments) const {
    return build_.callPrimitive(name, Primitive::Pure, result, std::move(arguments));
  }

  /// Adds to `steps` the assignment of a new variable, and returns a use of that.
  Expr* keep(Expr* value, std::vector<Expr*>& steps) {
    Variable* kept = declarations_.emplace_back(build_.declare(build_.variable("kept", value->type)))->variable;
    steps.push_back(build_.assign(build_.use(kept), value));
    return build_.use(kept);
  }

  Expr* inSequence(llvm::ArrayRef<Expr*> steps) const {
    Expr* sequence = steps.front();
    for (Expr* step : steps.drop_front()) sequence = build_.binary(Op::Comma, sequence, step);
    return sequence;
  }

  /// `x += y` and `x++` become plain assignments.
  void spellOutUpdate(Expr*& expr) {
    if (!isWrite(*expr) || expr->op == Op::None || !involvesDouble(*expr)) return;
    std::vector<Expr*> steps;
    Expr* place = expr->operands[0];
    Expr* operand = isStep(expr->op) ? build_.real(doubleType(), 1) : expr->operands[1];
    if (hasEffects(*operand)) operand = keep(operand, steps);
    if (hasEffects(*place)) place = build_.deref(keep(build_.addressOf(place), steps));
    const bool givesOldValue = expr->op == Op::PostIncrement || expr->op == Op::PostDecrement;
    Expr* old = givesOldValue ? keep(build_.clone(place), steps) : build_.clone(place);
    Op op = expr->op;
    if (isStep(op)) op = op == Op::PreIncrement || op == Op::PostIncrement ? Op::Add : Op::Subtract;
    Expr* result = build_.binary(op, build_.convert(doubleType(), old), build_.convert(doubleType(), operand));
    steps.push_back(build_.assign(place, build_.convert(place->type, result)));
    if (givesOldValue) steps.push_back(build_.clone(old));
    expr = inSequence(steps);
  }

  Expr* asFloat(Expr* operand) const {
    Expr* source = operand->is(Kind::Cast) ? operand->operands[0] : operand;
    return isDouble(source) ? build_.real(floatType(), source->real) : build_.convert(floatType(), source);
  }

  /// As in `a[i] = 0.5 * a[i]`, and in `x > 0.0`.
  void narrowToFloat(Expr*& expr) const {
    const bool rounds = expr->is(Kind::Cast) && expr->type == floatType();
    const Expr& operation = rounds ? *expr->operands[0] : *expr;
    const Operator* row = operatorOf(operation);
    if (row == nullptr || !llvm::all_of(operation.operands, fitsFloat)) return;
    const std::vector<Expr*>& operands = operation.operands;
    if (rounds && row->onFloats != nullptr) {
      expr = call(row->onFloats, floatType(), {asFloat(operands[0]), asFloat(operands[1])});
    } else if (isComparison(expr->op)) {
      expr = build_.binary(expr->op, asFloat(operands[0]), asFloat(operands[1]));
    }
  }

  /// nvcc fuses these too, and one operation takes half the time of two.
  void contract(Expr*& expr) const {
    if (!isDouble(expr) || !(expr->is(Kind::Binary, Op::Add) || expr->is(Kind::Binary, Op::Subtract))) return;
    const auto signedAsRight = [&](Expr* term) { return expr->op == Op::Add ? term : build_.unary(Op::Negate, term); };
    Expr* left = expr->operands[0];
    Expr* right = expr->operands[1];
    if (left->is(Kind::Binary, Op::Multiply)) {
      expr = call("fma", doubleType(), {left->operands[0], left->operands[1], signedAsRight(right)});
    } else if (right->is(Kind::Binary, Op::Multiply)) {
      expr = call("cu_add_product", doubleType(), {left, signedAsRight(right->operands[0]), right->operands[1]});
    }
  }

  Expr* softened(Expr* expr) {
    if (expr->is(Kind::Literal)) return constant(expr->real);
    if (expr->is(Kind::Call) && expr->callee->isPrimitive()) return inSoftware(expr);
    if (expr->is(Kind::Cast) && !expr->type->isVoid()) return converted(expr->type, expr->operands[0]);
    const Operator* row = operatorOf(*expr);
    return row != nullptr ? inSoftware(call(row->onDoubles, expr->type, expr->operands)) : expr;
  }

  Expr* constant(double value) {
    Expr* bits = build_.integer(build_.u64(), std::bit_cast<std::int64_t>(value));
    bits->isHex = true;
    return inSoftware(call("as_double", doubleType(), {bits}));
  }

  Expr* converted(const Type* type, Expr* operand) {
    if (type == operand->type) return operand;
    if (type->isBool()) return inSoftware(call("isnotequal", type, {operand, constant(0)}));
    if (type == floatType()) return inSoftware(call("convert_float", type, {operand}));
    if (type->isInt()) {
      const char* name = type->isSigned ? "cu_to_long" : "cu_to_ulong";
      return build_.convert(type, inSoftware(call(name, build_.intType(64, type->isSigned), {operand})));
    }
    if (!operand->type->isFloat()) operand = build_.convert(build_.intType(64, operand->type->isSigned), operand);
    return inSoftware(call("convert_double", type, {operand}));
  }

  /// The library takes a double as a `ulong`, so the name must tell the two apart.
  Expr* inSoftware(Expr* primitiveCall) {
    const Function& original = *primitiveCall->callee;
    const char* suffix = llvm::any_of(primitiveCall->operands, isDouble) ? "_soft" : "_to_soft";
    primitiveCall->callee = build_.module().primitive(original.name + suffix, original.primitive, original.result);
    primitiveCall->callee->row = original.row;
    return flattened(primitiveCall);
  }

  /// Turns `f(g(h(x)))` into `kept = h(x), f(g(kept))` where that grows too deep.
  Expr* flattened(Expr* outer) {
    Expr*& first = outer->operands.front();
    std::vector<Expr*> steps;
    if (first->is(Kind::Binary, Op::Comma)) {
      steps.push_back(first->operands[0]);
      first = first->operands[1];
    }
    if (depths_.lookup(first) == kDeepestCalls) first = keep(first, steps);
    const unsigned depth = depths_.lookup(first) + 1;
    depths_[outer] = depth;
    steps.push_back(outer);
    return inSequence(steps);
  }

  Builder build_;
  Function& function_;
  Block declarations_;
  llvm::DenseMap<const Expr*, unsigned> depths_;
};

}  // namespace

void addSoftDoubleForms(Module& module) {
  if (!module.forms.softDouble) return;
  const FunctionSet withDoubles = functionsReaching(module, [](const Expr& expr) { return isDouble(&expr); });
  std::vector<Function*> forms;
  for (Function* kernel : module.kernels) {
    for (Function* form : {kernel, kernel->scheduledForm, kernel->subGroupForm}) {
      if (withDoubles.contains(form)) forms.push_back(form);
    }
  }
  llvm::DenseMap<const Function*, Function*> copies;
  for (const Function* function : reachableFrom(forms)) {
    if (!withDoubles.contains(function)) continue;
    Function* copy = copies[function] = Cloner(module).clone(*function);
    copy->name += "_soft";
    copy->remarks = {};
    forEachStmt(copy->body, [](Stmt& stmt) { stmt.remarks = {}; });
    forEachExpr(copy->body, [&](Expr* expr) {
      if (Function* callee = copies.lookup(expr->callee)) expr->callee = callee;
    });
    Softener(module, *copy).run();
  }
  for (Function* form : forms) form->softDoubleForm = copies[form];
}

}  // namespace cu2cl::passes
