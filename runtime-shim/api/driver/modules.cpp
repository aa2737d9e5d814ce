// Loading modules and libraries, and finding what is in them. Both kinds of handle name the same object.
#include <algorithm>
#include <chrono>
#include <cstring>

#include "api/driver/entry.h"
#include "api/driver/library.h"
#include "launch/launch.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;
using Images = std::vector<cu2cl::format::Image>;

namespace {

/// The options of a load or a link. Those that tune CUDA's compiler are hints, and the rest ask for a report.
class JitOptions {
 public:
  JitOptions() = default;

  template <class Option>
  JitOptions(unsigned count, const Option* options, void** values) {
    require(count == 0 || (options && values));
    for (unsigned i = 0; i < count; ++i) values_[options[i]] = &values[i];
    infoCapacity_ = capacityOf(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES);
    errorCapacity_ = capacityOf(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
    answer();
  }

  Images read(std::string_view text) {
    try {
      Images images = readImages(text, errors_);
      answer();
      return images;
    } catch (const Error&) {
      answer();
      throw;
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t capacityOf(CUjit_option size) const {
    return values_.contains(size) ? static_cast<unsigned>(addressOf(*values_.at(size))) : 0;
  }

  void writeLog(CUjit_option buffer, CUjit_option size, std::size_t capacity, const std::string& text) const {
    if (capacity == 0 || !values_.contains(buffer) || !*values_.at(buffer)) return;
    std::snprintf(static_cast<char*>(*values_.at(buffer)), capacity, "%s", text.c_str());
    *values_.at(size) = pointerTo(std::min(text.size(), capacity - 1));
  }

  void answer() const {
    writeLog(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, infoCapacity_, "");
    writeLog(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, errorCapacity_, errors_);
    const float milliseconds = std::chrono::duration<float, std::milli>(Clock::now() - start_).count();
    if (values_.contains(CU_JIT_WALL_TIME))
      std::memcpy(static_cast<void*>(values_.at(CU_JIT_WALL_TIME)), &milliseconds, sizeof milliseconds);
  }

  std::map<int, void**> values_;
  std::size_t infoCapacity_ = 0;
  std::size_t errorCapacity_ = 0;
  std::string errors_;
  Clock::time_point start_ = Clock::now();
};

/// Each module is whole, so linking only puts them side by side.
struct Link {
  JitOptions options;
  Images images;
  std::string output;
};

using LinkTable = cu2cl::api::HandleTable<CUlinkState, Link>;
using LibraryTable = cu2cl::api::HandleTable<CUlibrary, Library>;

struct Owners {
  std::mutex mutex;
  std::map<const void*, CUlibrary> byStub;
};

Owners& owners() {
  static Owners& instance = *new Owners;
  return instance;
}

CUlibrary asLibrary(CUmodule module) { return reinterpret_cast<CUlibrary>(module); }
CUmodule asModule(CUlibrary library) { return reinterpret_cast<CUmodule>(library); }
std::shared_ptr<Library> libraryOf(CUlibrary handle) { return LibraryTable::instance().at(handle); }

template <class Handle>
Handle asHandle(const void* stub) {
  registry().kernelAt(stub);
  return static_cast<Handle>(const_cast<void*>(stub));
}

CUlibrary load(std::string_view text, JitOptions options) {
  const auto library = std::make_shared<Library>(options.read(text));
  CUlibrary handle = LibraryTable::instance().add(library);
  const std::lock_guard lock(owners().mutex);
  for (const void* stub : library->kernels()) owners().byStub[stub] = handle;
  return handle;
}

CUlibrary ownerOf(const void* stub) {
  const std::lock_guard lock(owners().mutex);
  const auto found = owners().byStub.find(stub);
  require(found != owners().byStub.end(), cudaErrorInvalidResourceHandle);
  return found->second;
}

void requireManaged(CUlibrary library, const char* name) {
  require(registry().variableAt(libraryOf(library)->variable(name)).described().managed, cudaErrorSymbolNotFound);
}

void addToLink(CUlinkState handle, std::string_view text) {
  const std::shared_ptr<Link> link = LinkTable::instance().at(handle);
  // Programs add libcudadevrt.a, which is an archive of nothing here.
  if (text == "!<arch>\n") return;
  std::ranges::move(link->options.read(text), std::back_inserter(link->images));
}

template <class Handle>
void enumerateKernels(Library& library, Handle* handles, unsigned count) {
  std::vector<const void*> stubs = library.kernels();
  stubs.resize(std::min<std::size_t>(stubs.size(), count));
  std::ranges::transform(stubs, &out(handles), asHandle<Handle>);
}

}  // namespace

std::shared_ptr<Library> cu2cl::driver_api::libraryOf(CUmodule module) {
  return LibraryTable::instance().at(asLibrary(module));
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* image, cudaJitOption* options, void** optionValues,
                                unsigned optionCount, cudaLibraryOption* /*libraryOptions*/,
                                void** /*libraryOptionValues*/, unsigned /*libraryOptionCount*/) {
  return cu2cl::api::enter([&] { out(library) = load(textAt(image), {optionCount, options, optionValues}); });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path, cudaJitOption* options,
                                    void** optionValues, unsigned optionCount, cudaLibraryOption* /*libraryOptions*/,
                                    void** /*libraryOptionValues*/, unsigned /*libraryOptionCount*/) {
  return cu2cl::api::enter([&] { out(library) = load(readFile(path), {optionCount, options, optionValues}); });
}

cudaError_t cudaLibraryUnload(cudaLibrary_t handle) {
  return cu2cl::api::enterToRelease([&] {
    const std::shared_ptr<Library> library = libraryOf(handle);
    for (Context* context : startedContexts()) {
      if (context->stickyError() == cudaSuccess) context->synchronize();
    }
    LibraryTable::instance().remove(handle);
    const std::lock_guard lock(owners().mutex);
    for (const void* stub : library->kernels()) owners().byStub.erase(stub);
  });
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  return cu2cl::api::enter([&] { out(kernel) = asHandle<cudaKernel_t>(libraryOf(library)->kernel(name)); });
}

cudaError_t cudaLibraryGetGlobal(void** pointer, size_t* size, cudaLibrary_t library, const char* name) {
  return cu2cl::api::enter([&] {
    require(pointer || size);
    const void* shadow = libraryOf(library)->variable(name);
    if (pointer) check(cudaGetSymbolAddress(pointer, shadow));
    if (size) check(cudaGetSymbolSize(size, shadow));
  });
}

cudaError_t cudaGetKernel(cudaKernel_t* kernel, const void* stub) {
  return cu2cl::api::enter([&] { out(kernel) = asHandle<cudaKernel_t>(stub); });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* stub) {
  return cu2cl::api::enter([&] {
    currentContext();
    out(function) = asHandle<cudaFunction_t>(stub);
  });
}

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return enter([&] { out(module) = asModule(load(readFile(path), {})); });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return cuModuleLoadDataEx(module, image, 0, nullptr, nullptr);
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned optionCount, CUjit_option* options,
                            void** optionValues) {
  return enter([&] { out(module) = asModule(load(textAt(image), {optionCount, options, optionValues})); });
}

CUresult cuModuleLoadFatBinary(CUmodule* module, const void* image) { return cuModuleLoadData(module, image); }

CUresult cuModuleUnload(CUmodule module) { return cuLibraryUnload(asLibrary(module)); }

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return enterWithoutContext([&] {
    out(function) = asHandle<CUfunction>(libraryOf(module)->kernel(name));
    if (threadContext()) prepareKernel(*function, currentContext());
  });
}

CUresult cuModuleGetFunctionCount(unsigned* count, CUmodule module) {
  return enterWithoutContext([&] { out(count) = libraryOf(module)->kernels().size(); });
}

CUresult cuModuleEnumerateFunctions(CUfunction* functions, unsigned count, CUmodule module) {
  return enterWithoutContext([&] { enumerateKernels(*libraryOf(module), functions, count); });
}

CUresult cuModuleGetGlobal(CUdeviceptr* pointer, size_t* size, CUmodule module, const char* name) {
  return cuLibraryGetGlobal(pointer, size, asLibrary(module), name);
}

CUresult cuLinkCreate(unsigned optionCount, CUjit_option* options, void** optionValues, CUlinkState* link) {
  return enter([&] {
    out(link) = LinkTable::instance().add(std::make_shared<Link>(Link{{optionCount, options, optionValues}}));
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType /*type*/, void* data, size_t size, const char* /*name*/,
                       unsigned /*optionCount*/, CUjit_option* /*options*/, void** /*optionValues*/) {
  return enterWithoutContext([&] { addToLink(link, {&out(static_cast<const char*>(data)), size}); });
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType /*type*/, const char* path, unsigned /*optionCount*/,
                       CUjit_option* /*options*/, void** /*optionValues*/) {
  return enterWithoutContext([&] { addToLink(link, readFile(path)); });
}

CUresult cuLinkComplete(CUlinkState handle, void** image, size_t* size) {
  return enterWithoutContext([&] {
    const std::shared_ptr<Link> link = LinkTable::instance().at(handle);
    link->output = toText(link->images);
    out(image) = link->output.data();
    if (size) *size = link->output.size() + 1;
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return enterToRelease([&] { LinkTable::instance().remove(link); });
}

CUresult cuLibraryLoadData(CUlibrary* library, const void* image, CUjit_option* options, void** optionValues,
                           unsigned optionCount, CUlibraryOption* /*libraryOptions*/, void** /*libraryOptionValues*/,
                           unsigned /*libraryOptionCount*/) {
  return enterWithoutContext([&] { out(library) = load(textAt(image), {optionCount, options, optionValues}); });
}

CUresult cuLibraryLoadFromFile(CUlibrary* library, const char* path, CUjit_option* options, void** optionValues,
                               unsigned optionCount, CUlibraryOption* /*libraryOptions*/,
                               void** /*libraryOptionValues*/, unsigned /*libraryOptionCount*/) {
  return enterWithoutContext([&] { out(library) = load(readFile(path), {optionCount, options, optionValues}); });
}

CUresult cuLibraryUnload(CUlibrary library) {
  return enterToRelease([&] { return cudaLibraryUnload(library); });
}

CUresult cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name) {
  return enterWithoutContext([&] { return cudaLibraryGetKernel(kernel, library, name); });
}

CUresult cuLibraryGetModule(CUmodule* module, CUlibrary library) {
  return enter([&] {
    libraryOf(library);
    out(module) = asModule(library);
  });
}

CUresult cuLibraryGetGlobal(CUdeviceptr* pointer, size_t* size, CUlibrary library, const char* name) {
  return enter([&] {
    const auto find = [&](void** found) { return cudaLibraryGetGlobal(found, size, library, name); };
    return pointer ? asInteger(pointer, find) : find(nullptr);
  });
}

cudaError_t cudaLibraryGetManaged(void** pointer, size_t* size, cudaLibrary_t library, const char* name) {
  return cu2cl::api::enter([&] {
    requireManaged(library, name);
    return cudaLibraryGetGlobal(pointer, size, library, name);
  });
}

cudaError_t cudaLibraryGetKernelCount(unsigned* count, cudaLibrary_t library) {
  return cu2cl::api::enter([&] { out(count) = libraryOf(library)->kernels().size(); });
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t* kernels, unsigned count, cudaLibrary_t library) {
  return cu2cl::api::enter([&] { enumerateKernels(*libraryOf(library), kernels, count); });
}

CUresult cuLibraryGetManaged(CUdeviceptr* pointer, size_t* size, CUlibrary library, const char* name) {
  const CUresult found = enterWithoutContext([&] { requireManaged(library, name); });
  return found == CUDA_SUCCESS ? cuLibraryGetGlobal(pointer, size, library, name) : found;
}

CUresult cuKernelGetFunction(CUfunction* function, CUkernel kernel) {
  return enter([&] { out(function) = asHandle<CUfunction>(kernel); });
}

CUresult cuKernelGetLibrary(CUlibrary* library, CUkernel kernel) {
  return enterWithoutContext([&] { out(library) = ownerOf(kernel); });
}

CUresult cuKernelGetName(const char** name, CUkernel kernel) {
  return enterWithoutContext([&] { return cudaFuncGetName(name, kernel); });
}

CUresult cuFuncGetName(const char** name, CUfunction function) {
  return cuKernelGetName(name, reinterpret_cast<CUkernel>(function));
}

CUresult cuFuncGetModule(CUmodule* module, CUfunction function) {
  return enterWithoutContext([&] { out(module) = asModule(ownerOf(function)); });
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode* mode) {
  return enterWithoutContext([&] { out(mode) = CU_MODULE_LAZY_LOADING; });
}

CUresult cuLibraryGetKernelCount(unsigned* count, CUlibrary library) {
  return cuModuleGetFunctionCount(count, asModule(library));
}

CUresult cuLibraryEnumerateKernels(CUkernel* kernels, unsigned count, CUlibrary library) {
  return cuModuleEnumerateFunctions(reinterpret_cast<CUfunction*>(kernels), count, asModule(library));
}
