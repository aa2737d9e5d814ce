// The names that a function's PTX declares. A block may span several `asm` statements, as may its registers.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include "ptx/scalar.h"
#include "ptx/syntax.h"

namespace cu2cl::ptx {

/// The PTX may be right, but only ptxas can say. The text names what has no portable form.
struct NotPortable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Register {
  ir::Expr* place = nullptr;  ///< Or a value, if it is never written. Its type need not be the register's.
  unsigned bits = 0;
};

class Scopes {
 public:
  /// `outliving` gathers the names that any statement of the module leaves for later ones.
  Scopes(const ir::Builder& build, llvm::StringSet<>& outliving) : build_(build), outliving_(outliving), scopes_(1) {}

  /// Declares a label that all statements see.
  const ir::Label* addFarLabel(llvm::StringRef name);

  /// Starts an `asm` statement.
  void enter(llvm::ArrayRef<Statement> statements);
  /// `index` is that of the `{` in that list.
  void open(std::size_t index);
  void close();
  void declare(const Declaration& declaration);
  bool allClosed() const { return scopes_.size() == 1; }

  /// One for each element of a vector register, and none if nothing declares the name.
  std::vector<Register> find(llvm::StringRef name);
  ir::Label* label(llvm::StringRef name);

  /// Whether the statement shares a block or a register with others.
  bool isShared() const { return isShared_; }
  /// Of the registers that end with the statement.
  ir::Block takeLocalDeclarations() { return std::exchange(localDeclarations_, {}); }
  ir::Block takeLastingDeclarations() { return std::exchange(lastingDeclarations_, {}); }

 private:
  struct Family {
    const Scalar* type = nullptr;  ///< Null for a variable in memory.
    unsigned elements = 1;
    std::uint64_t count = 0;
  };
  struct Scope {
    bool isLocal = false;  ///< It starts and ends in the present statement.
    llvm::StringMap<Family> singles;
    llvm::StringMap<Family> numbered;
    llvm::StringMap<std::vector<Register>> used;
    llvm::StringMap<ir::Label*> labels;

    const Family* familyOf(llvm::StringRef name) const;
  };

  bool addLabels(std::size_t first);
  std::vector<Register> create(llvm::StringRef name, const Family& family, bool isLocal);

  ir::Builder build_;
  llvm::StringSet<>& outliving_;
  llvm::ArrayRef<Statement> statements_;
  std::vector<Scope> scopes_;
  llvm::StringMap<ir::Label*> farLabels_;
  ir::Block localDeclarations_;
  ir::Block lastingDeclarations_;
  bool isShared_ = false;
};

}  // namespace cu2cl::ptx
