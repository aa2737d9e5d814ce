// A module on one device: its variables' memory and its kernels, each made when first needed.
#pragma once

#include <functional>

#include "launch/loaded_kernel.h"
#include "launch/variable_contents.h"

namespace cu2cl::runtime {

class LoadedModule {
 public:
  LoadedModule(Context& context, std::shared_ptr<Module> module);
  ~LoadedModule();

  /// Translates it, if this is its first use.
  LoadedKernel& kernel(std::size_t index);
  LoadedKernel& kernelOf(std::string_view key) { return kernel(module_->kernelOf(key)); }
  /// The most dynamic shared memory that the program has allowed to any of its kernels; 0 if none has more than usual.
  std::uint32_t raisedSharedBytes() const;
  /// For a managed variable, this is its host address.
  Address addressOfVariable(std::size_t index);
  VariableContents& contents() { return contents_; }
  /// From now on, each launch gets `address()` in place of the variable. Null undoes that.
  void redirect(std::size_t index, std::function<Address()> address);

 private:
  struct Slot {
    std::mutex mutex;
    std::unique_ptr<LoadedKernel> owned;
    std::atomic<LoadedKernel*> ready = nullptr;
  };

  void loadVariables();
  void initialize(const format::Variable& variable, const Allocation& storage, const std::vector<Address>& addresses);

  Context& context_;
  std::shared_ptr<Module> module_;
  std::vector<Slot> kernels_;
  std::mutex mutex_;
  std::vector<Address> addresses_;
  std::vector<Allocation> allocations_;
  VariableContents contents_;
  std::map<std::size_t, std::function<Address()>> redirections_;
};

/// A kernel on one device, with a share in its module.
struct Function {
  std::shared_ptr<LoadedModule> module;
  LoadedKernel& kernel;
};

}  // namespace cu2cl::runtime
