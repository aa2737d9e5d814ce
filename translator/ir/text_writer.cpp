#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

#include "ir/queries.h"
#include "ir/sexpr.h"
#include "ir/text.h"
#include "ir/text_words.h"
#include "ir/walk.h"

namespace cu2cl::ir {
namespace {

using Kind = Expr::Kind;

template <class Enum, std::size_t N>
std::string word(const words::List<N>& list, Enum value) {
  return std::string(list.at(static_cast<std::size_t>(value)));
}

std::string list(const std::vector<std::string>& items) {
  std::string text = "(";
  for (const std::string& item : items) {
    if (!item.empty() && text.size() > 1) text += ' ';
    text += item;
  }
  text += ')';
  return text;
}

std::string flag(bool isSet, const char* name) { return isSet ? name : ""; }

std::string setting(const char* name, std::uint64_t value) {
  return value == 0 ? "" : list({name, std::to_string(value)});
}

std::string setting(const char* name, llvm::StringRef text) {
  return text.empty() ? "" : list({name, ir::quoted(text)});
}

std::string filesOf(const Module& module) {
  std::string files;
  for (const llvm::StringRef file : module.files) files += list({"file", ir::quoted(file)}) + "\n";
  return files;
}

std::string notes(const Location& location, const Remarks& remarks) {
  std::vector<std::string> before = {"before"};
  for (const llvm::StringRef line : remarks.before) before.push_back(ir::quoted(line));
  return list({"notes", std::to_string(location.file), std::to_string(location.line),
               remarks.before.empty() ? "" : list(before), setting("after", remarks.after),
               flag(remarks.blankLineBefore, "blank")});
}

/// Gives each entity a name of its own: the second `i` is `i#2`.
class Names {
 public:
  std::pair<std::string, bool> of(const void* entity, const std::string& name) {
    auto [entry, isNew] = names_.try_emplace(entity);
    if (isNew) {
      const unsigned count = ++counts_[name];
      entry->second = count == 1 ? name : name + "#" + std::to_string(count);
    }
    return {entry->second, isNew};
  }

  void reserve(llvm::StringRef name) { ++counts_[name]; }

 private:
  llvm::DenseMap<const void*, std::string> names_;
  llvm::StringMap<unsigned> counts_;
};

enum class Detail : std::uint8_t { Readable, Stored, StoredWithoutComments };

class Writer {
 public:
  explicit Writer(Detail detail) : isStored_(detail != Detail::Readable), hasComments_(detail == Detail::Stored) {
    for (const std::string_view number : words::kNumbers) records_.reserve(number);
  }

  std::string write(llvm::ArrayRef<const Function*> functions, llvm::ArrayRef<const Variable*> variables = {}) {
    for (const Variable* variable : variables) nameOf(*variable);
    for (const Function* function : functions) write(*function);
    std::string whole;
    for (const Item& item : llvm::concat<Item>(declarations_, functions_)) whole += item.text;
    return whole;
  }

  Pieces writePieces(const Module& module) {
    for (const Function* function : reachableFrom(module.kernels)) write(*function);
    llvm::DenseMap<const void*, std::uint32_t> numbers;
    Pieces pieces;
    pieces.all.push_back({filesOf(module)});
    for (const Item& item : llvm::concat<Item>(declarations_, functions_))
      numbers.try_emplace(item.entity, numbers.size() + 1);
    for (Item& item : llvm::concat<Item>(declarations_, functions_)) {
      Piece& piece = pieces.all.emplace_back(Piece{std::move(item.text)});
      for (const void* entity : item.named) piece.needs.push_back(numbers.at(entity));
    }
    for (const Function* kernel : module.kernels) {
      pieces.ofKernel[kernel] = numbers.at(kernel);
      pieces.all[numbers.at(kernel)].needs.push_back(0);
    }
    return pieces;
  }

 private:
  /// What stands at the top level.
  struct Item {
    const void* entity = nullptr;
    std::string text;
    llvm::SetVector<const void*> named;
  };

  /// Notes that the item in work names the entity, and declares that if it is new.
  void mention(const void* entity, bool isNew, llvm::function_ref<std::string()> declaration) {
    named_.insert(entity);
    if (!isNew) return;
    llvm::SetVector<const void*> outer = std::exchange(named_, {});
    std::string text = declaration() + "\n";
    declarations_.push_back({entity, std::move(text), std::exchange(named_, std::move(outer))});
  }

  std::string notesOf(const Location& location, const Remarks& remarks) const {
    return notes(location, hasComments_ ? remarks : Remarks());
  }

  std::string text(const Type* type) {
    switch (type->kind) {
    case Type::Kind::Void: return "void";
    case Type::Kind::Bool: return "bool";
    case Type::Kind::Int: return (type->isSigned ? "i" : "u") + std::to_string(type->bits);
    case Type::Kind::Float: return "f" + std::to_string(type->bits);
    case Type::Kind::Pointer:
      return list({"ptr", text(type->element), word(words::kSpaces, type->space), flag(type->toConst, "const"),
                   flag(type->toVolatile, "volatile")});
    case Type::Kind::Array: return list({"array", text(type->element), std::to_string(type->count)});
    case Type::Kind::Record: return nameOf(*type->record);
    }
    return {};
  }

