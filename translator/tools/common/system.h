// Files and processes. Everything here throws `Failure`.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cu2cl::tools {

using Path = std::filesystem::path;
using Arguments = std::vector<std::string>;

inline void append(Arguments& to, const Arguments& more) { to.insert(to.end(), more.begin(), more.end()); }

/// The body of `main`: turns what `command` throws into a message and an exit status.
int runCommand(std::string_view name, int argc, char** argv, const std::function<int(const Arguments&)>& command);

std::string readFile(const Path& path);

/// Makes the directories on the way. A reader sees the old file or the whole new one.
void writeFile(const Path& path, std::string_view text);

/// Throws unless `path` is there and is not a directory.
void requireFile(const Path& path);

/// `name`, with `_` for each character that means something to a build tool or in an `#include`.
std::string plainName(std::string name);

/// Absolute, and without `.` and `..`.
Path fullPath(const Path& path);

/// Whether `path` is `directory` or lies below it. Both are full paths.
bool isWithin(const Path& path, const Path& directory);

/// Removed, with all that it holds, at the end of its life.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

/// Runs a program, found on `PATH`, without a shell. Returns its exit status, or 128 plus the signal that ended it.
/// With a `log`, both of its outputs go to that file.
int runProgram(Arguments command, const Path& log = {});

/// Removes `scratch` and becomes the program, which lies in it. Signals and the exit status are then the program's own.
[[noreturn]] void becomeProgram(Arguments command, const ScratchDirectory& scratch);

/// Splits text into words as a shell would, but expands nothing.
Arguments splitWords(std::string_view text);

/// The command as one would type it into a shell.
std::string quoteCommand(std::span<const std::string> command);

}  // namespace cu2cl::tools
