#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// Less would keep the driver from using 16-byte loads and stores on an array.
constexpr std::uint64_t kSharedAlignment = 16;
/// Asynchronous copies are slower into a tile that starts within a line of shared memory.
constexpr std::uint64_t kSharedLine = 128;
constexpr std::uint64_t kLeastTile = 4096;

/// Beside dynamic shared memory, which may take all that is left, there is no room for padding.
std::uint64_t alignmentOfShared(const Variable& variable, bool mayPad) {
  const bool isTile = mayPad && variable.type->size() >= kLeastTile;
  return std::max({variable.alignment, variable.type->alignment(), isTile ? kSharedLine : kSharedAlignment});
}

class Rewriter {
 public:
  explicit Rewriter(Module& module) : build_(module) {}

  /// Callees must come first.
  void rewrite(Function& function) {
    handles_.clear();
    llvm::SetVector<Variable*> used;
    forEachExpr(function.body, [&](Expr* expr) {
      if (expr->is(Kind::Variable) && expr->variable->storage != Storage::Private) used.insert(expr->variable);
      if (expr->is(Kind::Call)) used.set_union(needs_.lookup(expr->callee));
    });
    function.isKernel ? defineInKernel(function, used.getArrayRef()) : takeAsParameters(function, used.getArrayRef());
    rewriteStmts(function.body, [&](Stmt& stmt, Block& out) {
      if (!stmt.is(Stmt::Kind::Declare) || stmt.variable->storage == Storage::Private || isDefined(stmt.variable))
        out.push_back(&stmt);
    });
    forEachExpr(function.body, [&](Expr*& expr) { redirect(expr); });
  }

 private:
  bool isDefined(const Variable* variable) const {
    return llvm::any_of(handles_, [&](const auto& entry) { return entry.second == variable; });
  }

  /// An array is handed on by its first element, so that `tile[i]` still reads the same.
  Variable* pointerFor(const Variable& variable) const {
    const bool isReadOnly = variable.storage == Storage::ReadOnly;
    Variable* pointer = build_.variable(
        variable.name,
        build_.module().intern({.kind = Type::Kind::Pointer,
                                .element = variable.type->isArray() ? variable.type->element : variable.type,
                                .space = spaceOf(variable.storage),
                                .toConst = isReadOnly,
                                .toVolatile = variable.isVolatile}));
    pointer->isRestrict = isReadOnly;
    return pointer;
  }

  void takeAsParameters(Function& function, llvm::ArrayRef<Variable*> used) {
    for (Variable* variable : used) handles_[variable] = function.parameters.emplace_back(pointerFor(*variable));
    needs_[&function] = used.vec();
  }

  void defineInKernel(Function& kernel, llvm::ArrayRef<Variable*> used) {
    Variable* dynamicShared = nullptr;
    auto addParameter = [&](Variable* parameter, const Variable* standsFor) {
      parameter->standsFor = standsFor;
      return kernel.parameters.emplace_back(parameter);
    };
    const bool mayPad =
        llvm::none_of(used, [](const Variable* variable) { return variable->storage == Storage::DynamicShared; });
    Block prologue;
    for (Variable* variable : used) {
      if (spaceOf(variable->storage) == Space::Global) {
        handles_[variable] = addParameter(pointerFor(*variable), variable);
        continue;
      }
      const auto written = llvm::find_if(kernel.body, [&](const Stmt* stmt) { return stmt->variable == variable; });
      Stmt* declaration = written != kernel.body.end() ? *written : prologue.emplace_back(build_.declare(variable));
      if (variable->storage == Storage::Shared) {
        declaration->variable = build_.module().add(*variable);
        if (!variable->type->isScalar()) declaration->variable->alignment = alignmentOfShared(*variable, mayPad);
      } else {
        if (dynamicShared == nullptr) {
          const Type* aligned = build_.pointerTo(build_.module().libraryType("uint4"), Space::Shared);
          dynamicShared = addParameter(build_.variable("dynamic_shared", aligned), variable);
        }
        declaration->variable = pointerFor(*variable);
        declaration->value = build_.cast(declaration->variable->type, build_.use(dynamicShared));
      }
      handles_[variable] = declaration->variable;
      if (written != kernel.body.end() && isUsedBefore(kernel.body, declaration, variable)) {
        prologue.push_back(declaration);
        kernel.body.erase(written);
      }
    }
    kernel.body.insert(kernel.body.begin(), prologue.begin(), prologue.end());
  }

  /// A lambda's body may be called before the kernel comes to the declaration that it uses.
  bool isUsedBefore(const Block& body, const Stmt* declaration, const Variable* variable) const {
    bool isUsed = false;
    forEachExpr(Block(body.begin(), llvm::find(body, declaration)), [&](Expr* expr) {
      isUsed |= expr->is(Kind::Call) && llvm::is_contained(needs_.lookup(expr->callee), variable);
    });
    return isUsed;
  }

  Expr* pointerTo(const Variable* variable) const {
    Expr* handle = build_.use(handles_.lookup(variable));
    if (handle->variable->storage == Storage::Private) return handle;
    return handle->type->isArray() ? build_.firstElement(handle) : build_.addressOf(handle);
  }

  void redirect(Expr*& expr) {
    if (expr->is(Kind::Variable) && handles_.contains(expr->variable)) {
      Expr* handle = build_.use(handles_.lookup(expr->variable));
      if (handle->variable->storage != Storage::Private) {
        expr = handle;
      } else {
        expr = build_.deref(build_.convert(build_.withElement(handle->type, expr->type), handle));
        if (expr->type->isArray()) arrays_[expr] = handle;
      }
    } else if (expr->is(Kind::Index) && arrays_.contains(expr->operands[0])) {
      expr->operands[0] = arrays_[expr->operands[0]];
    } else if (expr->is(Kind::AddressOf)) {
      Expr* place = expr->operands[0];
      const bool isFirst = place->is(Kind::Index) && isIndirect(*place) && isZero(*place->operands[1]);
      expr = isFirst ? place->operands[0] : build_.addressOf(place);
    } else if (expr->is(Kind::Call)) {
      for (const Variable* variable : needs_.lookup(expr->callee)) expr->operands.push_back(pointerTo(variable));
    }
  }

  Builder build_;
  llvm::DenseMap<const Function*, std::vector<Variable*>> needs_;
  /// In the function at hand: the pointer to each variable, or a kernel's own copy of a shared one.
  llvm::DenseMap<const Variable*, Variable*> handles_;
  llvm::DenseMap<const Expr*, Expr*> arrays_;
};

}  // namespace

void passModuleVariables(Module& module) {
  Rewriter rewriter(module);
  for (Function* function : functionsOf(module)) rewriter.rewrite(*function);
}

}  // namespace cu2cl::passes
