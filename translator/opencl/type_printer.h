// Spells types, and defines each record before its first use.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include "ir/ir.h"

namespace cu2cl::opencl {

class TypePrinter {
 public:
  /// All kernels share the definition of a record, so its members are declared with the aliasing of them all.
  explicit TypePrinter(ir::Aliasing ofRecords) : ofRecords_(std::move(ofRecords)) {}

  /// For the declarations that follow.
  void setAliasing(ir::Aliasing aliasing) { aliasing_ = std::move(aliasing); }

  /// `declarator` is a name, or empty for a cast. `qualifiers`, each followed by a space, are the declared object's
  /// own.
  std::string declare(const ir::Type* type, std::string declarator = "", std::string qualifiers = "",
                      llvm::ArrayRef<std::string> extents = {});

  /// The definitions that the declarations since the last call need.
  std::string takeDefinitions();

 private:
  std::string nameOf(const ir::Type* type, bool isBehindPointer);
  std::string aliasOf(const ir::Type* type);
  void define(const ir::Record& record);

  ir::Aliasing ofRecords_;
  ir::Aliasing aliasing_;
  std::string definitions_;
  llvm::DenseSet<const ir::Record*> defined_;
  llvm::DenseMap<const ir::Type*, std::string> aliases_;
  std::vector<const ir::Record*> pointedTo_;  ///< Named inside a record, and not yet defined.
  unsigned recordsOpen_ = 0;
};

/// ` __attribute__((a, b))`, or nothing for no attributes.
std::string attributes(const std::vector<std::string>& list);

std::string alignedTo(std::uint64_t alignment);

}  // namespace cu2cl::opencl
