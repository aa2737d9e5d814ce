// `asm` statements, with their text and operands. translator/ptx then gives them a portable form.
#include <llvm/ADT/StringExtras.h>

#include "frontend/places.h"
#include "frontend/statements.h"
#include "frontend/values.h"

namespace cu2cl::frontend {

using namespace clang;

namespace {

bool isText(const GCCAsmStmt& stmt, unsigned input) { return stmt.getInputConstraint(input) == "C"; }

/// What stands in the text for each operand: a "C" operand's constant string, else its number among the rest.
std::vector<std::string> operandTexts(const GCCAsmStmt& stmt, ASTContext& context) {
  std::vector<std::string> texts;
  unsigned number = 0;
  while (number < stmt.getNumOutputs()) texts.push_back("%" + std::to_string(number++));
  for (unsigned i = 0; i < stmt.getNumInputs(); ++i) {
    const Expr& input = *stmt.getInputExpr(i);
    const std::optional<std::string> text =
        isText(stmt, i) ? input.tryEvaluateString(context) : "%" + std::to_string(number++);
    if (!text) throw Unsupported("a \"C\" operand must be a constant string", input.getExprLoc());
    texts.push_back(*text);
  }
  return texts;
}

/// Numbers the named operands, and doubles the `%` of a special register, which nvcc lets stand alone.
std::string normalizedText(const GCCAsmStmt& stmt, ASTContext& context) {
  const std::vector<std::string> operands = operandTexts(stmt, context);
  std::string result;
  for (llvm::StringRef text = stmt.getAsmString()->getString(); !text.empty();) {
    const llvm::StringRef plain = text.take_until([](char c) { return c == '%'; });
    result += plain;
    text = text.drop_front(plain.size());
    if (text.consume_front("%[")) {
      const auto [name, rest] = text.split(']');
      const int operand = stmt.getNamedOperand(name);
      if (operand < 0) throw Unsupported("the assembly has no operand named '" + name.str() + "'");
      result += operands[operand];
      text = rest;
    } else if (text.consume_front("%%")) {
      result += "%%";
    } else if (text.consume_front("%")) {
      unsigned operand = 0;
      const bool isSpecialRegister = text.consumeInteger(10, operand);
      if (!isSpecialRegister && operand >= operands.size())
        throw Unsupported("the assembly has no operand " + std::to_string(operand));
      result += isSpecialRegister ? "%%" : operands[operand];
    }
  }
  return result;
}

}  // namespace

void StatementLowering::lowerAssembly(const GCCAsmStmt& stmt) {
  ir::Assembly assembly{.text = normalizedText(stmt, context_),
                        .outputs = stmt.getNumOutputs(),
                        .isVolatile = stmt.isVolatile() || stmt.getNumOutputs() == 0};
  for (unsigned i = 0; i < stmt.getNumClobbers(); ++i) assembly.clobbersMemory |= stmt.getClobber(i) == "memory";

  // PTX sees a pointer as its 64-bit address.
  ir::Stmt* result = build_.stmt(ir::Stmt::Kind::Asm);
  ir::Block writeBacks;
  for (unsigned i = 0; i < stmt.getNumOutputs(); ++i) {
    ir::Expr* output = sequencer_.stabilize(places_.place(*stmt.getOutputExpr(i)));
    if (output->type->isPointer()) {
      ir::Expr* bits = sequencer_.temporary(
          build_.u64(), "address",
          stmt.isOutputPlusConstraint(i) ? build_.cast(build_.u64(), build_.clone(output)) : nullptr);
      writeBacks.push_back(build_.store(output, build_.cast(output->type, build_.clone(bits))));
      output = bits;
    }
    assembly.constraints.push_back(stmt.getOutputConstraint(i).str());
    result->operands.push_back(output);
  }
  std::vector<Operand> inputs;
  for (unsigned i = 0; i < stmt.getNumInputs(); ++i) {
    if (isText(stmt, i)) continue;
    assembly.constraints.push_back(stmt.getInputConstraint(i).str());
    inputs.emplace_back([&, i] {
      ir::Expr* input = stmt.getInputConstraint(i) == "n" ? values_.constant(*stmt.getInputExpr(i))
                                                          : values_.value(*stmt.getInputExpr(i));
      if (input == nullptr)
        throw Unsupported("an \"n\" operand must be a constant", stmt.getInputExpr(i)->getExprLoc());
      return input->type->isPointer() ? build_.cast(build_.u64(), input) : input;
    });
  }
  llvm::append_range(result->operands, sequencer_.inOrder(inputs));
  if (llvm::StringRef(assembly.text).trim().empty() && assembly.outputs == 0) return;
  result->assembly = build_.module().add(std::move(assembly));
  sequencer_.emit(result);
  sequencer_.append(writeBacks);
}

}  // namespace cu2cl::frontend
