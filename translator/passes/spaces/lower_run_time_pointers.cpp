#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <map>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"
#include "passes/spaces/pointer_conversions.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool isRunTime(const Expr* pointer) { return pointer->type->isPointer() && pointer->type->space == Space::Any; }

bool isBehindRunTimePointer(const Expr& place) {
  const Expr& root = rootOf(place);
  return isIndirect(root) && isRunTime(root.operands[0]);
}

/// The object whose address a helper is given. A member's own address would not show that it lies in a union, or in a
/// record that is packed or punned, and the driver would then assume too much of its type and alignment.
Expr* anchorOf(Expr* place) {
  Expr* anchor = place;
  for (Expr* part = place; isPart(*part); part = part->operands[0]) {
    const Record* owner = part->operands[0]->type->record;
    if (owner != nullptr && (owner->isUnion || owner->isPacked || owner->mayAlias)) anchor = part->operands[0];
  }
  return anchor;
}

/// What tells the helpers for different types apart.
std::string suffixFor(const Type& type) {
  if (type.isRecord()) return '_' + type.record->name;
  if (type.isPointer()) return "_pointer";
  return type.isVoid() ? "" : '_' + scalarName(type);
}

class Lowering {
 public:
  explicit Lowering(Module& module) : build_(module) {}

  void lower(Function& function) {
    rewriteStmts(function.body, [&](Stmt& stmt, Block& out) {
      stmt.is(Stmt::Kind::Asm) ? lowerOutputs(stmt, out) : out.push_back(&stmt);
    });
    forEachStmt(function.body, [&](Stmt& stmt) { forEachRoot(stmt, [&](Expr*& root) { lowerValue(root); }); });
  }

 private:
  /// Does one operation on its arguments, once their spaces are known.
  using Operation = llvm::function_ref<Expr*(std::vector<Expr*>)>;
  /// Members, and null for each subscript.
  using Path = std::vector<const Field*>;

  /// Assembly writes a variable, which is then stored.
  void lowerOutputs(Stmt& stmt, Block& out) const {
    Block stores;
    for (unsigned i = 0; i < stmt.assembly->outputs; ++i) {
      Expr*& output = stmt.operands[i];
      if (!isBehindRunTimePointer(*output)) continue;
      Variable* result = build_.variable("result", output->type);
      out.push_back(
          build_.declare(result, stmt.assembly->constraints[i].starts_with('+') ? build_.clone(output) : nullptr));
      stores.push_back(build_.store(std::exchange(output, build_.use(result)), build_.use(result)));
    }
    out.push_back(&stmt);
    llvm::append_range(out, stores);
  }

  void lowerWithin(Expr* expr) {
    const bool takesPlace = isPart(*expr) || isWrite(*expr) || expr->is(Kind::AddressOf);
    for (Expr*& operand : expr->operands) {
      const bool isFirst = &operand == expr->operands.data();
      if (takesPlace && isFirst && isPlace(*operand)) {
        lowerWithin(operand);
      } else {
        lowerValue(operand);
      }
    }
  }

  void lowerValue(Expr*& expr) {
    lowerWithin(expr);
    if (isBehindRunTimePointer(*expr)) {
      expr = outlineAccess("load", *expr, expr);
    } else if (isWrite(*expr) && isBehindRunTimePointer(*expr->operands[0])) {
      expr = outlineAccess(expr->op == Op::None ? "store" : "update", *expr, expr->operands[0]);
    } else if (expr->is(Kind::Call) && expr->callee->isPrimitive() && llvm::any_of(expr->operands, isRunTime)) {
      expr = outline(llvm::StringRef(expr->callee->name).ltrim('_').str(), *expr, {}, expr->operands,
                     [&](std::vector<Expr*> operands) { return withOperands(*expr, std::move(operands)); });
    }
  }

  Expr* withOperands(const Expr& original, std::vector<Expr*> operands) const {
    Expr* copy = build_.module().add(original);
    copy->operands = std::move(operands);
    return copy;
  }

