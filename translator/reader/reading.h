// What the parts of the reader share. They throw `Unsupported` for OpenCL C that the IR cannot say.
#pragma once

#include <clang/AST/ASTContext.h>

#include "frontend/source_notes.h"
#include "frontend/unsupported.h"
#include "ir/builder.h"
#include "pipeline/program.h"

namespace cu2cl::reader {

using frontend::Unsupported;

struct Reading {
  Reading(clang::ASTContext& context, pipeline::Program& program) : context(context), program(program) {}

  clang::ASTContext& context;
  pipeline::Program& program;
  ir::Builder build{program.code};
  frontend::SourceNotes notes{context, program.code};

  ir::Aliasing aliasing;  ///< Of all the types that have been read.
  llvm::DenseMap<const clang::RecordDecl*, ir::Record*> records;
  llvm::DenseMap<const clang::FunctionDecl*, ir::Function*> functions;
  llvm::DenseSet<const clang::FunctionDecl*> unfinished;
  llvm::DenseMap<const clang::VarDecl*, ir::Variable*> variables;
  llvm::DenseMap<const clang::VarDecl*, ir::Variable*> constants;  ///< Those in the `constant` space.
  llvm::DenseMap<const clang::LabelDecl*, ir::Label*> labels;
};

}  // namespace cu2cl::reader