  std::string nameOf(const Record& record) {
    const auto [name, isNew] = records_.of(&record, record.name);
    mention(&record, isNew, [&] { return definition(record, name); });
    return name;
  }

  std::string definition(const Record& record, const std::string& name) {
    std::vector<std::string> fields;
    fields.reserve(record.fields.size());
    for (const Field& field : record.fields) {
      fields.push_back(
          list({nameOf(record, field), text(field.type), std::to_string(field.offset), word(words::kRoles, field.role),
                flag(field.isVolatile, "volatile"), setting("align", field.alignment)}));
    }
    return list({"record", name, std::to_string(record.size), std::to_string(record.alignment), list(fields),
                 flag(record.isUnion, "union"), flag(record.isPacked, "packed"), flag(record.isBase, "base"),
                 flag(record.isLibrary, "library"), flag(record.mayAlias, "may_alias"),
                 flag(record.isOpaque, "opaque")});
  }

  std::string nameOf(const Record& record, const Field& field) { return fields_[&record].of(&field, field.name).first; }

  std::string nameOf(const Variable& variable) {
    if (variable.storage == Storage::Private) return locals_.of(&variable, variable.name).first;
    const auto [name, isNew] = globals_.of(&variable, "@" + variable.name);
    mention(&variable, isNew, [&] { return list({"variable", definition(variable, name)}); });
    return name;
  }

  std::string nameOf(const Function& function) {
    const auto [name, isNew] = globals_.of(&function, function.name);
    mention(&function, isNew && function.isPrimitive(), [&] {
      return list({"primitive", name, text(function.result), word(words::kPrimitives, function.primitive)});
    });
    return name;
  }

  std::string definition(const Variable& variable, const std::string& name) {
    return list({name, text(variable.type), word(words::kStorages, variable.storage), flag(variable.isConst, "const"),
                 flag(variable.isVolatile, "volatile"), flag(variable.isRestrict, "restrict"),
                 setting("align", variable.alignment), isStored_ ? details(variable) : ""});
  }

  std::string details(const Variable& variable) {
    std::vector<std::string> extents;
    extents.reserve(variable.extents.size());
    for (const Expr* extent : variable.extents) extents.push_back(text(extent));
    const std::string carried = variable.standsFor ? list({"stands_for", nameOf(*variable.standsFor)}) : "";
    if (extents.empty() && variable.dataIndex == 0 && variable.symbol.empty() && carried.empty()) return {};
    return list({"details", extents.empty() ? "" : list({"extents", llvm::join(extents, " ")}),
                 setting("data", variable.dataIndex), setting("symbol", variable.symbol), carried});
  }

  std::string text(const Aliasing& aliasing) {
    std::set<std::string> types;
    for (const Type* scalar : aliasing.scalars) types.insert(text(scalar));
    if (aliasing.pointers) types.insert("ptr");
    return types.empty() ? "" : list({"aliases", llvm::join(types, " ")});
  }

  std::string literal(const Expr& expr) {
    if (expr.type->isPointer()) return list({"null", text(expr.type)});
    std::string value = std::to_string(expr.integer);
    if (expr.type->isFloat()) llvm::raw_string_ostream(value = "") << llvm::format("%.17g", expr.real);
    return expr.type->isInt() && text(expr.type) == "i32" ? value : value + ":" + text(expr.type);
  }

  std::vector<std::string> head(const Expr& expr) {
    switch (expr.kind) {
    case Kind::Member: return {".", nameOf(*expr.operands[0]->type->record, *expr.field)};
    case Kind::Index: return {"[]"};
    case Kind::Deref: return {"deref"};
    case Kind::AddressOf: return {"address"};
    case Kind::Assign: return {"set" + word(words::kOps, expr.op)};
    case Kind::Select: return {"?"};
    case Kind::Cast: return {expr.isImplicit ? "implicit" : "cast", text(expr.type)};
    case Kind::Rebase: return {"rebase", text(expr.type->element)};
    case Kind::Call: return {"call", nameOf(*expr.callee)};
    case Kind::Aggregate:
      if (expr.field != nullptr) return {"union", text(expr.type), nameOf(*expr.type->record, *expr.field)};
      return {"aggregate", text(expr.type)};
    default: return {word(words::kOps, expr.op)};
    }
  }

  std::string text(const Expr* expr) {
    if (expr == nullptr) return "";
    std::string result = bareText(expr);
    if (!isStored_) return result;
    if (expr->isHex) result = list({"hex", result});
    if (expr->is(Kind::Literal) && !expr->text.empty()) result = list({"named", ir::quoted(expr->text), result});
    // The types of these do not follow from their operands.
    if (expr->is(Kind::AddressOf) || expr->is(Kind::String)) result = list({"typed", text(expr->type), result});
    return result;
  }

