#include "programs/module.h"

#include <cxxabi.h>

#include <cstdlib>
#include <stdexcept>

#include "common/error.h"
#include "common/settings.h"
#include "os/driver_calls.h"
#include "programs/disk_cache.h"
#include "programs/progress.h"
#include "tracing/trace.h"

namespace cu2cl::runtime {
namespace {

std::size_t indexOf(const auto& keys, const auto& key, const auto& nameAt, const std::string& source,
                    cudaError_t failure) {
  const auto [first, end] = keys.equal_range(key);
  if (first != end && std::next(first) == end) return first->second;
  report(first == end ? source + ": the host code uses '" + std::string(key) + "', which its device code lacks"
                      : source + ": the host code cannot tell '" + nameAt(first->second) + "' from '" +
                            nameAt(std::next(first)->second) + "'");
  throw Error{failure};
}

/// The key of a template's instance ends in a mangled type, which this spells out.
std::string spelledOut(std::string_view key) {
  const std::size_t start = key.rfind(' ') + 1;
  const std::string type(key.substr(start));
  const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(type.c_str(), nullptr, nullptr, nullptr),
                                                    std::free);
  return start != 0 && text ? std::string(key.substr(0, start)) + text.get() : std::string(key);
}

decltype(auto) reportingDamage(const auto& read) {
  try {
    return read();
  } catch (const std::runtime_error& error) {
    report(std::string("cannot read this program's device code: ") + error.what());
    throw Error{cudaErrorInvalidKernelImage};
  }
}

std::string textAt(const char* text) { return text ? text : ""; }

std::optional<format::Translation> loadTranslation(const std::string& identity) {
  const std::optional<std::string> joined = kernelCache().load(identity);
  if (!joined) return std::nullopt;
  const std::size_t first = joined->find('\0');
  const std::size_t second = joined->find('\0', first + 1);
  return {{joined->substr(0, first), joined->substr(first + 1, second - first - 1), joined->substr(second + 1)}};
}

format::Translation translationOf(const format::Archive& archive, std::size_t kernel, format::Forms forms) {
  const std::string identity = "translation " + archive.identityOf(kernel, forms);
  if (std::optional<format::Translation> cached = loadTranslation(identity)) return std::move(*cached);
  const BuildProgress progress;
  const Trace::Clock::time_point start = Trace::Clock::now();
  format::Translation made;
  os::callOnOwnThread([&] { made = archive.translate(kernel, forms); });
  kernelCache().store(identity, made.description + '\0' + made.source + '\0' + made.scheduledSource);
  if (trace()) trace()->addTranslation(archive.declaration(kernel).name, start);
  return made;
}

}  // namespace

Module::Opened::Opened(const Stored& stored) {
  if (const Texts* texts = std::get_if<Texts>(&stored)) {
    whole = std::make_shared<DeviceCode>(
        format::Translation{textAt(texts->description), textAt(texts->source), textAt(texts->scheduledSource)});
    for (const format::Kernel& kernel : description().kernels) kernels.emplace(kernel.key, kernels.size());
    if (settings().check && format::opensArchives() && whole->isAsWritten())
      archiveBytes.assign(description().archive.begin(), description().archive.end());
    if (!archiveBytes.empty()) archive = format::openArchive(archiveBytes);
  } else {
    archiveBytes = std::get<ArchiveBytes>(stored);
    archive = format::openArchive(archiveBytes);
    for (const std::string& key : archive->kernelKeys()) kernels.emplace(key, kernels.size());
  }
  for (const format::Variable& variable : description().variables) variables.emplace(variable.key, variables.size());
}

const Module::Opened& Module::opened() {
  if (const Opened* ready = ready_) return *ready;
  const std::lock_guard lock(mutex_);
  if (!ready_) reportingDamage([&] { ready_ = &opened_.emplace(stored_); });
  return *ready_;
}

const format::Description& Module::description() { return opened().description(); }

const format::Kernel& Module::declaration(std::size_t kernel) {
  const Opened& all = opened();
  if (all.whole) return all.description().kernels[kernel];
  const std::lock_guard lock(mutex_);
  if (!declarations_.contains(kernel))
    declarations_.emplace(kernel, reportingDamage([&] { return all.archive->declaration(kernel); }));
  return declarations_.at(kernel);
}

KernelCode Module::codeOf(std::size_t kernel, format::Forms forms) {
  const Opened& all = opened();
  if (all.whole && !(forms.checks && all.archive)) return {all.whole, kernel};
  return {reportingDamage([&] { return std::make_shared<DeviceCode>(translationOf(*all.archive, kernel, forms)); })};
}

const std::string& Module::keyOf(std::size_t kernel) {
  const Opened& all = opened();
  return all.whole ? all.description().kernels[kernel].key : all.archive->kernelKeys()[kernel];
}

std::size_t Module::kernelOf(std::string_view key) {
  const auto nameAt = [&](std::size_t index) { return declaration(index).name; };
  if (opened().kernels.contains(key))
    return indexOf(opened().kernels, key, nameAt, description().source, cudaErrorInvalidDeviceFunction);
  // Compilers mangle some arguments differently, such as the address of a static function template's instance.
  std::call_once(keysSpelledOut_, [&] {
    for (const auto& [mangled, index] : opened().kernels) spelledKernels_.emplace(spelledOut(mangled), index);
  });
  return indexOf(spelledKernels_, spelledOut(key), nameAt, description().source, cudaErrorInvalidDeviceFunction);
}

std::size_t Module::variableOf(std::string_view key) {
  const auto nameAt = [&](std::size_t index) { return description().variables[index].name; };
  return indexOf(opened().variables, key, nameAt, description().source, cudaErrorInvalidSymbol);
}

}  // namespace cu2cl::runtime
