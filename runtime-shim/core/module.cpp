#include "core/module.h"

#include "core/address_space.h"
#include "core/error.h"

namespace cu2cl::core {
namespace {

std::size_t indexOf(const auto& keys, std::string_view key, const auto& items, const std::string& source,
                    cudaError_t failure) {
  const auto [first, end] = keys.equal_range(key);
  if (first != end && std::next(first) == end) return first->second;
  report(first == end ? source + ": the host code uses '" + std::string(key) + "', which its device code lacks"
                      : source + ": the host code cannot tell '" + items[first->second].name + "' from '" +
                            items[std::next(first)->second].name + "'");
  throw Error{failure};
}

}  // namespace

const Module::Parsed& Module::parsed() {
  if (const Parsed* whole = whole_) return *whole;
  const std::lock_guard lock(mutex_);
  if (parsed_) return *parsed_;
  std::string fault;
  std::optional<module::Description> description = module::fromJson(descriptionText_, fault);
  if (!description) {
    report("cannot read the description of this program's device code: " + fault);
    throw Error{cudaErrorInvalidKernelImage};
  }
  Parsed& parsed = parsed_.emplace(Parsed{std::move(*description)});
  for (const module::Kernel& kernel : parsed.description.kernels)
    parsed.kernels.emplace(kernel.key, parsed.kernels.size());
  for (const module::Variable& variable : parsed.description.variables)
    parsed.variables.emplace(variable.key, parsed.variables.size());
  whole_ = &parsed;
  return parsed;
}

const SourceIndex& Module::indexed(std::optional<SourceIndex>& index, const char* text) {
  const std::lock_guard lock(mutex_);
  return index ? *index : index.emplace(text);
}

std::size_t Module::kernelOf(std::string_view key) {
  const Parsed& all = parsed();
  return indexOf(all.kernels, key, all.description.kernels, all.description.source, cudaErrorInvalidDeviceFunction);
}

std::size_t Module::variableOf(std::string_view key) {
  const Parsed& all = parsed();
  return indexOf(all.variables, key, all.description.variables, all.description.source, cudaErrorInvalidSymbol);
}

Module* Registry::addModule(const char* description, const char* source, const char* scheduledSource) {
  const auto module = std::make_shared<Module>(description, source, scheduledSource);
  const std::lock_guard lock(mutex_);
  modules_[module.get()].module = module;
  return module.get();
}

void Registry::addKernel(Module* module, const void* stub, const char* key) {
  const std::lock_guard lock(mutex_);
  kernels_.emplace(stub, Name{modules_.at(module).module, key});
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
}

void Registry::removeModule(Module* module) {
  const std::lock_guard lock(mutex_);
  const auto removed = modules_.extract(module);
  if (!removed) return;
  ++removals_;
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
  return {name->module, name->module->kernelOf(name->key)};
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

Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

}  // namespace cu2cl::core
