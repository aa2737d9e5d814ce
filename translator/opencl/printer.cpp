#include "opencl/printer.h"

#include <llvm/ADT/StringExtras.h>

#include "ir/crash_note.h"
#include "ir/ptx_forms.h"
#include "ir/walk.h"
#include "opencl/expression_printer.h"
#include "opencl/line_breaking.h"

namespace cu2cl::opencl {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

constexpr std::size_t kIndent = 4;

bool isPtxForm(const Stmt& stmt) { return nativeFormSince(stmt) || portableFormBefore(stmt); }

Aliasing aliasingOfAll(const Module& module) {
  Aliasing all;
  for (const Function* kernel : module.kernels) all.add(kernel->aliasing);
  return all;
}

class Printer {
 public:
  Printer(const Module& module, const Accesses& marked)
      : module_(module), types_(aliasingOfAll(module)), expressions_(types_, marked) {
    for (Function* kernel : module.kernels) {
      std::vector<Function*> forms = kernel->twins();
      forms.push_back(kernel);
      for (const Function* function : reachableFrom(forms)) aliasing_[function].add(kernel->aliasing);
    }
  }

  /// Leaves out what an earlier call has printed.
  Source print(const std::vector<Function*>& kernels, bool isForReaders) {
    isForReaders_ = isForReaders;
    expressions_.keepMacros(isForReaders ? &module_.macroUses : nullptr);
    for (const Function* function : reachableFrom(kernels)) {
      if (printed_.insert(function).second) print(*function);
    }
    Source source;
    std::string constants = expressions_.takeConstants();
    if (!constants.empty()) source.text = constants + "\n";
    auto line = static_cast<std::uint32_t>(llvm::count(source.text, '\n')) + 1;
    for (const Line& entry : lines_) {
      // A debugger must not take generated code for more of the line before it.
      if (entry.origin.line != 0 || module_.isForDebugger) source.origins.emplace_back(line, entry.origin);
      source.text += entry.text;
      line += llvm::count(entry.text, '\n');
    }
    if (!lines_.empty()) source.text.pop_back();
    lines_.clear();
    return source;
  }

 private:
  struct Line {
    std::string text;
    Location origin;
  };

  void add(const std::string& text, Location origin = {}, int outdent = 0) {
    const std::string line = std::string(text.empty() ? 0 : depth_ * kIndent - outdent, ' ') + text;
    lines_.push_back({(isForReaders_ ? withLineBreaks(line) : line) + "\n", origin});
  }

  void addComment(const std::string& text) { lines_.push_back({std::string(depth_ * kIndent, ' ') + text + "\n"}); }

  /// A comment that does not fit after its statement goes above it.
  void addSimple(const Stmt& stmt) {
    const std::string code = simple(stmt) + ";";
    const std::string& comment = stmt.remarks.after;
    if (comment.empty()) return add(code, stmt.location);
    const std::string line = std::string(depth_ * kIndent, ' ') + code + "  " + comment;
    if (widthOf(line) <= kLineWidth) return lines_.push_back({line + "\n", stmt.location});
    addComment(comment);
    add(code, stmt.location);
  }

  std::string declaration(const Variable& variable) {
    llvm::SmallVector<std::string> extents;
    for (const Expr* extent : variable.extents) extents.push_back(expressions_.print(*extent));
    const std::string qualifiers = std::string(variable.storage == Storage::Shared ? "local " : "") +
                                   (variable.isConst ? "const " : "") + (variable.isVolatile ? "volatile " : "") +
                                   (variable.isProgramCounter ? "CU2CL_PROGRAM_COUNTER " : "") +
                                   (variable.isRestrict ? "restrict " : "");
    return types_.declare(variable.type, variable.name, qualifiers, extents) +
           attributes({alignedTo(variable.alignment)});
  }

