#include "context/registry.h"

#include <sstream>

#include "common/error.h"
#include "memory/address_space.h"

namespace cu2cl::runtime {
namespace {

std::string inWords(const std::string& signature) {
  std::istringstream list(signature);
  std::string words;
  std::string size;
  for (char kind = 0; list >> kind >> size;)
    words += (words.empty() ? "" : ", ") + (kind == 'p'   ? "pointer"
                                            : kind == 'b' ? size + " bytes"
                                            : size == "4" ? "float"
                                                          : "double");
  return '(' + words + ')';
}

void requireSignature(const format::Kernel& kernel, const std::string& passed) {
  if (kernel.signature.value_or(passed) == passed) return;
  report(kernel.location + ": kernel '" + kernel.name + "' takes " + inWords(kernel.signature.value_or("")) +
         ", but the host passes " + inWords(passed) +
         ": give its stub in the port's host code the same parameters, and pass them all on there");
  throw Error{cudaErrorInvalidDeviceFunction};
}

}  // namespace

Module* Registry::addModule(const Module::Stored& stored) {
  const auto module = std::make_shared<Module>(stored);
  const std::lock_guard lock(mutex_);
  modules_[module.get()].module = module;
  inOrder_.push_back(module);
  newestArchitecture_.reset();
  return module.get();
}

void Registry::addKernel(Module* module, const void* stub, const char* key) {
  const std::lock_guard lock(mutex_);
  kernels_.emplace(stub, Name{modules_.at(module).module, key});
}

void Registry::addSignature(const void* stub, std::string signature) {
  const std::lock_guard lock(mutex_);
  if (kernels_.contains(stub)) std::prev(kernels_.upper_bound(stub))->second.signature = std::move(signature);
}

void Registry::addVariable(Module* module, const void* shadow, const char* key) {
  const std::lock_guard lock(mutex_);
  variables_.emplace(shadow, Name{modules_.at(module).module, key});
}

void Registry::addManagedVariable(Module* module, void* storage, std::size_t size, const char* key) {
  addVariable(module, storage, key);
  const std::lock_guard lock(mutex_);
  modules_.at(module).managedStorage[key] = storage;
  addressSpace().add({.kind = Allocation::Kind::ManagedVariable, .address = addressOf(storage), .size = size});
}

void Registry::deferModule(Module* module) {
  const std::lock_guard lock(mutex_);
  modules_.at(module).isDeferred = true;
  newestArchitecture_.reset();
}

void Registry::removeModule(Module* module) {
  const std::lock_guard lock(mutex_);
  const auto removed = modules_.extract(module);
  if (!removed) return;
  ++removals_;
  newestArchitecture_.reset();
  std::erase(inOrder_, removed.mapped().module);
  const auto isInModule = [&](const auto& entry) { return entry.second.module.get() == module; };
  std::erase_if(kernels_, isInModule);
  std::erase_if(variables_, isInModule);
  for (const auto& [key, storage] : removed.mapped().managedStorage) {
    if (!variables_.contains(storage)) addressSpace().remove(addressOf(storage));
  }
}

bool Registry::contains(Module* module) const {
  const std::lock_guard lock(mutex_);
  return modules_.contains(module);
}

std::optional<Registry::Name> Registry::find(const Names& names, const void* address) const {
  const std::lock_guard lock(mutex_);
  const auto found = names.lower_bound(address);
  if (found == names.end() || found->first != address) return std::nullopt;
  return found->second;
}

KernelRef Registry::kernelAt(const void* stub) const {
  const std::optional<Name> name = find(kernels_, stub);
  require(name.has_value(), cudaErrorInvalidDeviceFunction);
  KernelRef kernel = {name->module, name->module->kernelOf(name->key)};
  if (name->signature) requireSignature(kernel.declared(), *name->signature);
  return kernel;
}

VariableRef Registry::variableAt(const void* shadow) const {
  const std::optional<Name> name = find(variables_, shadow);
  require(name.has_value(), cudaErrorInvalidSymbol);
  return {name->module, name->module->variableOf(name->key)};
}

void* Registry::managedStorage(Module* module, std::string_view key) const {
  const std::lock_guard lock(mutex_);
  const auto& storage = modules_.at(module).managedStorage;
  const auto found = storage.find(key);
  return found == storage.end() ? nullptr : found->second;
}

bool Registry::hasManagedStorage(Module* module) const {
  const std::lock_guard lock(mutex_);
  const auto found = modules_.find(module);
  return found != modules_.end() && !found->second.managedStorage.empty();
}

std::vector<const void*> Registry::stubs() const {
  const std::lock_guard lock(mutex_);
  std::vector<const void*> stubs;
  for (auto entry = kernels_.begin(); entry != kernels_.end(); entry = kernels_.upper_bound(entry->first)) {
    if (!modules_.at(entry->second.module.get()).isDeferred) stubs.push_back(entry->first);
  }
  return stubs;
}

std::vector<std::shared_ptr<Module>> Registry::modules() const {
  const std::lock_guard lock(mutex_);
  return inOrder_;
}

std::uint32_t Registry::newestArchitecture() {
  const std::lock_guard lock(mutex_);
  if (newestArchitecture_) return *newestArchitecture_;
  std::uint32_t newest = 0;
  for (const auto& [module, registered] : modules_) {
    if (!registered.isDeferred) newest = std::max(newest, module->description().architecture);
  }
  return newestArchitecture_.emplace(newest);
}

Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

}  // namespace cu2cl::runtime
