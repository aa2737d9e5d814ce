#include "linker/linker.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include "ir/walk.h"
#include "linker/merging.h"
#include "linker/record_merger.h"

namespace cu2cl::linker {
namespace {

using Binding = Symbol::Binding;

/// A symbol of one unit, with the function or the variable that it names there.
struct Mention {
  const Symbol* symbol = nullptr;
  const Unit* unit = nullptr;
  ir::Function* function = nullptr;
  ir::Variable* variable = nullptr;

  bool is(Binding binding) const { return symbol->binding == binding; }
  std::string title() const {
    return (function != nullptr ? "the device function '" : "the device variable '") + symbol->name + "'";
  }
};

class Linker {
 public:
  explicit Linker(const Options& options) : options_(options), records_(program_.code) {}

  Result link(llvm::ArrayRef<const Unit*> units) && {
    for (const Unit* unit : units) load(*unit, unit == units.front());
    chooseDefinitions();
    for (const Mention& mention : mentions_) bind(mention);
    if (hasErrors_) return {.diagnostics = std::move(diagnostics_), .code = {.description = program_.description}};

    records_.finish(entities_);
    for (const auto& [dispatcher, copy] : dispatchers_) addTargets(*dispatcher, *copy);
    redirectCode(program_, replacements_);
    checkInitialValues();
    for (ir::Function* kernel : std::vector(program_.code.kernels)) checkKernel(*kernel);
    dropReplacedData(program_.description, entities_.variables, replacements_);
    pipeline::OpenClCode code =
        generateCode(program_, options_.request, [&](const ir::Location& at, const std::string& cause) {
          return report(describe(at), cause, !options_.keepGoing);
        });
    return {!hasErrors_, std::move(diagnostics_), std::move(code)};
  }

 private:
  void load(const Unit& unit, bool isFirst) {
    ir::Entities entities;
    if (llvm::Error error = ir::parseText(unit.code, program_.code, &entities)) {
      report(unit.description.source, "its object's device code is damaged: " + llvm::toString(std::move(error)));
      return;
    }
    llvm::StringMap<Mention> named;
    for (ir::Function* function : entities.functions) named[function->symbol].function = function;
    for (ir::Variable* variable : entities.variables) {
      named[variable->symbol].variable = variable;
      if (hasData(*variable)) variable->dataIndex += program_.description.variables.size();
    }
    named.erase("");
    for (const Symbol& symbol : unit.symbols) {
      if (const auto found = named.find(symbol.key); found != named.end())
        mentions_.push_back({&symbol, &unit, found->second.function, found->second.variable});
    }
    for (const Obstacle& obstacle : unit.obstacles) obstacles_[named.lookup(obstacle.function).function] = &obstacle;
    for (const format::Kernel& kernel : unit.description.kernels)
      program_.entries.push_back(named.lookup(kernel.entry).function);
    llvm::append_range(entities_.functions, entities.functions);
    llvm::append_range(entities_.variables, entities.variables);
    program_.contract &= unit.contract;
    if (isFirst) {
      program_.description = unit.description;
    } else {
      addDescription(unit.description);
    }
  }

  void addDescription(const format::Description& part) {
    format::Description& whole = program_.description;
    whole.source += ", " + part.source;
    whole.architecture = std::max(whole.architecture, part.architecture);
    whole.fastMath &= part.fastMath;
    whole.isForDebugger |= part.isForDebugger;
    whole.flushesDenormals &= part.flushesDenormals;
    llvm::append_range(whole.kernels, part.kernels);
    const std::size_t firstVariable = whole.variables.size();
    for (const format::Variable& variable : part.variables) {
      for (format::Relocation& relocation : whole.variables.emplace_back(variable).relocations)
        relocation.variable += firstVariable;
    }
  }

  void chooseDefinitions() {
    for (const Mention& mention : mentions_) {
      if (mention.is(Binding::Undefined) || mention.is(Binding::Optional)) continue;
      const Mention*& chosen = definitions_[mention.symbol->key];
      if (chosen == nullptr || (mention.is(Binding::Strong) && !chosen->is(Binding::Strong))) {
        chosen = &mention;
      } else if (mention.is(Binding::Strong)) {
        reportClash(mention, *chosen, "is defined twice");
      }
    }
  }

  void bind(const Mention& mention) {
    const Mention* chosen = definitions_.lookup(mention.symbol->key);
    if (chosen == nullptr && mention.is(Binding::Undefined)) {
      undefined_[mention.function != nullptr ? static_cast<void*>(mention.function) : mention.variable] = &mention;
    }
    if (chosen == nullptr || chosen == &mention || mention.is(Binding::Strong)) return;
    if (mention.is(Binding::Weak) && !holdSameData(mention, *chosen)) return;
    if (!unifyTypes(mention, *chosen)) {
      if (!mention.is(Binding::Weak)) reportClash(mention, *chosen, "has two different types");
    } else if (mention.variable != nullptr) {
      replacements_.variables[mention.variable] = chosen->variable;
    } else {
      replacements_.functions[mention.function] = chosen->function;
      if (mention.is(Binding::Common)) dispatchers_.emplace_back(chosen->function, mention.function);
    }
  }

  bool holdSameData(const Mention& first, const Mention& second) const {
    if (first.variable == nullptr || second.variable == nullptr) return false;
    if (!hasData(*first.variable) || !hasData(*second.variable)) return true;
    const format::Variable& one = program_.description.variables.at(first.variable->dataIndex);
    const format::Variable& other = program_.description.variables.at(second.variable->dataIndex);
    return one.initialBytes == other.initialBytes && one.relocations.empty() && other.relocations.empty();
  }

