#include "tools/common/system.h"

#include <fcntl.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/raw_ostream.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "tools/common/failure.h"
#include "tools/common/interrupts.h"

namespace cu2cl::tools {
namespace {

constexpr int kSignalStatus = 128;

[[noreturn]] void fail(const std::string& action, const Path& path, const std::string& cause) {
  throw Failure("cannot " + action + " '" + path.string() + "': " + cause);
}

void writeInPlace(const Path& path, const Path& shownAs, std::string_view text) {
  std::ofstream out(path, std::ios::binary);
  out << text;
  out.close();
  if (!out) fail("write", shownAs, std::strerror(errno));
}

std::vector<char*> argumentVector(Arguments& command) {
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });
  return argv;
}

std::string quoteWord(const std::string& word) {
  const auto plain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("%+,-./:=@_").contains(c); };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  return "'" + llvm::join(llvm::split(word, '\''), R"('\'')") + "'";
}

}  // namespace

int runCommand(std::string_view name, int argc, char** argv, const std::function<int(const Arguments&)>& command) {
  cleanUpOnInterrupt();
  llvm::sys::PrintStackTraceOnErrorSignal(argv[0]);
  llvm::setBugReportMsg("cu2cl crashed. This is a fault in cu2cl: please report it with the source and this text.\n");
  llvm::CrashRecoveryContext::Enable();
  const llvm::PrettyStackTraceProgram crashContext(argc, argv);
  try {
    return command(Arguments(argv + 1, argv + argc));
  } catch (const Reported& reported) {
    return reported.status;
  } catch (const std::exception& failure) {
    llvm::errs() << name << ": error: " << failure.what() << '\n';
    return EXIT_FAILURE;
  }
}

std::string readFile(const Path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) fail("read", path, buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void writeFile(const Path& path, std::string_view text) {
  // Renaming over a device such as /dev/stdout would replace it.
  if (std::filesystem::is_other(path)) return writeInPlace(path, path, text);
  const std::lock_guard lock(leftovers().mutex);
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) fail("create", path.parent_path(), error.message());
  const Path partial = path.string() + ".partial-" + std::to_string(getpid());
  llvm::FileRemover remover(partial.string());
  writeInPlace(partial, path, text);
  std::filesystem::rename(partial, path, error);
  if (error) fail("write", path, error.message());
}

void requireFile(const Path& path) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) error = std::make_error_code(std::errc::is_a_directory);
  if (error) fail("read", path, error.message());
}

std::string plainName(std::string name) {
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c) && !llvm::StringRef("+-.").contains(c); }, '_');
  if (name.starts_with('-') || name.starts_with('.')) name.front() = '_';
  return name;
}

Path fullPath(const Path& path) {
  const Path full = std::filesystem::absolute(path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

bool isWithin(const Path& path, const Path& directory) {
  return std::ranges::mismatch(directory, path).in1 == directory.end();
}

ScratchDirectory::ScratchDirectory() {
  const std::lock_guard lock(leftovers().mutex);
  llvm::SmallString<0> made;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("cu2cl", made)) {
    throw Failure("cannot create a temporary directory: " + error.message());
  }
  path_ = made.str().str();
  leftovers().directories.insert(path_);
}

ScratchDirectory::~ScratchDirectory() {
  const std::lock_guard lock(leftovers().mutex);
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  leftovers().directories.erase(path_);
}

static pid_t startProgram(Arguments& command, const Path& log) {
  const std::vector<char*> argv = argumentVector(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!log.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &originalSignalMask());
  llvm::outs().flush();
  const std::lock_guard lock(leftovers().mutex);
  pid_t child = 0;
  const int cause = posix_spawnp(&child, argv.front(), &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) fail("run", command.front(), std::strerror(cause));
  leftovers().children.insert(child);
  return child;
}

int runProgram(Arguments command, const Path& log) {
  const pid_t child = startProgram(command, log);
  int status = 0;
  const int cause = llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0 ? errno : 0;
  const std::lock_guard lock(leftovers().mutex);
  leftovers().children.erase(child);
  if (cause != 0) fail("wait for", command.front(), std::strerror(cause));
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  llvm::errs() << command.front() << ": " << strsignal(WTERMSIG(status)) << '\n';
  return kSignalStatus + WTERMSIG(status);
}

void becomeProgram(Arguments command, const ScratchDirectory& scratch) {
  const int program = open(command.front().c_str(), O_RDONLY | O_CLOEXEC);
  std::filesystem::remove_all(scratch.path());
  llvm::outs().flush();
  pthread_sigmask(SIG_SETMASK, &originalSignalMask(), nullptr);
  if (program >= 0) fexecve(program, argumentVector(command).data(), environ);
  fail("run", command.front(), std::strerror(errno));
}

Arguments splitWords(std::string_view text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

std::string quoteCommand(std::span<const std::string> command) {
  return llvm::join(llvm::map_range(command, quoteWord), " ");
}

}  // namespace cu2cl::tools
