#include "loader/loader.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "loader/attach.h"

__asm__(".pushsection .rodata\ncu2clImage:\n.incbin \"" CU2CL_RUNTIME_IMAGE "\"\ncu2clImageEnd:\n.popsection");
extern "C" __attribute__((visibility("hidden"))) const char cu2clImage[], cu2clImageEnd[];

namespace cu2cl::loader {
namespace {

// There is no lock: its holder could wait for the dynamic linker's, whose holder may run a constructor that calls us.
std::atomic<void*> attached = nullptr;
std::atomic<bool> hasFailed = false;

void* fail(const char* problem, const char* detail) {
  Dl_info self{};
  dladdr(&attached, &self);
  if (!hasFailed.exchange(true)) std::fprintf(stderr, "cu2cl: %s %s: %s\n", self.dli_fname, problem, detail);
  return nullptr;
}

bool writeImage(int file) {
  for (const char* next = cu2clImage; next != cu2clImageEnd;) {
    const ssize_t written = write(file, next, cu2clImageEnd - next);
    if (written <= 0) return false;
    next += written;
  }
  return true;
}

void* findLoaded() { return dlopen(kRuntimeName, RTLD_LAZY | RTLD_NOLOAD); }

void* load() {
  // The file stays open, since a debugger reads it by this name, in which "self" would be the debugger.
  const int file = memfd_create(kRuntimeName, MFD_CLOEXEC);
  char folder[PATH_MAX];
  if (file < 0 || !writeImage(file) || !realpath("/proc/self/fd", folder))
    return fail("cannot load the runtime through /proc", std::strerror(errno));
  char path[PATH_MAX + 16];
  std::snprintf(path, sizeof path, "%s/%d", folder, file);
  if (!dlopen(path, RTLD_LAZY | RTLD_NODELETE)) return fail("cannot load the runtime", dlerror());
  // If another thread has loaded one too, both get the first.
  return findLoaded();
}

void* attach() {
  void* runtime = findLoaded();
  if (!runtime) runtime = load();
  if (!runtime) return nullptr;
  const auto introduce = reinterpret_cast<decltype(&cu2clAttach)>(dlsym(runtime, "cu2clAttach"));
  if (introduce(&attached) < kRevision)
    return fail("needs a newer runtime than this process has", "load it first, or rebuild the others with its cu2cl");
  return runtime;
}

}  // namespace

void* findFunction(const char* name) {
  if (!attached && !hasFailed) attached = attach();
  if (!attached) return nullptr;
  void* function = dlsym(attached, name);
  return function ? function : fail("calls a function that this process's runtime lacks", name);
}

}  // namespace cu2cl::loader
