#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include "ir/builder.h"
#include "ir/sexpr.h"
#include "ir/text.h"
#include "ir/text_words.h"

namespace cu2cl::ir {
namespace {

template <class Enum, std::size_t N>
std::optional<Enum> lookUp(const words::List<N>& list, llvm::StringRef word) {
  const auto found = llvm::find(list, std::string_view(word));
  if (word.empty() || found == list.end()) return std::nullopt;
  return static_cast<Enum>(found - list.begin());
}

/// The enumerator whose word is among the items from `first` on; with none, the first enumerator.
template <class Enum, std::size_t N>
Enum flagOf(const words::List<N>& list, const SExpr& source, std::size_t first) {
  for (std::size_t i = 1; i < N; ++i) {
    if (source.hasFlag(list[i], first)) return static_cast<Enum>(i);
  }
  return Enum{};
}

std::string plainName(const SExpr& word) {
  const llvm::StringRef name = llvm::StringRef(word.text).ltrim('@').split('#').first;
  if (!word.isWord() || name.empty() || llvm::isDigit(name[0]) || llvm::StringRef("-\":").contains(name[0]))
    word.fail("expected a name");
  return name.str();
}

std::uint64_t alignmentOf(const SExpr& source) {
  const SExpr* alignment = source.setting("align");
  return alignment != nullptr ? alignment->number() : 0;
}

template <class T>
T* named(const llvm::StringMap<T*>& table, const SExpr& word) {
  T* entity = table.lookup(word.text);
  if (entity == nullptr) word.fail("'" + word.text + "' is not defined");
  return entity;
}

class Reader {
 public:
  explicit Reader(Module& module) : build_(module), firstFile_(module.files.size()) {}

  /// Reads in three sweeps, so that anything may be named before it is defined.
  Entities read(const SExpr& top) && {
    for (const SExpr& item : top.items) {
      if (item.head() == "record") records_[item[1].text] = newRecord(item);
    }
    for (const SExpr& item : top.items) declare(item);
    for (const SExpr& item : top.items) {
      if (item.head() == "kernel" || item.head() == "function") define(item);
    }
    for (const Function* kernel : std::vector(build_.module().kernels)) {
      std::erase(build_.module().kernels, kernel->scheduledForm);
    }
    return std::move(defined_);
  }

 private:
  Record* newRecord(const SExpr& item) const {
    if (item.hasFlag("library", 5)) return build_.module().libraryType(plainName(item[1]))->record;
    return build_.module().add(Record{.name = plainName(item[1])});
  }

  Variable* global(const SExpr& source) {
    const auto storage = flagOf<Storage>(words::kStorages, source, 2);
    if (storage == Storage::Output || storage == Storage::Heap) return build_.module().service(storage);
    return defined_.variables.emplace_back(variable(source));
  }

  void readNotes(const SExpr& notes, Location& location, Remarks& remarks) const {
    location = {static_cast<std::uint32_t>(firstFile_ + notes[1].number()),
                static_cast<std::uint32_t>(notes[2].number())};
    if (location.line != 0 && location.file >= build_.module().files.size()) notes.fail("there is no such file");
    for (const SExpr& line : notes.settings("before")) remarks.before.push_back(line.text);
    if (const SExpr* after = notes.setting("after")) remarks.after = after->text;
    remarks.blankLineBefore = notes.hasFlag("blank", 3);
  }

  void declare(const SExpr& item) {
    if (item.head() == "record") {
      readRecord(item);
    } else if (item.head() == "file") {
      build_.module().files.push_back(item[1].text);
    } else if (item.head() == "variable") {
      globals_[item[1][0].text] = global(item[1]);
    } else if (item.head() == "primitive") {
      const auto kind = flagOf<Primitive>(words::kPrimitives, item, 3);
      functions_[item[1].text] = build_.module().primitive(plainName(item[1]), kind, type(item[2]));
    } else if (item.head() == "kernel" || item.head() == "function") {
      Function* function = functions_[item[1].text] = build_.function(plainName(item[1]), type(item[2]), {});
      for (const SExpr& parameter : item[3].items) function->parameters.push_back(variable(parameter));
      defined_.functions.push_back(function);
      function->location.line = item.line;
      function->isKernel = item.head() == "kernel";
      if (function->isKernel) build_.module().kernels.push_back(function);
    } else {
      item.fail("expected a record, variable, primitive, function or kernel");
    }
  }