  std::string signature(const Function& function) {
    // Not `static`: LLVM would then put a kernel's local array into its callee, which not every driver can handle.
    std::string prefix = function.isKernel ? "kernel " : "";
    if (function.inlining != Inlining::Default && !function.isKernel) {
      prefix += attributes({function.inlining == Inlining::Always ? "always_inline" : "noinline"}).substr(1) + " ";
    }
    llvm::SmallVector<std::string> parameters;
    for (const Variable* parameter : function.parameters) parameters.push_back(declaration(*parameter));
    auto joined = [&](const std::string& separator) {
      return prefix + types_.declare(function.result,
                                     function.name + "(" +
                                         (parameters.empty() ? "void" : llvm::join(parameters, separator)) + ")");
    };
    std::string oneLine = joined(", ");
    if (oneLine.size() + 2 <= kLineWidth) return oneLine;
    const std::size_t column = oneLine.find(function.name + "(") + function.name.size() + 1;
    const auto fits = [&](const std::string& parameter) { return column + parameter.size() + 3 <= kLineWidth; };
    if (llvm::all_of(parameters, fits)) return joined(",\n" + std::string(column, ' '));
    const std::string newLine = "\n" + std::string(2 * kIndent, ' ');
    return joined("," + newLine).insert(column, newLine);
  }

  void print(const Function& function) {
    const std::size_t definitions = lines_.size();
    lines_.emplace_back();
    for (const std::string& comment : function.remarks.before) addComment(comment);
    types_.setAliasing(aliasing_.lookup(&function));
    add(signature(function) + " {", function.location);
    printBody(function.body);
    add("}");
    add("");
    lines_[definitions].text = types_.takeDefinitions();
  }

  void printBody(const Block& block) {
    ++depth_;
    for (std::size_t i = 0; i < block.size(); ++i) {
      const Stmt& stmt = *block[i];
      CrashNote::cameTo(stmt);
      if (stmt.remarks.blankLineBefore && i > 0) add("");
      for (const std::string& comment : stmt.remarks.before) addComment(comment);
      if (stmt.is(Kind::Label) || stmt.is(Kind::Case)) {
        // C wants a statement after a label, and a declaration is none.
        const bool isBare = i + 1 == block.size() || block[i + 1]->is(Kind::Declare) || isPtxForm(*block[i + 1]);
        add(marker(stmt) + (isBare ? ":;" : ":"), stmt.location, kIndent);
      } else if (isPtxForm(stmt)) {
        const bool isPaired =
            i + 1 < block.size() && nativeFormSince(stmt) && portableFormBefore(*block[i + 1]) == nativeFormSince(stmt);
        printPtxForm("#if " + expressions_.print(*stmt.value), stmt.body);
        if (isPaired) printPtxForm("#else", block[++i]->body);
        lines_.push_back({"#endif\n"});
      } else {
        print(stmt);
      }
    }
    --depth_;
  }

  /// Other drivers could not even parse the native form.
  void printPtxForm(const std::string& directive, const Block& body) {
    lines_.push_back({directive + "\n"});
    if (llvm::any_of(body, [](const Stmt* stmt) { return stmt->is(Kind::Declare); }))
      return print(Stmt{.kind = Kind::Scope, .location = body.front()->location, .body = body});
    --depth_;
    printBody(body);
    ++depth_;
  }

  std::string marker(const Stmt& stmt) {
    if (stmt.label != nullptr) return stmt.label->name;
    return stmt.value != nullptr ? "case " + expressions_.print(*stmt.value) : "default";
  }

  std::string optional(const char* prefix, const Expr* expr) {
    return expr != nullptr ? prefix + expressions_.print(*expr) : "";
  }

