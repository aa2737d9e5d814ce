// Finds where the printed code reads memory, writes it and divides, so that the runtime can edit those places without
// parsing it.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <string>

#include "ir/ir.h"

namespace cu2cl::opencl {

/// For each expression, a letter of `format::Access` for each edit that may enclose it, outermost first.
using Accesses = llvm::DenseMap<const ir::Expr*, std::string>;

/// With the letter after it, a mark in a text.
inline constexpr char kAccessMark = '\0';

Accesses accessesOf(const ir::Module& module);

/// Encloses an expression's text in marks, which no other text of a source can hold.
std::string withAccessMarks(std::string text, const std::string& accesses);

/// Takes the marks out of a source, and returns their places as `format::Description::accesses` lists them.
std::string takeAccessMarks(std::string& source);

}  // namespace cu2cl::opencl