  void readRecord(const SExpr& item) {
    Record& record = *named(records_, item[1]);
    record.size = item[2].number();
    record.alignment = item[3].number();
    for (const SExpr& field : item[4].items) {
      fields_[&record][field[0].text] = &record.fields.emplace_back(
          Field{plainName(field[0]), type(field[1]), field[2].number(), flagOf<Field::Role>(words::kRoles, field, 3),
                field.hasFlag("volatile", 3), alignmentOf(field)});
    }
    record.isUnion = item.hasFlag("union", 5);
    record.isPacked = item.hasFlag("packed", 5);
    record.isBase = item.hasFlag("base", 5);
    record.isLibrary = item.hasFlag("library", 5);
    record.mayAlias = item.hasFlag("may_alias", 5);
    record.isOpaque = item.hasFlag("opaque", 5);
  }

  void define(const SExpr& item) {
    Function& function = *named(functions_, item[1]);
    locals_.clear();
    labels_.clear();
    for (auto [source, parameter] : llvm::zip(item[3].items, function.parameters)) locals_[source[0].text] = parameter;
    function.inlining = flagOf<Inlining>(words::kInlinings, item, 4);
    function.isLibrary = item.hasFlag("library", 4);
    for (const SExpr& part : llvm::drop_begin(item.items, 4)) {
      if (part.head() == "max_threads") {
        function.maxThreads = static_cast<std::uint32_t>(part[1].number());
      } else if (part.head() == "min_blocks") {
        function.minBlocks = static_cast<std::uint32_t>(part[1].number());
      } else if (part.head() == "symbol") {
        function.symbol = part[1].text;
      } else if (part.head() == "aliases") {
        function.aliasing = aliasing(part);
      } else if (part.head() == "notes") {
        readNotes(part, function.location, function.remarks);
      } else if (part.head() == "scheduled") {
        function.scheduledForm = named(functions_, part[1]);
        function.waits = true;
      } else if (part.text != "library" && !lookUp<Inlining>(words::kInlinings, part.text)) {
        function.body.push_back(stmt(part));
      }
    }
  }

  Aliasing aliasing(const SExpr& source) {
    Aliasing result{.pointers = source.hasFlag("ptr", 1)};
    for (const SExpr& item : llvm::drop_begin(source.items)) {
      if (item.text != "ptr") result.scalars.insert(type(item));
    }
    return result;
  }

  const Type* scalarType(llvm::StringRef word) const {
    unsigned bits = 0;
    if (word == "void") return build_.voidType();
    if (word == "bool") return build_.boolType();
    if (!llvm::is_contained(words::kNumbers, std::string_view(word))) return nullptr;
    llvm::to_integer(word.drop_front(), bits, 10);
    return word[0] == 'f' ? build_.floatType(bits) : build_.intType(bits, word[0] == 'i');
  }

  const Type* type(const SExpr& source) {
    if (source.head() == "array") return build_.arrayOf(type(source[1]), source[2].number());
    if (source.head() == "ptr") {
      return build_.module().intern({.kind = Type::Kind::Pointer,
                                     .element = type(source[1]),
                                     .space = flagOf<Space>(words::kSpaces, source, 2),
                                     .toConst = source.hasFlag("const", 2),
                                     .toVolatile = source.hasFlag("volatile", 2)});
    }
    const Type* scalar = scalarType(source.text);
    return scalar != nullptr ? scalar : build_.recordType(named(records_, source));
  }

