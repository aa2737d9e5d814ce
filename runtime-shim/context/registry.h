// The modules that host code has registered, and the way from a stub or a shadow to its description.
#pragma once

#include <map>

#include "programs/module.h"

namespace cu2cl::runtime {

class Registry {
 public:
  Module* addModule(const Module::Stored& stored);
  void addKernel(Module* module, const void* stub, const char* key);
  void addSignature(const void* stub, std::string signature);
  void addVariable(Module* module, const void* shadow, const char* key);
  void addManagedVariable(Module* module, void* storage, std::size_t size, const char* key);
  void deferModule(Module* module);
  void removeModule(Module* module);

  bool contains(Module* module) const;
  /// While this stays the same, so does what each address stands for.
  std::uint64_t removals() const { return removals_; }
  /// Throw CUDA's error if the address is not registered.
  KernelRef kernelAt(const void* stub) const;
  VariableRef variableAt(const void* shadow) const;
  /// Null unless it is a managed variable that host code has storage for.
  void* managedStorage(Module* module, std::string_view key) const;
  bool hasManagedStorage(Module* module) const;
  /// Leaves out those of deferred modules.
  std::vector<const void*> stubs() const;
  /// In the order of their registration, which is the same in each run of a program.
  std::vector<std::shared_ptr<Module>> modules() const;
  /// The highest `__CUDA_ARCH__` of the modules that are not deferred, or 0.
  std::uint32_t newestArchitecture();

 private:
  struct Name {
    std::shared_ptr<Module> module;
    const char* key;
    std::optional<std::string> signature;  ///< Of a port's stub.
  };
  struct Registered {
    std::shared_ptr<Module> module;
    std::map<std::string_view, void*> managedStorage;
    bool isDeferred = false;
  };
  /// Of several names for one address, the first stays first.
  using Names = std::multimap<const void*, Name>;

  std::optional<Name> find(const Names& names, const void* address) const;

  mutable std::mutex mutex_;
  std::map<Module*, Registered> modules_;
  std::vector<std::shared_ptr<Module>> inOrder_;
  std::optional<std::uint32_t> newestArchitecture_;
  Names kernels_;
  Names variables_;
  std::atomic<std::uint64_t> removals_ = 0;
};

Registry& registry();

}  // namespace cu2cl::runtime