  /// The helper takes the anchor's address, the subscripts from there to the place, and what is assigned.
  Expr* outlineAccess(const std::string& name, const Expr& access, Expr* place) {
    Expr* anchor = anchorOf(place);
    Path path;
    std::vector<Expr*> arguments;
    for (; place != anchor; place = place->operands[0]) {
      path.insert(path.begin(), place->field);
      if (place->is(Kind::Index)) arguments.insert(arguments.begin(), place->operands[1]);
    }
    arguments.insert(arguments.begin(), build_.addressOf(anchor));
    if (access.is(Kind::Assign)) arguments.push_back(access.operands[1]);
    return outline(name, access, path, arguments, [&](std::vector<Expr*> operands) {
      auto next = operands.begin();
      Expr* known = build_.deref(*next++);
      for (const Field* field : path)
        known = field != nullptr ? build_.member(known, *field) : build_.index(known, *next++);
      if (!isWrite(access)) return known;
      return withOperands(access, access.is(Kind::Assign) ? std::vector{known, *next} : std::vector{known});
    });
  }

  Expr* outline(const std::string& name, const Expr& original, const Path& path, const std::vector<Expr*>& arguments,
                Operation operation) {
    std::vector<const Type*> types = {original.type};
    for (const Expr* argument : arguments) types.push_back(argument->type);
    Function*& helper = helpers_[{name, original.op, path, types}];
    if (helper == nullptr) {
      helper = build_.function(name + suffixFor(*original.type) + "_in_any_space", original.type, {});
      std::vector<Expr*> operands;
      operands.reserve(arguments.size());
      for (const Expr* argument : arguments) {
        operands.push_back(build_.use(helper->parameters.emplace_back(
            build_.variable(isRunTime(argument) ? "pointer" : "value", argument->type))));
      }
      const bool mayBePrivate = !original.is(Kind::Call) || original.callee->primitive != Primitive::Atomic;
      // Primitives have an overload for each named space, and none for the generic one.
      if (!original.is(Kind::Call)) helper->body = {genericAccess(operands, operation)};
      llvm::append_range(helper->body, dispatch(operands, mayBePrivate, operation));
    }
    return build_.call(helper, arguments);
  }

  Stmt* genericAccess(const std::vector<Expr*>& operands, Operation operation) const {
    std::vector<Expr*> copies;
    for (const Expr* operand : operands) copies.push_back(build_.clone(operand));
    copies[0] = toSpace(build_, copies[0], Space::Generic);
    return build_.branch(build_.callPrimitive("cu_has_generic_space", Primitive::Pure, build_.boolType(), {}),
                         build_.returning(operation(copies)));
  }

  Block dispatch(const std::vector<Expr*>& operands, bool mayBePrivate, Operation operation) const {
    const auto pointer = llvm::find_if(operands, isRunTime);
    if (pointer == operands.end()) {
      std::vector<Expr*> copies;
      copies.reserve(operands.size());
      for (const Expr* operand : operands) copies.push_back(build_.clone(operand));
      return build_.returning(operation(copies));
    }
    auto in = [&](Space space) {
      std::vector<Expr*> known = operands;
      known[pointer - operands.begin()] = toSpace(build_, *pointer, space);
      return dispatch(known, mayBePrivate, operation);
    };
    auto branch = [&](const char* test, Space space) {
      return build_.branch(build_.callPrimitive(test, Primitive::Pure, build_.boolType(),
                                                {taggedAddress(build_, build_.clone(*pointer))}),
                           in(space));
    };
    Block body = {branch("cu_is_shared", Space::Shared)};
    if (mayBePrivate) body.push_back(branch("cu_is_private", Space::Private));
    llvm::append_range(body, in(Space::Global));
    return body;
  }

  Builder build_;
  std::map<std::tuple<std::string, Op, Path, std::vector<const Type*>>, Function*> helpers_;
};

}  // namespace

void lowerRunTimePointers(Module& module) {
  Lowering lowering(module);
  for (Function* function : functionsOf(module)) lowering.lower(*function);
}

}  // namespace cu2cl::passes
