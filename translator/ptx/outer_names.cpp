#include "ptx/outer_names.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cu2cl::ptx {
namespace {

/// Visits each statement with the numbers of the blocks around it, the innermost last.
void walkBlocks(Code& code, llvm::function_ref<void(const ir::Stmt*, Statement&, llvm::ArrayRef<unsigned>)> visit) {
  std::vector<unsigned> blocks = {0};
  unsigned count = 0;
  for (auto& [assembly, statements] : code) {
    for (Statement& statement : statements) {
      if (std::holds_alternative<BlockStart>(statement)) blocks.push_back(++count);
      if (std::holds_alternative<BlockEnd>(statement) && blocks.size() > 1) blocks.pop_back();
      visit(assembly, statement, blocks);
    }
  }
}

Operand* targetOf(Statement& statement) {
  auto* instruction = std::get_if<Instruction>(&statement);
  const bool branches = instruction != nullptr && instruction->opcode == "bra" && !instruction->operands.empty();
  return branches ? instruction->operands.data() : nullptr;
}

void forEachName(Operand& operand, llvm::function_ref<void(Operand&)> visit) {
  if (operand.is(Operand::Kind::Name)) visit(operand);
  for (Operand& part : operand.parts) forEachName(part, visit);
}

llvm::StringSet<> declaredNames(const Code& code) {
  llvm::StringSet<> names;
  for (const auto& [assembly, statements] : code) {
    for (const Statement& statement : statements) {
      if (const auto* label = std::get_if<Label>(&statement)) names.insert(label->name);
      if (const auto* declaration = std::get_if<Declaration>(&statement)) {
        for (const auto& [name, count] : declaration->names) names.insert(count ? name + "<>" : name);
      }
    }
  }
  return names;
}

/// Returns the operand's name.
std::string addAddress(const ir::Builder& build, ir::Stmt& assembly, ir::Variable* variable, bool isNarrow) {
  ir::Expr* address = build.cast(build.u64(), build.addressOf(build.use(variable)));
  ir::Assembly extended = *assembly.assembly;
  extended.constraints.emplace_back(isNarrow ? "r" : "l");
  assembly.assembly = build.module().add(std::move(extended));
  assembly.operands.push_back(isNarrow ? build.cast(build.u32(), address) : address);
  return "%" + std::to_string(assembly.operands.size() - 1);
}

}  // namespace

FarBranches findFarBranches(Code& code) {
  struct Place {
    const ir::Stmt* assembly;
    Label* label;
    std::vector<std::pair<const ir::Stmt*, Operand*>> uses;
  };
  std::multimap<std::pair<unsigned, std::string>, Place> places;
  walkBlocks(code, [&](const ir::Stmt* assembly, Statement& statement, llvm::ArrayRef<unsigned> blocks) {
    if (auto* label = std::get_if<Label>(&statement)) places.insert({{blocks.back(), label->name}, {assembly, label}});
  });
  walkBlocks(code, [&](const ir::Stmt* assembly, Statement& statement, llvm::ArrayRef<unsigned> blocks) {
    Operand* target = targetOf(statement);
    if (target == nullptr) return;
    for (const unsigned block : llvm::reverse(blocks)) {
      // Of several statements with the same label, the compiler may keep only one.
      const std::size_t count = places.count({block, target->name});
      if (count == 1) places.find({block, target->name})->second.uses.emplace_back(assembly, target);
      if (count > 0) return;
    }
  });

  FarBranches far;
  for (auto& [key, place] : places) {
    const ir::Stmt* own = place.assembly;
    if (llvm::all_of(place.uses, [&](const auto& use) { return use.first == own; })) continue;
    place.label->name += "$" + std::to_string(key.first);
    far.labels.insert(place.label->name);
    far.statements.insert(own);
    for (const auto& [assembly, target] : place.uses) {
      target->name = place.label->name;
      far.statements.insert(assembly);
    }
  }
  return far;
}

llvm::DenseSet<const ir::Stmt*> passNamedVariables(const ir::Builder& build, Code& code,
                                                   llvm::function_ref<ir::Variable*(llvm::StringRef)> find) {
  const llvm::StringSet<> declared = declaredNames(code);
  llvm::DenseSet<const ir::Stmt*> changed;
  for (auto& entry : code) {
    for (Statement& statement : entry.second) {
      auto* instruction = std::get_if<Instruction>(&statement);
      if (instruction == nullptr) continue;
      const bool isNarrow = (instruction->opcode == "mov" || instruction->opcode == "cvta") &&
                            llvm::StringRef(instruction->name()).ends_with("32");
      const auto replace = [&](Operand& use) {
        const std::string family = llvm::StringRef(use.name).rtrim("0123456789").str() + "<>";
        if (use.name.starts_with('%') || declared.contains(use.name) || declared.contains(family)) return;
        ir::Variable* variable = find(use.name);
        if (variable == nullptr) return;
        use.name = addAddress(build, *entry.first, variable, isNarrow);
        changed.insert(entry.first);
      };
      for (Operand& operand : instruction->operands) forEachName(operand, replace);
    }
  }
  return changed;
}

}  // namespace cu2cl::ptx
