#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "os/os.h"

namespace cu2cl::os {

void* findOpenClFunction(const char* name) {
  // Looking in the global scope lets a preloaded library, such as a simulator, stand in for the loader.
  [[maybe_unused]] static const void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL);
  return dlsym(RTLD_DEFAULT, name);
}

bool hasOpenClLoader() { return dlsym(RTLD_DEFAULT, "clGetPlatformIDs") != nullptr; }

void* findFunction(const char* library, const char* name) {
  void* opened = dlopen(library, RTLD_LAZY);
  return opened ? dlsym(opened, name) : nullptr;
}

void* findOpenGlFunction(const char* name) {
  struct Interface {
    const char *library, *currentContext, *lookUp;
  };
  constexpr Interface kInterfaces[] = {{"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
                                       {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"},
                                       {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"}};
  for (const Interface& interface : kInterfaces) {
    const std::unique_ptr<void, int (*)(void*)> library(dlopen(interface.library, RTLD_LAZY | RTLD_NOLOAD), dlclose);
    if (!library) continue;
    const auto currentContext = reinterpret_cast<void* (*)()>(dlsym(library.get(), interface.currentContext));
    const auto lookUp = reinterpret_cast<void* (*)(const char*)>(dlsym(library.get(), interface.lookUp));
    if (currentContext && lookUp && currentContext()) return lookUp(name);
  }
  return nullptr;
}

std::shared_ptr<void> mapPages(std::size_t size, bool isAccessible) {
  void* pages =
      mmap(nullptr, size, isAccessible ? PROT_READ | PROT_WRITE : PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  return {pages, [size](void* start) { munmap(start, size); }};
}

std::size_t pageSize() { return sysconf(_SC_PAGESIZE); }

std::size_t physicalMemory() { return sysconf(_SC_PHYS_PAGES) * pageSize(); }

bool isMainThread() { return gettid() == getpid(); }

void callInForkedChildren(void (*function)()) { pthread_atfork(nullptr, nullptr, function); }

bool claimProcess() { return true; }

std::filesystem::path cacheDirectory() {
  if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches && *caches) return caches;
  const char* home = std::getenv("HOME");
  return home && *home ? std::filesystem::path(home) / ".cache" : std::filesystem::path();
}

bool isPrivateDirectory(const std::filesystem::path& directory) {
  struct stat status{};
  return stat(directory.c_str(), &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH));
}

std::filesystem::path privateTemporaryDirectory() {
  std::error_code failure;
  std::filesystem::path directory = std::filesystem::temp_directory_path(failure);
  directory /= "cu2cl-cache-" + std::to_string(geteuid());
  if (!failure) mkdir(directory.c_str(), S_IRWXU);
  return !failure && isPrivateDirectory(directory) ? directory : "";
}

bool canCreateFilesIn(const std::filesystem::path& directory) {
  std::error_code ignored;
  if (!std::filesystem::exists(directory, ignored))
    return directory.has_relative_path() && canCreateFilesIn(directory.parent_path());
  // Permissions do not tell for root, or of a full disk.
  std::string probe = directory / "cu2cl-XXXXXX";
  return mkdtemp(probe.data()) && rmdir(probe.c_str()) == 0;
}

bool canReadAndWrite(const std::filesystem::path& file) { return access(file.c_str(), R_OK | W_OK) == 0; }

void setVariable(const char* name, const char* value, bool overwrite) { setenv(name, value, overwrite ? 1 : 0); }

bool errorsGoToTerminal() {
  const char* kind = std::getenv("TERM");
  return kind && std::string_view(kind) != "dumb" && isatty(STDERR_FILENO) == 1;
}

std::filesystem::path programFile() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

void writeError(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    if (written <= 0) return;
    text.remove_prefix(written);
  }
}

}  // namespace cu2cl::os
