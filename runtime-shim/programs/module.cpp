#include "programs/module.h"

#include "common/error.h"

namespace cu2cl::runtime {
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
  std::optional<format::Description> description = format::fromJson(descriptionText_, fault);
  if (!description) {
    report("cannot read the description of this program's device code: " + fault);
    throw Error{cudaErrorInvalidKernelImage};
  }
  Parsed& parsed = parsed_.emplace(Parsed{std::move(*description)});
  for (const format::Kernel& kernel : parsed.description.kernels)
    parsed.kernels.emplace(kernel.key, parsed.kernels.size());
  for (const format::Variable& variable : parsed.description.variables)
    parsed.variables.emplace(variable.key, parsed.variables.size());
  whole_ = &parsed;
  return parsed;
}

const SourceIndex& Module::indexed(std::optional<SourceIndex>& index, const char* text) {
  const std::lock_guard lock(mutex_);
  return index ? *index : index.emplace(text);
}

bool Module::isAsWritten() {
  const std::uint64_t fingerprint = description().fingerprint;
  const std::lock_guard lock(mutex_);
  if (!isAsWritten_) isAsWritten_ = fingerprint == format::fingerprintOf(plainText_, scheduledText_);
  return *isAsWritten_;
}

std::size_t Module::kernelOf(std::string_view key) {
  const Parsed& all = parsed();
  return indexOf(all.kernels, key, all.description.kernels, all.description.source, cudaErrorInvalidDeviceFunction);
}

std::size_t Module::variableOf(std::string_view key) {
  const Parsed& all = parsed();
  return indexOf(all.variables, key, all.description.variables, all.description.source, cudaErrorInvalidSymbol);
}

}  // namespace cu2cl::runtime
