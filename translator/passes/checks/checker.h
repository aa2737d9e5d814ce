// What the checks of one function share: the thread's state, and the number of the line that is to blame.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "ir/builder.h"
#include "ir/walk.h"

namespace cu2cl::passes {

class Checker {
 public:
  explicit Checker(ir::Module& module);

  const ir::Builder& build() const { return build_; }
  ir::Function& function() const { return *function_; }
  const std::vector<ir::Location>& sites() const { return sites_; }

  /// Callees must come first. Between these two, checks may be added to the function.
  void enter(ir::Function& function);
  void leave();

  /// Visits the expressions that each statement itself holds, with that statement to blame.
  void forEachRoot(ir::ExprVisitor visit);

  /// Calls a check of the support library, which takes the state and the line after `arguments`.
  ir::Expr* check(const char* name, const ir::Type* result, std::vector<ir::Expr*> arguments);
  ir::Stmt* perform(const char* name, std::vector<ir::Expr*> arguments = {});
  ir::Expr* word(std::uint64_t value) const { return build_.integer(build_.u32(), static_cast<std::int64_t>(value)); }

  /// Whether the function is not the user's, so that the line of its caller is to blame.
  static bool borrowsLine(const ir::Function& function);

 private:
  ir::Expr* state();
  ir::Expr* site();

  ir::Builder build_;
  const ir::Type* stateType_;
  std::vector<ir::Location> sites_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers_;
  ir::FunctionSet checked_;

  ir::Function* function_ = nullptr;
  ir::Location location_;
  ir::Variable* state_ = nullptr;  ///< A kernel's own, or else a pointer to it.
  ir::Variable* borrowedSite_ = nullptr;
};

}  // namespace cu2cl::passes
