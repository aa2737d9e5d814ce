#pragma once

#include <llvm/ADT/StringRef.h>

#include "opencl/accesses.h"
#include "opencl/type_printer.h"

namespace cu2cl::opencl {

/// Prints with the parentheses that C needs, and those that a careful writer adds.
class ExpressionPrinter {
 public:
  ExpressionPrinter(TypePrinter& types, const Accesses& marked) : types_(types), marked_(marked) {}

  /// For a place where a comma would do no harm.
  std::string print(const ir::Expr& expr);
  std::string printArgument(const ir::Expr& expr);
  /// An aggregate is then a bare list.
  std::string printInitializer(const ir::Expr& expr);

  /// From now on these uses are printed as such, where they still have the shape of their macro. Null is for none.
  void keepMacros(const std::map<ir::Span, ir::MacroUse>* uses) { macroUses_ = uses; }

  /// A `#define` for each named constant and each macro that was first printed since the last call.
  std::string takeConstants() { return std::exchange(constants_, {}) + std::exchange(macros_, {}); }

 private:
  struct Text {
    std::string text;
    int precedence;
  };

  /// The body of a macro that is being printed, in which each argument is the name of its parameter.
  struct Expansion {
    const ir::MacroUse& use;
    std::vector<std::vector<const ir::Expr*>> arguments;  ///< All occurrences of each.
  };

  Text render(const ir::Expr& expr);
  std::optional<Text> renderParameter(const ir::Expr& expr);
  std::optional<Text> renderMacroUse(const ir::Expr& expr);
  std::optional<std::string> textOfAll(const std::vector<const ir::Expr*>& occurrences);
  Text renderUnmarked(const ir::Expr& expr);
  Text renderAggregate(const ir::Expr& expr);
  Text renderLiteral(const ir::Expr& expr);
  Text renderUnary(const ir::Expr& expr);
  Text renderBinary(const ir::Expr& expr);
  Text renderRebase(const ir::Expr& expr);
  std::string operand(const ir::Expr& expr, int precedence);

  TypePrinter& types_;
  const Accesses& marked_;
  std::set<std::string> defined_;
  std::string constants_;
  const std::map<ir::Span, ir::MacroUse>* macroUses_ = nullptr;
  Expansion* expansion_ = nullptr;
  std::map<std::string, std::string> macroDefinitions_;
  std::string macros_;
};

/// A C string literal with the same bytes.
std::string quoted(llvm::StringRef text);

}  // namespace cu2cl::opencl
