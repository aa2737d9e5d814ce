#include "opencl/naming.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <bit>
#include <map>

#include "ir/walk.h"
#include "opencl/reserved_names.h"

namespace cu2cl::opencl {
namespace {

using namespace ir;

/// One of C's name spaces, inside another.
class Scope {
 public:
  explicit Scope(const Scope* outer, bool holdsFunctions = false) : outer_(outer), holdsFunctions_(holdsFunctions) {}

  void reserve(llvm::StringRef name) { taken_.insert(name); }

  void claim(std::string& name) {
    if (isReserved(name)) name = isReserved(name + "_") ? "my_" + name : name + "_";
    const std::string stem = name.ends_with('_') ? name : name + "_";
    unsigned& repeats = counts_[name];
    while (isTaken(name)) {
      ++repeats;
      name = stem + std::to_string(repeats + 1);
    }
    reserve(name);
  }

 private:
  bool isReserved(llvm::StringRef name) const {
    return isKeyword(name) || (holdsFunctions_ && isBuiltinFunction(name));
  }
  bool isTaken(llvm::StringRef name) const {
    return taken_.contains(name) || (outer_ != nullptr && outer_->isTaken(name));
  }

  const Scope* outer_;
  bool holdsFunctions_;
  llvm::StringSet<> taken_;
  llvm::StringMap<unsigned> counts_;
};

class Namer {
 public:
  void run(Module& module) {
    const std::vector<Function*> functions = functionsOf(module);
    for (Function* kernel : module.kernels) globals_.claim(kernel->name);
    for (Function* function : functions) {
      if (!llvm::is_contained(module.kernels, function)) globals_.claim(function->name);
      collect(*function);
    }
    for (Record* record : records_) globals_.claim(record->name);
    nameMacros(module);
    for (const Function* function : functions) nameConstants(*function);
    for (Record* record : records_) {
      Scope fields(&macros_);
      for (Field& field : record->fields) fields.claim(field.name);
    }
    for (const Function* function : functions) nameLocals(*function);
  }

 private:
  void collect(const Type* type) {
    while (type->element != nullptr) type = type->element;
    if (!type->isRecord() || type->record->isLibrary || !records_.insert(type->record)) return;
    for (const Field& field : type->record->fields) collect(field.type);
  }

  void collect(const Function& function) {
    collect(function.result);
    for (const Variable* parameter : function.parameters) collect(parameter->type);
    forEachExpr(function.body, [&](Expr* expr) { collect(expr->type); });
    forEachStmt(function.body, [&](const Stmt& stmt) {
      if (stmt.variable != nullptr) collect(stmt.variable->type);
    });
  }

  /// They take arguments, so a variable may have the same name.
  void nameMacros(Module& module) {
    llvm::StringMap<std::string> names;
    for (MacroUse& use : llvm::make_second_range(module.macroUses)) {
      const auto [entry, isNew] = names.try_emplace(use.name, use.name);
      if (isNew) globals_.claim(entry->second);
      use.name = entry->second;
    }
  }

  /// Constants become macros, so nothing else may have their names. One macro can have had several values.
  void nameConstants(const Function& function) {
    auto name = [&](Expr* literal) {
      if (!literal->is(Expr::Kind::Literal) || literal->text.empty() || !named_.insert(literal).second) return;
      const auto [entry, isNew] = constants_.try_emplace(
          {literal->text, literal->type, literal->integer, std::bit_cast<std::uint64_t>(literal->real)}, literal->text);
      if (isNew) globals_.claim(entry->second);
      macros_.reserve(literal->text = entry->second);
    };
    forEachExpr(function.body, name);
    forEachStmt(function.body, [&](const Stmt& stmt) {
      if (stmt.variable == nullptr) return;
      for (Expr*& extent : stmt.variable->extents) forEachExpr(extent, name);
    });
  }

  /// A local may hide a function or a record that its own function does not use.
  void nameLocals(const Function& function) {
    Scope locals(&macros_);
    auto reserveType = [&](const Type* type) {
      while (type->element != nullptr) type = type->element;
      if (type->isRecord()) locals.reserve(type->record->name);
    };
    Scope labels(&macros_);
    for (const Variable* parameter : function.parameters) reserveType(parameter->type);
    forEachExpr(function.body, [&](Expr* expr) {
      reserveType(expr->type);
      if (expr->callee != nullptr) locals.reserve(expr->callee->name);
    });
    forEachStmt(function.body, [&](const Stmt& stmt) {
      if (stmt.variable != nullptr) reserveType(stmt.variable->type);
      if (stmt.is(Stmt::Kind::Label)) labels.claim(stmt.label->name);
    });
    for (Variable* parameter : function.parameters) locals.claim(parameter->name);
    nameVariables(function.body, locals);
  }

  static void nameVariables(const Block& block, Scope& scope) {
    for (const Stmt* stmt : block) {
      if (stmt->variable != nullptr) scope.claim(stmt->variable->name);
      Scope header(&scope);
      nameVariables(stmt->setup, header);
      for (const Block* child : {&stmt->body, &stmt->otherwise}) {
        Scope inner(&header);
        nameVariables(*child, inner);
      }
    }
  }

  Scope macros_{nullptr};
  Scope globals_{nullptr, true};
  llvm::SetVector<Record*> records_;
  llvm::DenseSet<const Expr*> named_;
  std::map<std::tuple<std::string, const Type*, std::int64_t, std::uint64_t>, std::string> constants_;
};

}  // namespace

void chooseNames(Module& module) { Namer().run(module); }

}  // namespace cu2cl::opencl
