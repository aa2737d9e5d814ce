// Virtual calls and function pointers, as switches over the possible targets.
#pragma once

#include <clang/AST/DeclCXX.h>
#include <llvm/ADT/MapVector.h>

#include <map>

#include "ir/builder.h"

namespace cu2cl::frontend {

class ModuleLowering;

/// Where an object lies in its complete object. Only a class with virtual bases needs to know.
struct Placement {
  const clang::CXXRecordDecl* complete = nullptr;  ///< Null if the object is complete itself.
  std::int64_t offset = 0;
  bool isDeleted = false;  ///< Asks for a destructor that also frees the complete object.

  auto operator<=>(const Placement&) const = default;
};

/// In place of a table's address, a dynamic object holds a number that says what it is. Numbers are hashes of names,
/// so an object or a function pointer from another module matches the same target or none. A device link joins the
/// switches of its sources.
class Dispatch {
 public:
  struct TypeTag {
    std::int64_t offset;  ///< From the start of the object.
    std::uint64_t number;
  };

  explicit Dispatch(ModuleLowering& owner);

  /// What a constructor or destructor of the class stores in the object.
  std::vector<TypeTag> tagsOf(const clang::CXXRecordDecl& type, Placement placement);

  /// The value of a pointer to the function or member function.
  std::uint64_t numberOf(const clang::FunctionDecl& function);
  ir::Expr* pointerTo(const clang::FunctionDecl& function);

  /// Takes the method's own parameters, and calls the final overrider.
  ir::Function* virtualCall(const clang::CXXMethodDecl& method);

  /// Takes a pointer to the destructor's class. If the complete object has an `operator delete` of the user's, it
  /// deletes the object and gives true. A unit of an earlier release adds no cases, and its objects give false.
  ir::Function* customDelete(const clang::CXXDestructorDecl& destructor);

  /// Takes a function's number, then its parameters.
  ir::Function* indirectCall(const clang::FunctionProtoType& type, bool isMember);

  /// Takes a pointer to `type`, and gives the bytes to its virtual base, or with no base, to the complete object.
  ir::Function* offsetOf(const clang::CXXRecordDecl& type, const clang::CXXRecordDecl* base);

  /// Writes the bodies of those functions for the targets known so far, which may ask for further functions.
  void writeBodies();

 private:
  struct Subobject {
    const clang::CXXRecordDecl* type;
    std::int64_t offset;  ///< In the complete object.

    bool operator==(const Subobject&) const = default;
  };
  struct Table {
    Subobject object;  ///< Its dynamic type, which under construction is a base of the complete object.
    const clang::CXXRecordDecl* complete;
    std::int64_t offset;  ///< Of the tag, in the complete object.
  };
  using Signature = std::pair<const clang::Type*, bool>;

  std::string identityOf(const clang::NamedDecl& decl) const;
  void offerTargets();
  void offerOverriders(const clang::CXXRecordDecl& type);
  std::vector<Subobject> subobjectsOf(Subobject object, const clang::CXXRecordDecl& complete) const;
  Signature signatureOf(const clang::FunctionProtoType& type, bool isMember) const;
  ir::Block callOverrider(const clang::CXXMethodDecl& method, const ir::Function& caller, const Table& table);
  ir::Block callDeletingDestructor(const ir::Function& caller, const Table& table);
  ir::Expr* forward(ir::Function* target, const ir::Function& caller, std::size_t skipped, std::int64_t thisOffset);
  void switchOnType(ir::Function& function, const clang::CXXRecordDecl& type,
                    llvm::function_ref<ir::Block(const Table&)> body);
  void finishSwitch(ir::Function& function, ir::Expr* number, ir::Block cases, const std::string& failure);
  ir::Stmt* caseOf(std::uint64_t number) const;

  ModuleLowering& owner_;
  ir::Builder build_;
  std::map<std::uint64_t, Table> tables_;
  std::map<Signature, std::map<std::uint64_t, const clang::FunctionDecl*>> targets_;
  llvm::MapVector<const clang::CXXMethodDecl*, ir::Function*> virtualCalls_;
  llvm::MapVector<const clang::CXXRecordDecl*, ir::Function*> customDeletes_;
  llvm::MapVector<Signature, ir::Function*, std::map<Signature, unsigned>> indirectCalls_;
  llvm::MapVector<std::pair<const clang::CXXRecordDecl*, const clang::CXXRecordDecl*>, ir::Function*> offsets_;
};

}  // namespace cu2cl::frontend
