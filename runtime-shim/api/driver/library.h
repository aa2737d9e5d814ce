// Device code that the program loads as it runs. It is registered as a translated source's is, with made-up stubs.
#pragma once

#include <deque>
#include <functional>
#include <set>

#include "cuda.h"
#include "format/image.h"
#include "launch/launcher.h"

namespace cu2cl::driver_api {

/// For text that cu2cl did not write, or that is damaged, it says so in `log` and on the terminal, and throws.
std::vector<format::Image> readImages(std::string_view text, std::string& log);
/// The text at `image`, as far as it is ours; or enough of it to tell what it is.
std::string_view textAt(const void* image);
std::string readFile(const char* path);

/// Both a module and a library of the driver API. Each context has its own copy of the variables.
class Library {
 public:
  explicit Library(std::vector<format::Image> images);
  Library(const Library&) = delete;
  ~Library() { unregister(); }

  /// These throw `cudaErrorSymbolNotFound`.
  const void* kernel(const char* name) const { return &find(kernels_, name); }
  const void* variable(const char* name) const { return &find(variables_, name); }
  std::vector<const void*> kernels() const;
  /// The one reference to a texture or surface variable, which `make` makes when it is first asked for.
  CUtexref referenceTo(const void* variable, const std::function<CUtexref()>& make);

 private:
  using Names = std::set<std::string, std::less<>>;
  struct alignas(runtime::Pool::kAlignment) Page {
    std::uint8_t bytes[runtime::Pool::kAlignment];
  };

  static const std::string& find(const Names& names, const char* name);
  void add(const format::Image& image);
  void addVariable(runtime::Module* module, const format::Variable& variable);
  void unregister();

  std::vector<format::Image> images_;
  std::vector<runtime::Module*> modules_;
  // The address of a name is the stub or the shadow.
  Names kernels_;
  Names variables_;
  std::deque<std::vector<Page>> managedStorage_;
  std::mutex mutex_;
  std::map<const void*, CUtexref> references_;
};

std::shared_ptr<Library> libraryOf(CUmodule module);

}  // namespace cu2cl::driver_api
