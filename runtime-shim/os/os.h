// All that the runtime asks of the operating system. Only this folder includes a system's own headers.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string_view>

namespace cu2cl::os {

/// Opens the loader at the first call. Null if there is no loader, or it lacks the function.
void* findOpenClFunction(const char* name);

/// Whether the process has the loader already, or something that stands in for it. Always so on Windows.
bool hasOpenClLoader();

/// Opens the library, which then stays. Null if that fails, or it lacks the function.
void* findFunction(const char* library, const char* name);

/// Null unless the program has loaded OpenGL, and the calling thread has a current context.
void* findOpenGlFunction(const char* name);

/// Zeroed pages, or without `isAccessible` only their addresses. Null if there is no room.
std::shared_ptr<void> mapPages(std::size_t size, bool isAccessible);

std::size_t physicalMemory();
std::size_t pageSize();

bool isMainThread();

void callInForkedChildren(void (*function)());

/// Whether no other copy of the runtime has done so. Only on Windows, which has no loader, can there be one.
bool claimProcess();

/// Where the user's programs keep their caches; empty if that is not known.
std::filesystem::path cacheDirectory();

/// Whether no other user may write there.
bool isPrivateDirectory(const std::filesystem::path& directory);

/// A lasting folder among the temporary files that is the user's alone; empty if there can be none.
std::filesystem::path privateTemporaryDirectory();

/// Whether the folder takes new files, or could be made. It leaves nothing behind.
bool canCreateFilesIn(const std::filesystem::path& directory);

bool canReadAndWrite(const std::filesystem::path& file);

/// Sets an environment variable for this process, its drivers and its children.
void setVariable(const char* name, const char* value, bool overwrite);

/// Writes to the standard error without locks or the heap, so a fault's reporter may call it.
void writeError(std::string_view text);

/// Whether the standard error is a terminal that understands ANSI's escapes.
bool errorsGoToTerminal();

/// The program's own file; empty if that is not known.
std::filesystem::path programFile();

using FaultReporter = void (*)(const void* address);

/// A CPU's driver runs kernels in this process. This has `reporter` called at the first fault that does not seem to lie
/// in the program's host code; the fault then goes on to whatever would have had it. Only the first call has any
/// effect.
void onFaultOutsideHostCode(FaultReporter reporter);

/// Has `reporter` called if a thread that the driver started calls `abort`. Only the first call has any effect.
void onAbortOutsideHostCode(void (*reporter)());

/// Says that the calling thread is one of the program's, not one of a driver's.
void noteHostThread();

}  // namespace cu2cl::os
