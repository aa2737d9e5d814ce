// What the source text adds to the AST: places, comments, and the names of constants.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringMap.h>

#include "ir/ir.h"

namespace cu2cl::frontend {

class SourceNotes {
 public:
  SourceNotes(clang::ASTContext& context, ir::Module& module)
      : context_(context), sources_(context.getSourceManager()), module_(module) {}

  ir::Location locate(clang::SourceLocation location);

  /// `file:line`, or with `withColumn`, `file:line:column`.
  std::string describe(clang::SourceLocation location, bool withColumn = false) const;

  /// The comments on the lines above the range, and the one that ends its last line.
  ir::Remarks remarksAround(clang::SourceRange range) const;

  /// The user's macro that the expression is exactly one use of, or nothing.
  std::string macroName(const clang::Expr& expr) const;

  bool isHexadecimal(const clang::IntegerLiteral& literal) const;

  bool isLibrary(clang::SourceLocation location) const { return sources_.isInSystemHeader(location); }

 private:
  /// The same, for a use in the body of another macro.
  std::string innerMacroName(const clang::Expr& expr) const;

  /// The file's text, split where the location is.
  std::pair<llvm::StringRef, llvm::StringRef> splitAt(clang::SourceLocation location) const;

  clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  ir::Module& module_;
  llvm::StringMap<std::uint32_t> files_;
};

}  // namespace cu2cl::frontend
