// Variables that outlive a thread: shared memory, and the memory that the shim holds for a module.
#pragma once

#include <clang/AST/APValue.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/StringMap.h>

#include <deque>

#include "format/description.h"
#include "ir/builder.h"

namespace cu2cl::frontend {

class ModuleLowering;

class StaticData {
 public:
  explicit StaticData(ModuleLowering& owner);

  /// For a variable with static storage, or an object that Clang made for a template argument.
  ir::Variable* variableFor(const clang::ValueDecl& decl);
  ir::Variable* variableFor(const clang::StringLiteral& literal);
  /// The one outside all functions whose mangled name this is, or null.
  ir::Variable* variableNamed(llvm::StringRef symbol);

  /// Indexed by `ir::Variable::dataIndex`.
  std::vector<format::Variable> describe() const { return {data_.begin(), data_.end()}; }

 private:
  ir::Variable* createShared(const clang::VarDecl& decl);
  ir::Variable* createOwned(const clang::VarDecl& decl);
  ir::Variable* create(const void* source, const std::string& name, clang::QualType type, bool isReadOnly);
  ir::Variable* variableFor(clang::APValue::LValueBase base);
  void encode(format::Variable& data, std::uint64_t offset, const clang::APValue& value, clang::QualType type);
  void encodeRecord(format::Variable& data, std::uint64_t offset, const clang::APValue& value,
                    const clang::CXXRecordDecl& record);
  void encodeField(format::Variable& data, std::uint64_t offset, const clang::APValue& value,
                   const clang::FieldDecl& field);
  void encodeAddress(format::Variable& data, std::uint64_t offset, const clang::APValue& value);
  void encodeMemberPointer(format::Variable& data, std::uint64_t offset, const clang::APValue& value,
                           clang::QualType type);

  ModuleLowering& owner_;
  ir::Builder build_;
  std::deque<format::Variable> data_;
  llvm::DenseMap<const void*, ir::Variable*> variables_;
  llvm::StringMap<ir::Variable*> strings_;
};

}  // namespace cu2cl::frontend
