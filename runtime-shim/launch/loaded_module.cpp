#include "launch/loaded_module.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "common/round_up.h"
#include "context/context.h"
#include "context/registry.h"
#include "context/transfer.h"

namespace cu2cl::runtime {

using opencl::cl;

LoadedModule::LoadedModule(Context& context, std::shared_ptr<Module> module)
    : context_(context), module_(std::move(module)), kernels_(module_->kernelCount()) {}

LoadedModule::~LoadedModule() {
  for (const Allocation& allocation : allocations_) context_.memory().free(allocation);
}

LoadedKernel& LoadedModule::kernel(std::size_t index) {
  Slot& slot = kernels_[index];
  const std::lock_guard lock(slot.mutex);
  if (!slot.owned) {
    slot.owned = std::make_unique<LoadedKernel>(context_, KernelRef{module_, index});
    slot.ready = slot.owned.get();
  }
  return *slot.owned;
}

std::uint32_t LoadedModule::raisedSharedBytes() const {
  int most = 0;
  for (const Slot& slot : kernels_) {
    if (const LoadedKernel* kernel = slot.ready) most = std::max(most, kernel->maxDynamicSharedBytes.load());
  }
  return std::cmp_greater(most, context_.properties().sharedMemPerBlock) ? most : 0;
}

Address LoadedModule::addressOfVariable(std::size_t index) {
  const std::lock_guard lock(mutex_);
  if (const auto found = redirections_.find(index); found != redirections_.end() && found->second)
    return found->second();
  if (addresses_.empty()) loadVariables();
  return addresses_[index];
}

void LoadedModule::redirect(std::size_t index, std::function<Address()> address) {
  const std::lock_guard lock(mutex_);
  redirections_[index] = std::move(address);
  contents_.forget(index);
}

void LoadedModule::loadVariables() {
  const std::vector<format::Variable>& variables = module_->description().variables;
  std::vector<Address> addresses;
  std::vector<Allocation> storage;
  for (const format::Variable& variable : variables) {
    if (void* managed = registry().managedStorage(module_.get(), variable.key)) {
      storage.push_back({.kind = Allocation::Kind::ManagedVariable, .address = addressOf(managed)});
    } else {
      const std::size_t alignment = std::max<std::size_t>(variable.alignment, Pool::kAlignment);
      const std::size_t size = std::max<std::size_t>(variable.size, 1) + alignment - Pool::kAlignment;
      Allocation allocation = allocations_.emplace_back(context_.memory().allocate(Allocation::Kind::Internal, size));
      allocation.address = roundUp(allocation.address, alignment);
      storage.push_back(allocation);
    }
    addresses.push_back(storage.back().address);
  }
  for (std::size_t i = 0; i < variables.size(); ++i) initialize(variables[i], storage[i], addresses);
  if (context_.clContext().device().hasConstantBank) contents_.startFrom(variables);
  addresses_ = std::move(addresses);
}

void LoadedModule::initialize(const format::Variable& variable, const Allocation& storage,
                              const std::vector<Address>& addresses) {
  std::vector<std::uint8_t> bytes = variable.initialBytes;
  for (const format::Relocation& relocation : variable.relocations) {
    Address target = addresses[relocation.variable];
    const std::optional<Allocation> pointee = addressSpace().containing(target);
    // A managed variable has its value from the host's initialiser, which knows only the host's addresses.
    if (storage.onHost() && pointee && pointee->onHost()) continue;
    if (pointee && pointee->onHost()) target = context_.memory().deviceAddress(*pointee, target);
    target += relocation.addend;
    bytes.resize(std::max<std::size_t>(bytes.size(), relocation.offset + sizeof target));
    void* start = storage.onHost() ? pointerTo(storage.address) : bytes.data();
    std::memcpy(static_cast<char*>(start) + relocation.offset, &target, sizeof target);
  }
  if (storage.onHost()) return;
  if (bytes.size() < variable.size) {
    cl_command_queue queue = context_.clContext().serviceQueue();
    enqueueFill(queue, storage, storage.address, variable.size, 0, nullptr);
    cl().Finish(queue);
  }
  if (!bytes.empty()) context_.memory().writeNow(storage, bytes.data(), bytes.size());
}

}  // namespace cu2cl::runtime
