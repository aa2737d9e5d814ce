// The modules that host code has registered, and the way from a stub or a shadow to its description.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "core/source_index.h"
#include "module/description.h"

namespace cu2cl::core {

/// One translated source. Its texts are read only when first needed. A damaged one is reported, and throws `Error`.
class Module {
 public:
  Module(const char* description, const char* source, const char* scheduledSource)
      : descriptionText_(description ? description : ""),
        plainText_(source ? source : ""),
        scheduledText_(scheduledSource ? scheduledSource : "") {}

  const module::Description& description() { return parsed().description; }
  const SourceIndex& plainIndex() { return indexed(plainIndex_, plainText_); }
  const SourceIndex& scheduledIndex() { return indexed(scheduledIndex_, scheduledText_); }

  std::string_view plainText() const { return plainText_; }
  std::string_view scheduledText() const { return scheduledText_; }
  /// Whether the OpenCL C is known to be as the translator wrote it.
  bool isAsWritten() { return description().fingerprint == module::fingerprintOf(plainText_, scheduledText_); }

  std::size_t kernelOf(std::string_view key);
  std::size_t variableOf(std::string_view key);

 private:
  using Keys = std::unordered_multimap<std::string_view, std::size_t>;
  struct Parsed {
    module::Description description;
    Keys kernels;
    Keys variables;
  };

  const Parsed& parsed();
  const SourceIndex& indexed(std::optional<SourceIndex>& index, const char* text);

  const char* descriptionText_;
  const char* plainText_;
  const char* scheduledText_;
  std::mutex mutex_;
  std::optional<Parsed> parsed_;
  std::atomic<const Parsed*> whole_ = nullptr;  ///< Launches read it without the lock.
  std::optional<SourceIndex> plainIndex_;
  std::optional<SourceIndex> scheduledIndex_;
};

struct KernelRef {
  std::shared_ptr<Module> module;
  std::size_t index = 0;

  const module::Kernel& described() const { return module->description().kernels[index]; }
};

struct VariableRef {
  std::shared_ptr<Module> module;
  std::size_t index = 0;

  const module::Variable& described() const { return module->description().variables[index]; }
};

class Registry {
 public:
  Module* addModule(const char* description, const char* source, const char* scheduledSource);
  void addKernel(Module* module, const void* stub, const char* key);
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

 private:
  struct Name {
    std::shared_ptr<Module> module;
    const char* key;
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
  Names kernels_;
  Names variables_;
  std::atomic<std::uint64_t> removals_ = 0;
};

Registry& registry();

}  // namespace cu2cl::core
