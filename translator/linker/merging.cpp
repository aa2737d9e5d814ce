#include "linker/merging.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numeric>

#include "ir/walk.h"

namespace cu2cl::linker {
namespace {

using namespace ir;

template <class Entity>
void replace(Entity*& entity, const llvm::DenseMap<const Entity*, Entity*>& replacements) {
  while (Entity* next = replacements.lookup(entity)) entity = next;
}

class Redirector {
 public:
  explicit Redirector(Replacements& replacements) : replacements_(replacements) {}

  /// Callees come first, so that a function is compared once its calls are final.
  void redirect(Function*& function) {
    replace(function, replacements_.functions);
    if (function->isPrimitive() || !seen_.insert(function).second) return;
    Fingerprint fingerprint{.symbol = function->symbol};
    forEachStmt(function->body, [&](Stmt& stmt) {
      if (stmt.variable != nullptr) replace(stmt.variable, replacements_.variables);
    });
    forEachExpr(function->body, [&](Expr* expr) {
      if (expr->callee != nullptr) {
        redirect(expr->callee);
        fingerprint.uses.push_back(expr->callee);
      } else if (expr->variable != nullptr && expr->variable->storage != Storage::Private) {
        replace(expr->variable, replacements_.variables);
        fingerprint.uses.push_back(expr->variable);
      }
    });
    // A function without a body may be one that could not be lowered.
    if (function->symbol.empty() || function->body.empty()) return;
    fingerprint.text = toText(*function);
    fingerprint.types.push_back(function->result);
    for (const Variable* parameter : function->parameters) fingerprint.types.push_back(parameter->type);
    const auto [first, isNew] = distinct_.try_emplace(std::move(fingerprint), function);
    if (!isNew) function = replacements_.functions[function] = first->second;
  }

 private:
  struct Fingerprint {
    std::string symbol;
    std::string text;
    std::vector<const void*> uses;
    std::vector<const Type*> types;

    auto operator<=>(const Fingerprint&) const = default;
  };

  Replacements& replacements_;
  FunctionSet seen_;
  std::map<Fingerprint, Function*> distinct_;
};

}  // namespace

bool hasData(const Variable& variable) {
  return variable.storage == Storage::Device || variable.storage == Storage::ReadOnly;
}

void addTargets(Function& dispatcher, Function& copy) {
  llvm::DenseMap<const Variable*, Variable*> parameters;
  for (auto [own, other] : llvm::zip_equal(dispatcher.parameters, copy.parameters)) parameters[other] = own;
  forEachExpr(copy.body, [&](Expr* expr) { replace(expr->variable, parameters); });

  Block& cases = dispatcher.body.at(0)->body;
  std::set<std::int64_t> known;
  for (const Stmt* stmt : cases) {
    if (stmt->is(Stmt::Kind::Case)) known.insert(stmt->value->integer);
  }
  bool isNew = false;
  for (Stmt* stmt : copy.body.at(0)->body) {
    if (stmt->is(Stmt::Kind::Case)) isNew = !known.contains(stmt->value->integer);
    if (isNew) cases.push_back(stmt);
  }
}

void redirectCode(pipeline::Program& program, Replacements& replacements) {
  Redirector redirector(replacements);
  program.code.kernels.clear();
  for (Function*& entry : program.entries) {
    if (entry == nullptr) continue;
    redirector.redirect(entry);
    if (!llvm::is_contained(program.code.kernels, entry)) program.code.kernels.push_back(entry);
  }
}

void dropReplacedData(format::Description& description, llvm::ArrayRef<Variable*> variables,
                      const Replacements& replacements) {
  std::vector<std::uint32_t> standIns(description.variables.size());
  std::iota(standIns.begin(), standIns.end(), 0);
  for (const auto& [replaced, replacement] : replacements.variables) {
    if (hasData(*replaced)) standIns[replaced->dataIndex] = replacement->dataIndex;
  }
  std::vector<format::Variable> kept;
  std::vector<std::uint32_t> places(standIns.size());
  for (const auto [index, standIn] : llvm::enumerate(standIns)) {
    if (standIn != index) continue;
    places[index] = kept.size();
    kept.push_back(std::move(description.variables[index]));
  }
  for (format::Variable& variable : kept) {
    for (format::Relocation& relocation : variable.relocations)
      relocation.variable = places[standIns[relocation.variable]];
  }
  for (Variable* variable : variables) {
    if (hasData(*variable)) variable->dataIndex = places[standIns[variable->dataIndex]];
  }
  description.variables = std::move(kept);
}

}  // namespace cu2cl::linker
