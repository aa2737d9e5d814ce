#include "launch/variable_contents.h"

namespace cu2cl::runtime {

void VariableContents::startFrom(std::span<const format::Variable> variables) {
  constexpr std::size_t kLargestConstant = std::size_t{64} << 10;
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const format::Variable& variable = variables[i];
    if (variable.size == 0 || variable.size > kLargestConstant || variable.managed || !variable.relocations.empty())
      continue;
    std::string bytes(variable.initialBytes.begin(), variable.initialBytes.end());
    bytes.resize(variable.size);
    known_.try_emplace(i, std::make_shared<const std::string>(std::move(bytes)));
  }
}

void VariableContents::noteWrite(std::size_t variable, std::size_t offset, std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  const auto found = known_.find(variable);
  if (found == known_.end() || !found->second) return;
  std::string changed = *found->second;
  changed.replace(offset, bytes.size(), bytes);
  found->second = std::make_shared<const std::string>(std::move(changed));
}

void VariableContents::forget(std::size_t variable) {
  const std::lock_guard lock(mutex_);
  known_[variable] = nullptr;
}

std::shared_ptr<const std::string> VariableContents::of(std::size_t variable) const {
  const std::lock_guard lock(mutex_);
  const auto found = known_.find(variable);
  return found == known_.end() ? nullptr : found->second;
}

}  // namespace cu2cl::runtime
