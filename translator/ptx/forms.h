// The table of instructions that have a portable form. Each family keeps its part in its own file.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "ptx/syntax.h"

namespace cu2cl::ptx {

class Operation;

/// The compute capability of the oldest GPUs, times ten.
inline constexpr unsigned kAnyGpu = 30;
/// The portable form runs even on a device that runs PTX.
inline constexpr unsigned kNoGpu = 1000;

struct Form {
  llvm::StringLiteral opcode;  ///< Or several, as in `atom|red`.
  /// Groups such as `lo|hi`, of which an instruction takes one word each. Those in brackets may be left out, and
  /// `$name` stands for a common set of words. Only the types must come in this order.
  llvm::StringLiteral modifiers;
  /// A letter for each operand, which may be left out after a `?`: `t` has the instruction's first type, `s` its last,
  /// and `w` is twice as wide as `t`; `u` is u32, `f` f32 and `p` a predicate; `*` is anything else.
  llvm::StringLiteral operands;
  void (*lift)(Operation&);
  /// What `lift` computes with, if it serves several forms.
  llvm::StringLiteral function = "";
  /// The first GPU that has it. Some modifiers ask for a later one.
  unsigned since = kAnyGpu;
};

llvm::ArrayRef<Form> integerForms();
llvm::ArrayRef<Form> realForms();
llvm::ArrayRef<Form> comparisonForms();
llvm::ArrayRef<Form> conversionForms();
llvm::ArrayRef<Form> videoForms();
llvm::ArrayRef<Form> memoryForms();
llvm::ArrayRef<Form> copyForms();
llvm::ArrayRef<Form> controlForms();
llvm::ArrayRef<Form> warpForms();
llvm::ArrayRef<Form> matrixForms();
llvm::ArrayRef<Form> fragmentForms();
llvm::ArrayRef<Form> textureForms();

const std::vector<Form>& allForms();

/// A form's modifiers with each `$name` spelled out.
std::string withoutSets(llvm::StringRef modifiers);

/// Throws `NotPortable` if the instruction may be one that the table lacks, and else `Malformed`.
const Form& formOf(const Instruction& instruction);

/// The first GPU that has the instruction.
unsigned firstGpu(const Instruction& instruction, const Form& form);

/// The table as Markdown, for the manual.
std::string describeForms();

}  // namespace cu2cl::ptx
