#include "api/driver/library.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace cu2cl::driver_api {
namespace {

using runtime::registry;
using runtime::require;

[[noreturn]] void refuse(const std::string& cause, cudaError_t code, std::string& log) {
  log = "cannot load a module: " + cause;
  runtime::report(log);
  throw runtime::Error{code};
}

[[noreturn]] void refuseForeign(std::string_view text, std::string& log) {
  const std::string advice =
      ", and only cu2cl's modules can run on OpenCL; make it from its CUDA source with cu2cl-cc or cu2cl's NVRTC";
  if (text.starts_with("\177ELF")) refuse("it is a cubin" + advice, cudaErrorNoKernelImageForDevice, log);
  if (text.starts_with("\x50\xed\x55\xba") || text.starts_with("\xb1\x43\x62\x46"))
    refuse("it is one of nvcc's fat binaries" + advice, cudaErrorNoKernelImageForDevice, log);
  if (text.find(".version") != std::string_view::npos) refuse("it is PTX" + advice, cudaErrorInvalidPtx, log);
  refuse("it is not a module" + advice, cudaErrorInvalidKernelImage, log);
}

}  // namespace

std::vector<format::Image> readImages(std::string_view text, std::string& log) {
  if (!text.starts_with('{') && !text.starts_with('[')) refuseForeign(text, log);
  std::string fault;
  std::optional<std::vector<format::Image>> images = format::imagesIn(text.substr(0, text.find('\0')), fault);
  if (!images) refuse(fault, cudaErrorInvalidKernelImage, log);
  for (const format::Image& image : *images) {
    if (!format::fromJson(image.description, fault)) refuse(fault, cudaErrorInvalidKernelImage, log);
  }
  return std::move(*images);
}

std::string_view textAt(const void* image) {
  require(image != nullptr);
  const auto* start = static_cast<const char*>(image);
  const std::string_view ours = format::imageTextAt(start);
  // PTX ends in a null, and a binary has one within its header.
  return ours.empty() ? start : ours;
}

std::string readFile(const char* path) {
  require(path != nullptr);
  std::error_code ignored;
  std::ifstream file(path, std::ios::binary);
  require(file && std::filesystem::is_regular_file(path, ignored), cudaErrorFileNotFound);
  return {std::istreambuf_iterator(file), {}};
}

Library::Library(std::vector<format::Image> images) : images_(std::move(images)) {
  try {
    for (const format::Image& image : images_) add(image);
  } catch (...) {
    unregister();
    throw;
  }
}

void Library::add(const format::Image& image) {
  runtime::Module* module = modules_.emplace_back(registry().addModule(
      runtime::Module::Texts{image.description.c_str(), image.source.c_str(), image.scheduledSource.c_str()}));
  registry().deferModule(module);
  // Where linked modules have the same name, as they do for a template that each instantiates, the first has it.
  for (const format::Kernel& kernel : module->description().kernels) {
    const std::string& name = *kernels_.insert(kernel.key).first;
    registry().addKernel(module, &name, name.c_str());
  }
  for (const format::Variable& variable : module->description().variables) {
    if (!variable.key.empty()) addVariable(module, variable);
  }
}

void Library::addVariable(runtime::Module* module, const format::Variable& variable) {
  const std::string& name = *variables_.insert(variable.key).first;
  registry().addVariable(module, &name, name.c_str());
  // nvcc does not mangle the name of a static variable outside namespaces.
  if (name.starts_with("_ZL")) registry().addVariable(module, &*variables_.insert(variable.name).first, name.c_str());
  if (!variable.managed) return;
  void* storage = managedStorage_.emplace_back(variable.size / sizeof(Page) + 1).data();
  std::ranges::copy(variable.initialBytes, static_cast<std::uint8_t*>(storage));
  registry().addManagedVariable(module, storage, variable.size, name.c_str());
}

void Library::unregister() {
  for (runtime::Module* module : modules_) registry().removeModule(module);
}

const std::string& Library::find(const Names& names, const char* name) {
  require(name != nullptr);
  const auto found = names.find(name);
  require(found != names.end(), cudaErrorSymbolNotFound);
  return *found;
}

CUtexref Library::referenceTo(const void* variable, const std::function<CUtexref()>& make) {
  const std::lock_guard lock(mutex_);
  CUtexref& reference = references_[variable];
  if (reference == nullptr) reference = make();
  return reference;
}

std::vector<const void*> Library::kernels() const {
  std::vector<const void*> stubs;
  stubs.reserve(kernels_.size());
  for (const std::string& name : kernels_) stubs.push_back(&name);
  return stubs;
}

}  // namespace cu2cl::driver_api