  /// A statement with no body, without its semicolon.
  std::string simple(const Stmt& stmt) {
    switch (stmt.kind) {
    case Kind::Declare:
      return declaration(*stmt.variable) +
             (stmt.value != nullptr ? " = " + expressions_.printInitializer(*stmt.value) : "");
    case Kind::Goto: return "goto " + stmt.label->name;
    case Kind::Break: return "break";
    case Kind::Continue: return "continue";
    case Kind::Return: return "return" + optional(" ", stmt.value);
    case Kind::Asm: return assembly(stmt);
    default: return expressions_.print(*stmt.value);
    }
  }

  std::string assembly(const Stmt& stmt) {
    const Assembly& code = *stmt.assembly;
    std::array<std::vector<std::string>, 3> sections;
    for (std::size_t i = 0; i < stmt.operands.size(); ++i) {
      sections.at(i < code.outputs ? 0 : 1)
          .push_back(quoted(code.constraints[i]) + "(" + expressions_.print(*stmt.operands[i]) + ")");
    }
    if (code.clobbersMemory) sections[2].emplace_back("\"memory\"");
    std::string text = code.isVolatile ? "__asm__ volatile(" : "__asm__(";
    const std::string newLine = "\n" + std::string(depth_ * kIndent + text.size(), ' ');
    text += quoted(code.text);
    const std::size_t count = code.clobbersMemory ? 3 : sections[1].empty() ? 1 : 2;
    for (std::size_t i = 0; i < count; ++i)
      text += newLine + (sections.at(i).empty() ? ":" : ": ") + llvm::join(sections.at(i), ", ");
    return text + ")";
  }

  std::string header(const Stmt& stmt) {
    switch (stmt.kind) {
    case Kind::For:
      return "for (" + (stmt.setup.empty() ? "" : simple(*stmt.setup[0])) + ";" + optional(" ", stmt.value) + ";" +
             optional(" ", stmt.step) + ") ";
    case Kind::While:
      return stmt.isOverLanes ? expressions_.print(*stmt.value) + " "
                              : "while (" + expressions_.print(*stmt.value) + ") ";
    case Kind::DoWhile: return "do ";
    case Kind::Switch: return "switch (" + expressions_.print(*stmt.value) + ") ";
    case Kind::If: return "if (" + expressions_.print(*stmt.value) + ") ";
    default: return "";
    }
  }

  void print(const Stmt& stmt) {
    if (!stmt.isLoop() && !stmt.is(Kind::If) && !stmt.is(Kind::Switch) && !stmt.is(Kind::Scope)) return addSimple(stmt);
    if (stmt.unroll) add(*stmt.unroll == 0 ? "#pragma unroll" : "#pragma unroll " + std::to_string(*stmt.unroll));
    add(header(stmt) + "{", stmt.location);
    printBody(stmt.body);
    for (const Block* rest = &stmt.otherwise; !rest->empty();) {
      const Stmt& next = *rest->front();
      const bool isChain = rest->size() == 1 && next.is(Kind::If) && !isPtxForm(next) && next.remarks.before.empty();
      add("} else " + (isChain ? header(next) : "") + "{", isChain ? next.location : Location{});
      printBody(isChain ? next.body : *rest);
      if (!isChain) break;
      rest = &next.otherwise;
    }
    add(stmt.is(Kind::DoWhile) ? "} while (" + expressions_.print(*stmt.value) + ");" : "}");
  }

  const Module& module_;
  llvm::DenseMap<const Function*, Aliasing> aliasing_;
  bool isForReaders_ = false;
  TypePrinter types_;
  ExpressionPrinter expressions_;
  FunctionSet printed_;
  std::vector<Line> lines_;
  std::size_t depth_ = 0;
};

}  // namespace

Sources print(const Module& module, const Accesses& marked) {
  std::vector<Function*> scheduled;
  for (const Function* kernel : module.kernels) llvm::append_range(scheduled, kernel->twins());
  Printer printer(module, marked);
  Source plain = printer.print(module.kernels, module.audience != Audience::Driver);
  return {std::move(plain), printer.print(scheduled, /*isForReaders=*/false)};
}

}  // namespace cu2cl::opencl
