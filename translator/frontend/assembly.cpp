// `asm` statements, with their text and operands. translator/ptx then gives them a portable form.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include "frontend/places.h"
#include "frontend/statements.h"
#include "frontend/values.h"

namespace cu2cl::frontend {

using namespace clang;

namespace {

bool isText(const GCCAsmStmt& stmt, unsigned input) { return stmt.getInputConstraint(input) == "C"; }

bool isWide(llvm::StringRef constraint) { return constraint.ends_with('q'); }

/// How the operands stand in the text. One of 128 bits is a register, which two operands of 64 bits fill or take.
class OperandTexts {
 public:
  OperandTexts(const GCCAsmStmt& stmt, ASTContext& context) {
    for (unsigned i = 0; i < stmt.getNumOutputs(); ++i) add(stmt.getOutputConstraint(i));
    for (unsigned i = 0; i < stmt.getNumInputs(); ++i) {
      const Expr& input = *stmt.getInputExpr(i);
      if (!isText(stmt, i)) {
        add(stmt.getInputConstraint(i));
      } else if (const std::optional<std::string> text = input.tryEvaluateString(context)) {
        texts.push_back(*text);
      } else {
        throw Unsupported("a \"C\" operand must be a constant string", input.getExprLoc());
      }
    }
  }

  std::string around(const std::string& text) const {
    return before_.empty() ? text : "{" + before_ + text + after_ + "}";
  }

  /// A "C" operand's constant string, else its number among the rest.
  std::vector<std::string> texts;

 private:
  void add(llvm::StringRef constraint) {
    if (!isWide(constraint)) return texts.push_back("%" + std::to_string(count_++));
    const std::string name = "wide$" + std::to_string(count_);
    const std::string halves = llvm::formatv("{{%{0}, %{1}}", count_, count_ + 1);
    count_ += 2;
    texts.push_back(name);
    before_ += ".reg .b128 " + name + ";\n";
    if (!constraint.starts_with('=')) before_ += "mov.b128 " + name + ", " + halves + ";\n";
    if (constraint.size() > 1) after_ += "\nmov.b128 " + halves + ", " + name + ";";
  }

  unsigned count_ = 0;
  std::string before_, after_;
};

void addHalves(const ir::Builder& build, ir::Expr* place, std::vector<ir::Expr*>& operands) {
  if (place->type->size() != 16) throw Unsupported("a \"q\" operand must have 128 bits");
  for (const int offset : {0, 8})
    operands.push_back(
        build.deref(build.rebase(build.u64(), build.addressOf(build.clone(place)), build.integer(offset))));
}

/// Numbers the named operands, and doubles the `%` of a special register, which nvcc lets stand alone.
std::string normalizedText(const GCCAsmStmt& stmt, ASTContext& context) {
  const OperandTexts texts(stmt, context);
  const std::vector<std::string>& operands = texts.texts;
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
  return texts.around(result);
}

}  // namespace

void StatementLowering::lowerAssembly(const GCCAsmStmt& stmt) {
  ir::Assembly assembly{.text = normalizedText(stmt, context_),
                        .isVolatile = stmt.isVolatile() || stmt.getNumOutputs() == 0};
  for (unsigned i = 0; i < stmt.getNumClobbers(); ++i) assembly.clobbersMemory |= stmt.getClobber(i) == "memory";

  // PTX sees a pointer as its 64-bit address.
  ir::Stmt* result = build_.stmt(ir::Stmt::Kind::Asm);
  ir::Block writeBacks;
  for (unsigned i = 0; i < stmt.getNumOutputs(); ++i) {
    ir::Expr* output = sequencer_.stabilize(places_.place(*stmt.getOutputExpr(i)));
    if (const llvm::StringRef constraint = stmt.getOutputConstraint(i); isWide(constraint)) {
      addHalves(build_, output, result->operands);
      assembly.constraints.insert(assembly.constraints.end(), 2, constraint.drop_back().str() + 'l');
      continue;
    }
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
  assembly.outputs = result->operands.size();
  std::vector<Operand> inputs;
  std::vector<bool> areWide;
  for (unsigned i = 0; i < stmt.getNumInputs(); ++i) {
    if (isText(stmt, i)) continue;
    const bool hasHalves = isWide(stmt.getInputConstraint(i));
    assembly.constraints.insert(assembly.constraints.end(), hasHalves ? 2 : 1,
                                hasHalves ? "l" : stmt.getInputConstraint(i).str());
    areWide.push_back(hasHalves);
    inputs.emplace_back([&, i] {
      ir::Expr* input = stmt.getInputConstraint(i) == "n" ? values_.constant(*stmt.getInputExpr(i))
                                                          : values_.value(*stmt.getInputExpr(i));
      if (input == nullptr)
        throw Unsupported("an \"n\" operand must be a constant", stmt.getInputExpr(i)->getExprLoc());
      return input->type->isPointer() ? build_.cast(build_.u64(), input) : input;
    });
  }
  for (const auto [input, hasHalves] : llvm::zip(sequencer_.inOrder(inputs), areWide)) {
    hasHalves ? addHalves(build_, sequencer_.temporary(input->type, "wide", input), result->operands)
              : result->operands.push_back(input);
  }
  if (llvm::StringRef(assembly.text).trim().empty() && assembly.outputs == 0) return;
  result->assembly = build_.module().add(std::move(assembly));
  sequencer_.emit(result);
  sequencer_.append(writeBacks);
}

}  // namespace cu2cl::frontend