  std::string bareText(const Expr* expr) {
    if (expr->is(Kind::Literal)) return literal(*expr);
    if (expr->is(Kind::String)) return ir::quoted(expr->text);
    if (expr->is(Kind::Variable)) return nameOf(*expr->variable);
    std::vector<std::string> items = head(*expr);
    for (const Expr* operand : expr->operands) items.push_back(text(operand));
    return list(items);
  }

  std::string assembly(const Stmt& stmt) {
    std::vector<std::string> operands;
    for (auto [constraint, operand] : llvm::zip(stmt.assembly->constraints, stmt.operands)) {
      operands.push_back(list({ir::quoted(constraint), text(operand)}));
    }
    return list({"asm", ir::quoted(stmt.assembly->text), list(operands), flag(stmt.assembly->isVolatile, "volatile"),
                 flag(stmt.assembly->clobbersMemory, "memory")});
  }

  // Statements are appended, and their indentation has a bound, so that time and size do not grow with nesting.

  static void startLine(std::string& out, unsigned depth) {
    constexpr unsigned kDeepestIndent = 32;
    out += '\n';
    out.append(std::size_t{2} * std::min(depth, kDeepestIndent), ' ');
  }

  void append(std::string& out, const Block& block, unsigned depth) {
    for (const Stmt* stmt : block) {
      startLine(out, depth);
      append(out, *stmt, depth);
    }
  }

  void append(std::string& out, const Stmt& stmt, unsigned depth) {
    if (isStored_) {
      out += list({"noted", notesOf(stmt.location, stmt.remarks)});
      out.back() = ' ';
    }
    if (stmt.is(Stmt::Kind::Evaluate)) {
      out += text(stmt.value);
    } else if (stmt.is(Stmt::Kind::Asm)) {
      out += assembly(stmt);
    } else {
      appendList(out, stmt, depth);
    }
    if (isStored_) out += ')';
  }

  void appendList(std::string& out, const Stmt& stmt, unsigned depth) {
    std::vector<std::string> items = {word(words::kStmts, stmt.kind)};
    if (const Variable* variable = stmt.variable) {
      const std::string name = nameOf(*variable);
      items.push_back(variable->storage == Storage::Private ? definition(*variable, name) : name);
    }
    if (stmt.label != nullptr) items.push_back(locals_.of(stmt.label, stmt.label->name).first);
    if (stmt.is(Stmt::Kind::For)) {
      items.emplace_back(stmt.setup.empty() ? "()" : "");
      if (!stmt.setup.empty()) append(items.back(), *stmt.setup[0], depth);
      for (const Expr* part : {stmt.value, stmt.step}) items.push_back(part != nullptr ? text(part) : "()");
    } else {
      items.push_back(text(stmt.value));
    }
    if (stmt.unroll) items.push_back(list({"unroll", std::to_string(*stmt.unroll)}));
    out += list(items);
    out.pop_back();
    append(out, stmt.body, depth + 1);
    if (!stmt.otherwise.empty()) {
      startLine(out, depth);
      out += " else";
      append(out, stmt.otherwise, depth + 1);
    }
    out += ')';
  }

  void write(const Function& function) {
    locals_ = {};
    std::vector<std::string> parameters;
    parameters.reserve(function.parameters.size());
    for (const Variable* parameter : function.parameters)
      parameters.push_back(definition(*parameter, nameOf(*parameter)));
    const std::string scheduled =
        function.scheduledForm != nullptr ? list({"scheduled", nameOf(*function.scheduledForm)}) : "";
    std::string header =
        list({function.isKernel ? "kernel" : "function", nameOf(function), text(function.result), list(parameters),
              word(words::kInlinings, function.inlining), flag(function.isLibrary, "library"),
              setting("max_threads", function.maxThreads), setting("min_blocks", function.minBlocks), scheduled,
              isStored_ ? setting("symbol", function.symbol) : "", isStored_ ? text(function.aliasing) : "",
              isStored_ ? notesOf(function.location, function.remarks) : ""});
    header.pop_back();
    std::string whole = std::move(header);
    append(whole, function.body, 1);
    whole += ")\n";
    functions_.push_back({&function, std::move(whole), std::exchange(named_, {})});
  }

  bool isStored_;
  bool hasComments_;
  Names records_;
  Names globals_;
  Names locals_;
  llvm::DenseMap<const Record*, Names> fields_;
  llvm::SetVector<const void*> named_;
  std::vector<Item> declarations_;
  std::vector<Item> functions_;
};

}  // namespace

std::string toText(const Module& module) { return Writer(Detail::Readable).write(functionsOf(module)); }

std::string toText(const Function& function) { return Writer(Detail::Readable).write({&function}); }

std::string toStoredText(const Module& module, const Entities& roots) {
  return filesOf(module) + Writer(Detail::Stored).write(reachableFrom(roots.functions), roots.variables);
}

Pieces toPieces(const Module& module) { return Writer(Detail::StoredWithoutComments).writePieces(module); }

}  // namespace cu2cl::ir