  Variable* variable(const SExpr& source) {
    Variable* result = build_.variable(plainName(source[0]), type(source[1]));
    result->storage = flagOf<Storage>(words::kStorages, source, 2);
    result->isConst = source.hasFlag("const", 2);
    result->isVolatile = source.hasFlag("volatile", 2);
    result->isRestrict = source.hasFlag("restrict", 2);
    result->alignment = alignmentOf(source);
    for (const SExpr& detail : source.settings("details")) {
      if (detail.head() == "extents") result->extents = exprs(detail, 1);
      if (detail.head() == "data") result->dataIndex = static_cast<std::uint32_t>(detail[1].number());
      if (detail.head() == "symbol") result->symbol = detail[1].text;
      if (detail.head() == "stands_for") result->standsFor = named(globals_, detail[1]);
    }
    return result;
  }

  /// An expression inside `hex`, `named` or `typed`.
  Expr* annotated(const SExpr& source) {
    Expr* result = expr(source[source.head() == "hex" ? 1 : 2]);
    result->isHex |= source.head() == "hex";
    if (source.head() == "named") result->text = source[1].text;
    if (source.head() == "typed") result->type = type(source[1]);
    return result;
  }

  Expr* atom(const SExpr& source) {
    if (source.kind == SExpr::Kind::String) return build_.string(source.text);
    const auto [digits, suffix] = llvm::StringRef(source.text).split(':');
    const Type* literalType = suffix.empty() ? build_.i32() : scalarType(suffix);
    double real = 0;
    std::int64_t integer = 0;
    if (literalType == nullptr) source.fail("a literal has an unknown type");
    if (literalType->isFloat() && llvm::to_float(digits, real)) return build_.real(literalType, real);
    if (llvm::to_integer(digits, integer, 10)) return build_.integer(literalType, integer);
    return build_.use(named(digits.starts_with("@") ? globals_ : locals_, source));
  }

  std::vector<Expr*> exprs(const SExpr& source, std::size_t first) {
    std::vector<Expr*> result;
    for (std::size_t i = first; i < source.items.size(); ++i) result.push_back(expr(source[i]));
    return result;
  }

  Expr* withElements(const SExpr& source) {
    Expr* result = expr(source);
    if (result->type->element == nullptr) source.fail("expected a pointer or an array");
    return result;
  }

  const Field& field(const Type* owner, const SExpr& word) { return *named(fields_[owner->record], word); }

  Expr* expr(const SExpr& source) {
    if (source.kind != SExpr::Kind::List) return atom(source);
    llvm::StringRef head = source.head();
    if (head == ".") {
      Expr* object = expr(source[2]);
      return build_.member(object, field(object->type, source[1]));
    }
    if (head == "hex" || head == "named" || head == "typed") return annotated(source);
    if (head == "null") return build_.zero(type(source[1]));
    if (head == "[]") return build_.index(withElements(source[1]), expr(source[2]));
    if (head == "deref") return build_.deref(withElements(source[1]));
    if (head == "address") return build_.addressOf(expr(source[1]));
    if (head == "?") return build_.select(expr(source[1]), expr(source[2]), expr(source[3]));
    if (head == "cast" || head == "implicit") return build_.cast(type(source[1]), expr(source[2]), head == "implicit");
    if (head == "rebase") return build_.rebase(type(source[1]), withElements(source[2]), expr(source[3]));
    if (head == "call") return build_.call(named(functions_, source[1]), exprs(source, 2));
    if (head == "aggregate") return build_.aggregate(type(source[1]), exprs(source, 2));
    if (head == "union") return build_.aggregate(type(source[1]), exprs(source, 3), &field(type(source[1]), source[2]));
    const bool assigns = head.consume_front("set");
    const std::optional<Op> op = assigns && head.empty() ? Op::None : lookUp<Op>(words::kOps, head);
    if (!op) source.fail("expected an expression");
    if (assigns) return build_.assign(expr(source[1]), expr(source[2]), *op);
    return *op >= Op::Negate ? build_.unary(*op, expr(source[1]))
                             : build_.binary(*op, expr(source[1]), expr(source[2]));
  }

