// The edits of the IR that join units, once it is known what each symbol names.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "ir/text.h"
#include "pipeline/program.h"

namespace cu2cl::linker {

/// What takes the place of a declaration, or of a second definition.
struct Replacements {
  llvm::DenseMap<const ir::Function*, ir::Function*> functions;
  llvm::DenseMap<const ir::Variable*, ir::Variable*> variables;
};

bool hasData(const ir::Variable& variable);

/// Gives the switch behind a virtual or indirect call the targets that another unit's copy of it knows.
void addTargets(ir::Function& dispatcher, ir::Function& copy);

/// Applies the replacements to all that the entries reach, and keeps one of each set of equal functions with one
/// symbol. Inline functions that differ, as macros or static helpers can make them, stay apart.
void redirectCode(pipeline::Program& program, Replacements& replacements);

/// Takes the replaced variables out of the description, and numbers the others again.
void dropReplacedData(format::Description& description, llvm::ArrayRef<ir::Variable*> variables,
                      const Replacements& replacements);

}  // namespace cu2cl::linker
