#include "tools/cu2cl/output_folder.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/SHA256.h>

#include <set>

#include "tools/common/failure.h"

namespace cu2cl::tools {
namespace {

namespace fs = std::filesystem;

/// What we last wrote, in the format of `sha256sum`.
constexpr const char* kManifest = ".cu2cl-files";

using Digests = std::map<Path, std::string>;

std::string digestOf(llvm::StringRef text) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text)), /*LowerCase=*/true);
}

Digests readManifest(const Path& folder) {
  Digests digests;
  if (!fs::exists(folder / kManifest)) return digests;
  const std::string text = readFile(folder / kManifest);
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const auto [digest, name] = line.split("  ");
    if (!name.empty() && isWithin(fullPath(folder / name.str()), fullPath(folder))) digests[name.str()] = digest;
  }
  return digests;
}

std::string manifestOf(const Files& files) {
  std::string text;
  for (const auto& [name, contents] : files) text += digestOf(contents) + "  " + name.string() + '\n';
  return text;
}

bool isAsWritten(const Path& folder, const Path& name, const Digests& written) {
  const auto entry = written.find(name);
  return entry != written.end() && fs::is_regular_file(folder / name) &&
         entry->second == digestOf(readFile(folder / name));
}

/// Files that stay as they are keep their times, so that the user's next build does no more than it must.
Files changedFiles(const Path& folder, Files files) {
  std::erase_if(files, [&](const auto& file) {
    return fs::is_regular_file(folder / file.first) && readFile(folder / file.first) == file.second;
  });
  return files;
}

void refuseToReplaceInputs(const Path& folder, const Files& files, const std::set<Path>& inputs) {
  for (const Path& name : llvm::make_first_range(files)) {
    if (inputs.contains(fs::weakly_canonical(folder / name))) {
      throw Failure("'" + (folder / name).string() + "' is one of the sources; choose another folder with -o");
    }
    if (fs::is_directory(folder / name)) throw Failure("'" + (folder / name).string() + "' is a directory");
  }
}

void refuseToReplaceEdits(const Path& folder, const Files& changed, const Digests& written) {
  std::string edited;
  for (const Path& name : llvm::make_first_range(changed)) {
    if (fs::exists(folder / name) && !isAsWritten(folder, name, written)) edited += "\n  " + (folder / name).string();
  }
  if (edited.empty()) return;
  throw Failure("nothing was written, because these files hold your own changes; --force replaces them:" + edited);
}

/// Everything is on the disk before anything is replaced.
void commit(const Path& folder, const Files& files) {
  const bool isNew = !fs::exists(folder);
  const std::string suffix = ".partial-" + std::to_string(llvm::sys::Process::getProcessId());
  const Path staging = isNew ? Path(fullPath(folder) += suffix) : folder / suffix;
  const auto cleanUp = llvm::make_scope_exit([&] {
    std::error_code ignored;
    fs::remove_all(staging, ignored);
  });
  for (const auto& [name, text] : files) writeFile(staging / name, text);
  if (isNew) return fs::rename(staging, fullPath(folder));
  for (const Path& name : llvm::make_first_range(files)) fs::create_directories((folder / name).parent_path());
  for (const Path& name : llvm::make_first_range(files)) fs::rename(staging / name, folder / name);
}

}  // namespace

void writeFolder(const Path& folder, const Files& files, const std::vector<Path>& inputs, bool force) {
  if (fs::exists(folder) && !fs::is_directory(folder)) throw Failure("'" + folder.string() + "' is not a directory");
  std::set<Path> sources;
  for (const Path& input : inputs) sources.insert(fs::weakly_canonical(input));
  refuseToReplaceInputs(folder, files, sources);
  const Digests written = readManifest(folder);
  Files changed = changedFiles(folder, files);
  if (!force) refuseToReplaceEdits(folder, changed, written);

  changed[kManifest] = manifestOf(files);
  commit(folder, changed);
  for (const Path& name : llvm::make_first_range(written)) {
    const bool isStale = !files.contains(name) && !sources.contains(fs::weakly_canonical(folder / name));
    if (isStale && isAsWritten(folder, name, written)) fs::remove(folder / name);
  }
}

}  // namespace cu2cl::tools
