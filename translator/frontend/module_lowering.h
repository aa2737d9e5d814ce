// Lowers functions on demand, starting from the kernels.
#pragma once

#include <deque>
#include <map>

#include "frontend/bit_fields.h"
#include "frontend/dispatch.h"
#include "frontend/source_notes.h"
#include "frontend/static_data.h"
#include "frontend/symbols.h"
#include "frontend/types.h"
#include "frontend/unsupported.h"
#include "parse/parse.h"

namespace cu2cl::frontend {

/// A function takes the address for its result if it returns by address, then `self`, then its own parameters.
/// Such a function has one more parameter, which points to what its `...` takes.
bool readsVariableArguments(const clang::FunctionDecl& decl);

class ModuleLowering {
 public:
  ModuleLowering(parse::Source& source, ir::Module& module);

  /// The function's body is lowered by the next `finish`, unless a device link is to supply it.
  ir::Function* request(const clang::FunctionDecl& decl, Placement placement = {});

  /// Lowers all that was requested, and all that this calls.
  void finish();

  /// Why the function has no body, or null if it has one.
  const Unsupported* failureOf(const ir::Function& function) const;

  /// Null for a function that the front end made up.
  const clang::FunctionDecl* sourceOf(const ir::Function& function) const { return sources_.lookup(&function); }

  /// Remembers the first place where one function calls another.
  void noteCall(const ir::Function& caller, const ir::Function& callee, clang::SourceLocation location) {
    calls_.try_emplace({&caller, &callee}, location);
  }
  clang::SourceLocation placeOfCall(const ir::Function& caller, const ir::Function& callee) const {
    return calls_.lookup({&caller, &callee});
  }

  /// A function with the right parameters and no body.
  ir::Function* declare(const clang::FunctionDecl& decl, std::string name);
  ir::Function* declare(const clang::FunctionProtoType& type, const ir::Type* self, std::string name);

  /// A private variable with the declaration's name, type and qualifiers.
  ir::Variable* makeVariable(const clang::VarDecl& decl);

  /// Whether device code may call it.
  bool runsOnDevice(const clang::FunctionDecl& decl) const;

  /// Whether it is an `operator new` or `operator delete` that the device's heap stands in for.
  bool isHeapOperator(const clang::FunctionDecl& decl) const {
    return decl.isReplaceableGlobalAllocationFunction() && !(decl.isDefined() && runsOnDevice(decl));
  }

  /// The annotation that maps the function to one of OpenCL C, or null. `__builtin_sin` has that of `sin`.
  const clang::AnnotateAttr* primitiveOf(const clang::FunctionDecl& decl) const;

  /// The name of the user's constant or macro that the expression is, or nothing.
  std::string constantName(const clang::Expr& expr) const;

  void warn(clang::SourceLocation location, const std::string& message);

  parse::Source& source() { return source_; }
  clang::ASTContext& context() const { return source_.context; }
  ir::Module& module() const { return build_.module(); }
  SourceNotes& notes() { return notes_; }
  Symbols& symbols() { return symbols_; }
  Types& types() { return types_; }
  BitFields& bitFields() { return bitFields_; }
  Dispatch& dispatch() { return dispatch_; }
  StaticData& staticData() { return staticData_; }

 private:
  using Key = std::pair<const clang::FunctionDecl*, Placement>;

  void excuseHostCode();
  /// An array's bound in the user's constants, so that it follows an edit of those. Null unless it fits an `int`.
  ir::Expr* extentFrom(const clang::Expr& source) const;
  const ir::Type* parameterType(clang::QualType type, bool isKernel);

  parse::Source& source_;
  ir::Builder build_;
  SourceNotes notes_;
  Symbols symbols_;
  Types types_;
  BitFields bitFields_;
  Dispatch dispatch_;
  StaticData staticData_;
  std::map<Key, ir::Function*> functions_;
  std::deque<Key> pending_;
  llvm::DenseMap<const ir::Function*, const clang::FunctionDecl*> sources_;
  llvm::DenseMap<std::pair<const ir::Function*, const ir::Function*>, clang::SourceLocation> calls_;
  std::map<const ir::Function*, Unsupported> failures_;
};

}  // namespace cu2cl::frontend
