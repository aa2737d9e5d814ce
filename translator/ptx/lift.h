// Gives inline PTX a portable form beside its native one, as `ir/ptx_forms.h` describes.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>

#include <functional>
#include <stdexcept>

#include "ir/builder.h"

namespace cu2cl::ptx {

/// The PTX of the statement there is malformed.
struct Error : std::runtime_error {
  Error(const std::string& message, ir::Location location) : std::runtime_error(message), location(location) {}

  ir::Location location;
};

/// Statements that hand registers, the carry flag or an mbarrier to each other, and so must all run in the same form.
class Group {
 public:
  /// Takes the capabilities that a new member's conditions ask for.
  void join(llvm::ArrayRef<ir::Expr*> capabilities);
  /// For a member that has only the native form.
  void keepNative();

 private:
  void update();

  std::vector<ir::Expr*> capabilities_;
  std::int64_t highest_ = 0;
  bool staysNative_ = false;
};

class Lifter {
 public:
  using Warn = std::function<void(ir::Location, const std::string&)>;
  /// Gives the program's variable with this symbol, or null.
  using FindVariable = std::function<ir::Variable*(llvm::StringRef)>;

  /// `warn` hears of each statement that has no portable form. Such a statement stays as it is.
  Lifter(ir::Module& module, Warn warn, FindVariable findVariable)
      : build_(module), warn_(std::move(warn)), findVariable_(std::move(findVariable)) {}

  /// Takes each function once, as the front end made it. Throws `Error`.
  void lift(ir::Function& function);

 private:
  class FunctionLifter;

  ir::Builder build_;
  Warn warn_;
  FindVariable findVariable_;
  llvm::StringSet<> warned_;
  llvm::StringSet<> outlivingNames_;
  Group carrying_;
  Group usingMbarriers_;
  ir::Function* threadRank_ = nullptr;
};

}  // namespace cu2cl::ptx