  bool unifyTypes(const Mention& use, const Mention& definition) {
    if (use.variable != nullptr && definition.variable != nullptr) {
      const ir::Type* used = use.variable->type;
      const ir::Type* defined = definition.variable->type;
      if (hasData(*use.variable) != hasData(*definition.variable)) return false;
      if (used->isArray() && used->count == 0 && defined->isArray())
        return records_.unify({{defined->element, used->element}});
      return records_.unify({{defined, used}});
    }
    if (use.function == nullptr || definition.function == nullptr) return false;
    if (use.function->parameters.size() != definition.function->parameters.size()) return false;
    std::vector<std::pair<const ir::Type*, const ir::Type*>> pairs = {
        {definition.function->result, use.function->result}};
    for (auto [defined, used] : llvm::zip(definition.function->parameters, use.function->parameters)) {
      // With C's linkage, a declaration may promise a `const` that the definition does not have.
      const bool arePointers = defined->type->isPointer() && used->type->isPointer();
      pairs.emplace_back(arePointers ? defined->type->element : defined->type,
                         arePointers ? used->type->element : used->type);
    }
    return records_.unify(pairs);
  }

  void checkInitialValues() {
    for (const Mention& mention : mentions_) {
      if (!undefined_.contains(mention.variable)) continue;
      for (const format::Variable& holder : program_.description.variables) {
        if (llvm::is_contained(llvm::map_range(holder.relocations, std::mem_fn(&format::Relocation::variable)),
                               mention.variable->dataIndex))
          reportUndefined(mention.symbol->location, mention, /*isError=*/true);
      }
    }
  }

  void checkKernel(ir::Function& kernel) {
    std::string error;
    for (const ir::Function* function : ir::reachableFrom({&kernel})) {
      if (const Obstacle* obstacle = obstacles_.lookup(function))
        error = report(obstacle->location, obstacle->cause, !options_.keepGoing);
      ir::Location location = function->location;
      ir::forEachStmt(function->body, [&](ir::Stmt& stmt) {
        if (stmt.location.line != 0) location = stmt.location;
        ir::forEachRoot(stmt, [&](ir::Expr*& root) {
          ir::forEachExpr(root, [&](const ir::Expr* expr) {
            const void* used = expr->callee != nullptr ? static_cast<void*>(expr->callee) : expr->variable;
            if (const Mention* missing = undefined_.lookup(used))
              error = reportUndefined(location.line != 0 ? describe(location) : missing->symbol->location, *missing,
                                      !options_.allowsUndefined);
          });
        });
      });
    }
    if (!error.empty()) program_.reject(&kernel, error);
  }

  std::string describe(const ir::Location& location) const {
    if (location.line == 0) return program_.description.source;
    return program_.code.files[location.file] + ':' + std::to_string(location.line);
  }

  std::string reportUndefined(const std::string& location, const Mention& missing, bool isError) {
    return report(location, missing.title() + " is not defined in any of the sources that are linked", isError);
  }

  void reportClash(const Mention& mention, const Mention& other, const char* fault) {
    report(mention.symbol->location, mention.title() + ' ' + fault + ", in '" + mention.unit->description.source +
                                         "' and in '" + other.unit->description.source + "'");
    diagnostics_.push_back({diagnostics::Severity::Note, other.symbol->location, "the other is here"});
  }

  /// Returns the text for a kernel's description.
  std::string report(const std::string& location, const std::string& cause, bool isError = true) {
    hasErrors_ |= isError;
    const diagnostics::Diagnostic diagnostic = {isError ? diagnostics::Severity::Error : diagnostics::Severity::Warning,
                                                location, cause};
    if (reported_.insert(diagnostic.text()).second) diagnostics_.push_back(diagnostic);
    return location + ": " + cause;
  }

  const Options& options_;
  pipeline::Program program_;
  ir::Entities entities_;
  RecordMerger records_;
  Replacements replacements_;
  std::vector<Mention> mentions_;
  llvm::StringMap<const Mention*> definitions_;
  llvm::DenseMap<const void*, const Mention*> undefined_;  ///< By function or variable.
  llvm::DenseMap<const ir::Function*, const Obstacle*> obstacles_;
  std::vector<std::pair<ir::Function*, ir::Function*>> dispatchers_;  ///< Each with another unit's copy.
  llvm::StringSet<> reported_;
  diagnostics::Diagnostics diagnostics_;
  bool hasErrors_ = false;
};

}  // namespace

std::vector<const Unit*> unitsToLink(llvm::ArrayRef<const Unit*> units) {
  llvm::StringSet<> defined;
  llvm::StringSet<> wanted;
  for (const Unit* unit : units) {
    for (const Symbol& symbol : unit->symbols) {
      const bool isSettled =
          symbol.binding == Binding::Weak || (symbol.binding == Binding::Strong && defined.insert(symbol.key).second);
      if (!isSettled) wanted.insert(symbol.key);
    }
  }
  std::vector<const Unit*> chosen;
  llvm::copy_if(units, std::back_inserter(chosen), [&](const Unit* unit) {
    return llvm::any_of(unit->symbols, [&](const Symbol& symbol) { return wanted.contains(symbol.key); });
  });
  return chosen;
}

Result linkUnits(llvm::ArrayRef<const Unit*> units, const Options& options) { return Linker(options).link(units); }

}  // namespace cu2cl::linker
