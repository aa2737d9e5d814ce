// A translated source as a program holds it.
#pragma once

#include <atomic>
#include <map>
#include <unordered_map>
#include <variant>

#include "programs/device_code.h"

namespace cu2cl::runtime {

/// It is read when first needed, and from then on outlives the program's copy. A damaged one is reported, and throws
/// `Error`.
class Module {
 public:
  struct Texts {
    const char* description = nullptr;
    const char* source = nullptr;
    const char* scheduledSource = nullptr;
  };
  using ArchiveBytes = std::string_view;
  using Stored = std::variant<Texts, ArchiveBytes>;

  explicit Module(Stored stored) : stored_(stored) {}

  bool isArchive() const { return std::holds_alternative<ArchiveBytes>(stored_); }
  /// That of an archive lists no kernels.
  const format::Description& description();
  std::size_t kernelCount() { return opened().kernels.size(); }
  /// Enough to name a kernel and to lay out its arguments, with no need to translate it.
  const format::Kernel& declaration(std::size_t kernel);
  /// It has at least the forms that are asked for.
  KernelCode codeOf(std::size_t kernel, format::Forms forms);

  const std::string& keyOf(std::size_t kernel);
  bool hasKernel(std::string_view key) { return opened().kernels.count(key) == 1; }
  std::size_t kernelOf(std::string_view key);
  std::size_t variableOf(std::string_view key);

 private:
  using Keys = std::unordered_multimap<std::string_view, std::size_t>;
  struct Opened {
    std::shared_ptr<DeviceCode> whole;  ///< Null for an archive.
    std::string archiveBytes;
    std::unique_ptr<format::Archive> archive;  ///< Beside `whole`, only for checks.
    Keys kernels;
    Keys variables;

    explicit Opened(const Stored& stored);
    const format::Description& description() const { return whole ? whole->description() : archive->description(); }
  };

  const Opened& opened();

  const Stored stored_;
  std::mutex mutex_;
  std::optional<Opened> opened_;
  std::atomic<const Opened*> ready_ = nullptr;  ///< Launches read it without the lock.
  std::map<std::size_t, format::Kernel> declarations_;
  std::once_flag keysSpelledOut_;
  std::unordered_multimap<std::string, std::size_t> spelledKernels_;
};

struct KernelRef {
  std::shared_ptr<Module> module;
  std::size_t index = 0;

  const format::Kernel& declared() const { return module->declaration(index); }
};

struct VariableRef {
  std::shared_ptr<Module> module;
  std::size_t index = 0;

  const format::Variable& described() const { return module->description().variables[index]; }
};

}  // namespace cu2cl::runtime
