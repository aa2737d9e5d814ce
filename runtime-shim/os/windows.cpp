#include <io.h>
#include <windows.h>

#include <atomic>
#include <cstdlib>
#include <mutex>

#include "os/callers.h"
#include "os/device_files.h"
#include "os/driver_calls.h"
#include "os/loaded_files.h"
#include "os/os.h"

namespace cu2cl::os {
namespace {

std::atomic<FaultReporter> pendingReporter = nullptr;
LPTOP_LEVEL_EXCEPTION_FILTER earlierFilter = nullptr;
thread_local bool isHostThread = false;

bool isInProgram(const void* instruction) {
  MEMORY_BASIC_INFORMATION region{};
  return VirtualQuery(instruction, &region, sizeof region) != 0 && region.AllocationBase == GetModuleHandleW(nullptr);
}

LONG WINAPI handleFault(EXCEPTION_POINTERS* fault) {
  const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
  if (record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION && !isHostThread && !isInProgram(record.ExceptionAddress)) {
    if (const FaultReporter reporter = pendingReporter.exchange(nullptr))
      reporter(reinterpret_cast<const void*>(record.ExceptionInformation[1]));
  }
  return earlierFilter ? earlierFilter(fault) : EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void* findOpenClFunction(const char* name) {
  static const HMODULE loader = LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return loader ? reinterpret_cast<void*>(GetProcAddress(loader, name)) : nullptr;
}

bool hasOpenClLoader() { return true; }

void* findFunction(const char* library, const char* name) {
  const HMODULE opened = LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return opened ? reinterpret_cast<void*>(GetProcAddress(opened, name)) : nullptr;
}

void* findOpenGlFunction(const char* name) {
  const HMODULE library = GetModuleHandleW(L"opengl32.dll");
  const auto find = [&](const char* exported) { return reinterpret_cast<void*>(GetProcAddress(library, exported)); };
  if (!library || !reinterpret_cast<void* (*)()>(find("wglGetCurrentContext"))()) return nullptr;
  // The library itself has only OpenGL 1.1.
  return find(name) ? find(name) : reinterpret_cast<void* (*)(const char*)>(find("wglGetProcAddress"))(name);
}

std::shared_ptr<void> mapPages(std::size_t size, bool isAccessible) {
  void* pages = isAccessible ? VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE)
                             : VirtualAlloc(nullptr, size, MEM_RESERVE, PAGE_NOACCESS);
  if (!pages) return nullptr;
  return {pages, [](void* start) { VirtualFree(start, 0, MEM_RELEASE); }};
}

std::size_t physicalMemory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : 0;
}

bool isMainThread() {
  static const DWORD first = GetCurrentThreadId();
  return GetCurrentThreadId() == first;
}

void callInForkedChildren(void (* /*function*/)()) {}

bool claimProcess() {
  // It is given up when this copy is unloaded.
  static const struct Claim {
    ~Claim() { CloseHandle(mutex); }
    std::wstring name = L"cu2cl runtime " + std::to_wstring(GetCurrentProcessId());
    HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
    bool isFirst = GetLastError() != ERROR_ALREADY_EXISTS;
  } claim;
  return claim.isFirst;
}

std::filesystem::path cacheDirectory() {
  const wchar_t* caches = _wgetenv(L"LOCALAPPDATA");
  return caches ? caches : L"";
}

/// A folder inherits its access list, and that of the user's own profile keeps other users out.
bool isPrivateDirectory(const std::filesystem::path& directory) {
  const std::filesystem::path inside = directory.lexically_relative(cacheDirectory());
  return !inside.empty() && *inside.begin() != "..";
}

std::filesystem::path privateTemporaryDirectory() { return {}; }

/// A user's own profile is always writable.
bool canCreateFilesIn(const std::filesystem::path& /*directory*/) { return true; }

bool canReadAndWrite(const std::filesystem::path& file) { return _waccess(file.c_str(), R_OK | W_OK) == 0; }

void setVariable(const char* name, const char* value, bool overwrite) {
  if (overwrite || !std::getenv(name)) _putenv_s(name, value);
}

// Each thread has its own `rand()` here, and drivers catch faults by frames, not by handlers for the whole process.
OwnRandomNumbers::OwnRandomNumbers() = default;
OwnRandomNumbers::~OwnRandomNumbers() = default;
void callDriver(const std::function<void()>& call) { call(); }
void startDriver(const std::function<void()>& call) { call(); }
void callOnOwnThread(const std::function<void()>& call) { call(); }
void expectDivisionByZero() {}

/// It is up to the driver, and not known.
std::size_t driverStackBytes() { return SIZE_MAX; }

std::vector<LoadedFile> loadedFiles(const std::vector<std::string_view>& /*symbols*/) { return {}; }

/// A console takes escapes only in a mode that is the program's to choose.
bool errorsGoToTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::filesystem::path programFile() {
  wchar_t name[MAX_PATH];
  return std::wstring_view(name, GetModuleFileNameW(nullptr, name, MAX_PATH));
}

void writeError(std::string_view text) {
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
}

/// No driver for Windows aborts.
void onAbortOutsideHostCode(void (* /*reporter*/)()) {}

void onFaultOutsideHostCode(FaultReporter reporter) {
  static std::once_flag installed;
  std::call_once(installed, [&] {
    pendingReporter = reporter;
    earlierFilter = SetUnhandledExceptionFilter(handleFault);
  });
}

void noteHostThread() { isHostThread = true; }

std::vector<int> descriptorsOf(const std::filesystem::path& /*file*/) { return {}; }

std::shared_ptr<void> mapAtOwnOffset(int /*descriptor*/, std::size_t /*size*/, std::size_t /*alignment*/) {
  return nullptr;
}

bool control(int /*descriptor*/, unsigned long /*request*/, void* /*parameters*/) { return false; }

std::size_t pageSize() {
  SYSTEM_INFO system{};
  GetSystemInfo(&system);
  return system.dwPageSize;
}

CallStack callersOutsideRuntime() { return {}; }

std::vector<Caller> describe(const CallStack& /*stack*/) { return {}; }

}  // namespace cu2cl::os
