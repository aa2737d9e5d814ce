// A translated source as a program holds it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "format/description.h"
#include "programs/source_index.h"

namespace cu2cl::runtime {

/// One translated source. Its texts are read only when first needed. A damaged one is reported, and throws `Error`.
class Module {
 public:
  Module(const char* description, const char* source, const char* scheduledSource)
      : descriptionText_(description ? description : ""),
        plainText_(source ? source : ""),
        scheduledText_(scheduledSource ? scheduledSource : "") {}

  const format::Description& description() { return parsed().description; }
  const SourceIndex& plainIndex() { return indexed(plainIndex_, plainText_); }
  const SourceIndex& scheduledIndex() { return indexed(scheduledIndex_, scheduledText_); }

  std::string_view plainText() const { return plainText_; }
  std::string_view scheduledText() const { return scheduledText_; }
  /// Whether the OpenCL C is known to be as the translator wrote it.
  bool isAsWritten();

  std::size_t kernelOf(std::string_view key);
  std::size_t variableOf(std::string_view key);

 private:
  using Keys = std::unordered_multimap<std::string_view, std::size_t>;
  struct Parsed {
    format::Description description;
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
  std::optional<bool> isAsWritten_;
  std::optional<SourceIndex> plainIndex_;
  std::optional<SourceIndex> scheduledIndex_;
};

struct KernelRef {
  std::shared_ptr<Module> module;
  std::size_t index = 0;

  const format::Kernel& described() const { return module->description().kernels[index]; }
};

struct VariableRef {
  std::shared_ptr<Module> module;
  std::size_t index = 0;

  const format::Variable& described() const { return module->description().variables[index]; }
};

}  // namespace cu2cl::runtime
