// OpenCL C has no bit-fields, so each gets a pair of functions that work on the record's bytes.
#pragma once

#include "frontend/types.h"

namespace cu2cl::frontend {

class BitFields {
 public:
  BitFields(Types& types, ir::Module& module) : types_(types), build_(module) {}

  /// `object` points to the record.
  ir::Expr* read(const clang::FieldDecl& field, ir::Expr* object);

  /// Gives the value that the field then holds.
  ir::Expr* write(const clang::FieldDecl& field, ir::Expr* object, ir::Expr* value);

 private:
  ir::Function* reader(const clang::FieldDecl& field);
  ir::Function* writer(const clang::FieldDecl& field);
  ir::Function* accessor(const clang::FieldDecl& field, const char* verb);
  ir::Expr* byteOf(const ir::Function& accessor, std::int64_t offset) const;
  /// Shifts left by a positive count, and right by a negative one.
  ir::Expr* shift(ir::Expr* value, std::int64_t count) const;

  Types& types_;
  ir::Builder build_;
  llvm::DenseMap<const clang::FieldDecl*, ir::Function*> readers_;
  llvm::DenseMap<const clang::FieldDecl*, ir::Function*> writers_;
};

}  // namespace cu2cl::frontend