  static bool isAbsent(const SExpr& source) { return source.kind == SExpr::Kind::List && source.items.empty(); }

  Expr* optionalExpr(const SExpr& source) { return isAbsent(source) ? nullptr : expr(source); }

  void readAssembly(const SExpr& source, Stmt& result) {
    Assembly assembly{.text = source[1].text,
                      .isVolatile = source.hasFlag("volatile", 3),
                      .clobbersMemory = source.hasFlag("memory", 3)};
    for (const SExpr& operand : source[2].items) {
      assembly.constraints.push_back(operand[0].text);
      assembly.outputs += operand[0].text.starts_with('=') || operand[0].text.starts_with('+') ? 1 : 0;
      result.operands.push_back(expr(operand[1]));
    }
    result.assembly = build_.module().add(std::move(assembly));
  }

  /// Reads what comes before a statement's body, and returns the index of the first item after it.
  std::size_t readHeader(const SExpr& source, Stmt& result) {
    switch (result.kind) {
    case Stmt::Kind::Scope:
    case Stmt::Kind::Break:
    case Stmt::Kind::Continue: return 1;
    case Stmt::Kind::Declare:
      result.variable =
          source[1].isWord() ? named(globals_, source[1]) : locals_[source[1][0].text] = variable(source[1]);
      if (source.items.size() > 2) result.value = expr(source[2]);
      return 3;
    case Stmt::Kind::For:
      if (!isAbsent(source[1])) result.setup = {stmt(source[1])};
      result.value = optionalExpr(source[2]);
      result.step = optionalExpr(source[3]);
      return 4;
    case Stmt::Kind::Label:
    case Stmt::Kind::Goto: {
      Label*& label = labels_[source[1].text];
      result.label = label = label != nullptr ? label : build_.label(plainName(source[1]));
      return 2;
    }
    case Stmt::Kind::Asm: readAssembly(source, result); return source.items.size();
    case Stmt::Kind::Case:
    case Stmt::Kind::Return:
      if (source.items.size() == 1) return 1;
      [[fallthrough]];
    default: result.value = expr(source[1]); return 2;
    }
  }

  Stmt* stmt(const SExpr& source) {
    if (source.head() == "noted") {
      Stmt* noted = stmt(source[2]);
      readNotes(source[1], noted->location, noted->remarks);
      return noted;
    }
    const auto kind = lookUp<Stmt::Kind>(words::kStmts, source.head());
    Stmt* result = kind ? build_.stmt(*kind) : build_.evaluate(expr(source));
    result->location.line = source.line;
    if (!kind) return result;
    Block* block = &result->body;
    for (std::size_t i = readHeader(source, *result); i < source.items.size(); ++i) {
      if (source[i].isWord() && source[i].text == "else") {
        block = &result->otherwise;
      } else if (source[i].head() == "unroll") {
        result->unroll = static_cast<unsigned>(source[i][1].number());
      } else {
        block->push_back(stmt(source[i]));
      }
    }
    return result;
  }

  Builder build_;
  std::size_t firstFile_;
  Entities defined_;
  llvm::StringMap<Record*> records_;
  llvm::DenseMap<const Record*, llvm::StringMap<Field*>> fields_;
  llvm::StringMap<Function*> functions_;
  llvm::StringMap<Variable*> globals_;
  llvm::StringMap<Variable*> locals_;
  llvm::StringMap<Label*> labels_;
};

}  // namespace

llvm::Error parseText(llvm::StringRef text, Module& module, Entities* defined) {
  try {
    Entities entities = Reader(module).read(readSExprs(text));
    if (defined != nullptr) *defined = std::move(entities);
  } catch (const SyntaxError& error) {
    return llvm::createStringError(error.what());
  }
  return llvm::Error::success();
}

}  // namespace cu2cl::ir
